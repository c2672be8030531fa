function on(): void;
function on<T>(a: T): T
function on(a?: any) {}

export async function get(a: string): Promise<string>;

export async function get(a: any) {}
function ok(a: unknown, message?: string): asserts a {}
function isKey<T>(this: void, k: unknown, o: T): k is keyof T & string {}
function fail(...[code, text]: [number, string?]): never {}
function opts({ a }: Opts = {}, [b]: number[] = []) {}
function shape(options: { retries: number; timeout: number; verbose: boolean }) {}
function either(options: { retries: number; timeout: number } | null | undefined) {}
class Box {
  full(): this is Full {}
  need(): asserts this is Full {}
  static of(): Box;
  static of(a?) {}
}
const check = (a): asserts a is string => {};
const table = { m<T>(a: T): T {}, get a(): T {}, set a(v: T) {}, async *g<T>() {} };
export default function <T>(a: T) {}
