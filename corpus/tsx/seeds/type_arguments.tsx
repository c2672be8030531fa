const one = <List<string> items={names} />;
const two = <Grid<Row, Column>>cells</Grid>;
const nested = <Select<Option<Map<string, number[]>>> multiple />;
const shaped = <Form<{ name: string; age?: number }> initial={{ name: "" }} />;
const union = <Tabs<"the-first-of-the-tabs" | "the-second-of-the-tabs" | "the-third-of-the-tabs"> open="none" />;
const queried = <View<typeof model, keyof Model, [id: number, ...rest: string[]]> />;
const called = <Button<(event: Event) => void>></Button>;
