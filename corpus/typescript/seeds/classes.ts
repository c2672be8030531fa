class Empty<T> {}
export class Store<T> extends Base<T> implements Readable<T>, Closable {
  private static readonly limit: number = 10;
  protected items?: T[]
  declare kind: string;
  ready!: boolean;
  #count = (0);
  [key: string]: unknown;
  static { init() }

  constructor(private readonly name: string, public size = 0) {
    super(name);
  }
  public get count(): number { return this.#count }
  set count(value: number) {}
  find(id: number): T;
  find(id: any): T
  {
    return super.find(id)!;
  }
  protected async *[stream]<U>(
    limit?: number,
  ): AsyncIterable<U> {}
  handle = (event: Event): void => {};
}
const Local = class<T> implements Marker { constructor(readonly id: T) {} };
