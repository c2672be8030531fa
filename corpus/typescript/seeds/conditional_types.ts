type IsText<T> = T extends string ? true : false;
type Item<T> = (T) extends (infer U)[] ? (U) : never;
type Name<T> =
  T extends string ? "string" :
  T extends number ? "number" :
  "object";
type Result<F> = F extends (...args: any[]) => infer R
  ? R extends Promise<infer V>
    ? V
    : R
  : never;
type Unwrapped<Value> = Value extends Container<infer Inner> ? Inner[] : Value;
type Grouped<T> = (T extends A ? B : C) extends D ? 1 : (T extends E ? 2 : 3);
type Guarded<T> = [T] extends [never] ? {} : {
  value: T
};
