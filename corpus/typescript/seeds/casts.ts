({} as T).a; ({}) as T; (function () {}) as T; (class {}) as T;
(a as T) = 1; [(a as T).b] = c; (<T>a) = 1;
for ((a as T) of b);
(a as T)(); new (a as T)(); (a as T)`b`; (a as T)?.b;
(a + b) as T; a + (b as T); (a as T) < b; (a as T) ? b : c; (a, b) as T;
(await a) as T; await (a as T); ((a) => a) as T; (a = b) as T;
a as any as T[]; a as typeof b; a as () => void; (a as A | B) | c;
<const>["a"]; <T><unknown>a; <T>(() => {}); <T>(a + b); -<T>a; <T[]>[];
use({ a: 1 } as T, [1] as const, <T>{ b: 2 }, (() => {}) as F);
const make = () => ({}) as T, made = () => <T>{};
const wide = <ReadonlyArray<ConfigurationEntry>>readEntries(primary, secondary);
const long = (await readTheConfiguration(primaryLocation)) as unknown as Settings;
function* g() { (yield a) as T; return { ...(a as T) } }
export default (function () {} as T);
