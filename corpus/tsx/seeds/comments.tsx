const card = (
  // before the element
  <Card<Fruit> /* after the arguments */ ripe
    // between attributes
    weight={/* grams */ 120 as Grams}
  >
    {/* only a comment */}
    {
      // before a child
      name!
    }
  </Card>
);
const pick = </* inside */ T,>(from: T[]) => <i>{from[0]}</i>;
