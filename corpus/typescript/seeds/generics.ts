type Box<T> = { value: T };
type Table<K extends string = "id", V = {},> = Record<K, (V)>;
type Tall<
  Input extends object,
  Output = Input
> = Pipe<
  Input,
  Output
>;
function pluck<Source extends object, Key extends keyof Source>(from: Source) {}
const index = new Map<string, Array<Set<number>>>();
const bare = new Registry<Item>;
const registeredHandlers: Map<string, Map<string, Handler>> = new Map(initial);
const state = useState<{
  open: boolean
}>({ open: false });
convert<A,
        B>(value,);
client.get<Reply>("/items")?.then<void>(show);
query<Row>`select ${column}\n`;
let deep: outer.inner.Type<typeof value>;
