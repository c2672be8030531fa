const identity = <T,>(value: T): T => value;
const noop = (): void => {};
const make = (id: number): Item => ({ id });
const isSet = (v?: unknown): v is {} => (v != null);
const load = async <T extends object>(
  url: string,
  retries = 3
): Promise<T> =>
  await request<T>(url);
const curried = (a: number) => (b: number): number => a + b;
const typed: Handler<Event> = e => { handle(e) };
const maker = (): (() => void) => () => {};
export const selectVisible = (state: ApplicationState): Entry[] => state.shown;
const chosen = flag ? (x: number) => x : null;
items.filter((item): item is Ready => item.ready)
  .map(({ value }: Ready, index: number) => value * index)
  .forEach((v) => {
    print(v);
  });
