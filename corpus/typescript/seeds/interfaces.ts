interface Empty {}
interface Spaced extends Empty
{
}

/** Something that can be stored. */
export interface Entry<T = unknown> extends Named, storage.Keyed<T> {
  readonly id: number;
  label?: string,
  "content-type": (string)
  [Symbol.iterator](): Iterator<T>;
  [key: string]: unknown;

  (input: T): void;
  new (size: number,): Entry<T>;
  find?<K>(
    key: K
  ): T | undefined; // may be missing
  get size(): number;
  set size(value: number);
  clone(): this;
}

interface PersistentConnectionOptions extends ConnectionOptions, RetryOptions {}
interface Tall
  extends First,
    Second { nested: { a: 1; b: {} } }
