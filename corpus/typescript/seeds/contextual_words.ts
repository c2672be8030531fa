let type, declare, namespace, module, abstract, readonly, satisfies, is, of;
type = declare;
(type) as T;
(module) as T;
namespace.x = abstract;
module.exports = { type, readonly, as: 1 };
type Words = { type: 1; is: 2; keyof: 3; infer?: 4; declare(): 5 };
enum Keys { default, 'b-c' = 1, "d" = ~0, e = `x`, new = Keys.default | 2 }
enum One { Only }
enum Quoted { 'A', 'B' }
module Legacy { ; }
label: { interface Local {} type Inner = 1; enum Nested {} }
try {} catch ({ message }: any) {}
f<T>(a) < b > (c);
const chosen = a ? (b): T => c : d, call = a ? (b) : (c) => d;
