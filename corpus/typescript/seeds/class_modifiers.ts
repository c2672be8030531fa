abstract class Node1<T> extends Base {
  declare static readonly kind: string;
  private declare cache?;
  public static override readonly tag = "n";
  protected abstract readonly id?: T;
  abstract set size(v: number);
  abstract [key](): void;
  abstract find?<K>(k: K): T;
  protected abstract override draw(): void;
  private static async *walk<U>(): U {}
  readonly [name: string]: unknown;
  readonly #own!: T;
  "quoted"?: 1; 0!: 2; [computed]?: 3;
  declare?: boolean;
  private get a(): T { return this.b }
  override async run(this: this) {}
  optional?() {}
}
class Point {
  constructor();
  constructor(x: number);
  constructor(public override readonly x?: number, ...more: []) {}
}
class Sole { private constructor(private a) {} }
