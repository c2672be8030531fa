interface Calls {
  (); <T>(a: T); (a?, ...b): void
  new (); new <T>(a: T): T
  m(); m?(): void; "a b"(): void; 0(): void; [k]?<T>(): T
  get(): T; set: T; new?: T; readonly?: T; readonly readonly: T
  get a(); set a(v); get [k](): T
  readonly [i: number]: T, [s: symbol]: T; [t: `data-${string}`]: T
  bare; maybe?
}
interface Keys { 'a': 1; 'b': 2 }
interface Mixed { a: 1; 'b-c': 2; 3: 3 }
type Callable = { (): void };
type Maker = { new (...a: any[]): {} };
type Index = { [key: string | number]: { [inner: string]: never } };
type Patterns = ({ a, b: [c] }: T, [d]?: U, ...[e]: V) => void;
type Untyped = (a, b?) => new <T>(c) => abstract new (d: T) => T;
interface Wide { subscribe<Event>(topic: Topic<Event>, options?: Options): { id: Id } }
