class Store<const T, const U extends T = T> { m<const V>(v: V) {} }
const keep = <const T,>(a: T) => a;
type Keep = <const T>(a: T) => T;
type Num<T> = T extends `${infer N extends number}` ? N : never;
type Ret<T> = T extends (() => infer R extends U) ? R : never;
type Par<T> = T extends (infer U extends number)[] ? U : 0;
type Made = typeof make<string>;
type Part = [first: A, B, ...rest: C[]];
(make<T>).name; (make<T>)<U>(); (make<T>)?.(); new (make<T>)();
(a?.b)<T>; (() => {})<T>;
({}) satisfies T; (a satisfies T).b; (a satisfies T)++;
use([1] as const satisfies T, () => ({}) satisfies T);
export default { a: 1 } satisfies Config;
