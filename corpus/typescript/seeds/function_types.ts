type Thunk = () => void;
type Handler = (event: Event, extra?: object,) => (boolean);
type Generic = <T>(value: T) => T;
type Curried = (a: number) =>
  (b: number) =>
    number;
type Factory = new (...args: any[]) => object;
type Abstract = abstract new () => {};
type Bound = (
  this: Window,
  { x, y }: Point
) => asserts this;
type Guard = ((value: unknown) => value is string);
type Listener = (sourceOfEvent: EventSource, payload: Payload) => Promise<void>;
let callbacks: (() => void)[], make: (new () => Item) | null;
let options: { done(): void, fail?: (reason: symbol) => never };
