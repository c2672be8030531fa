class A1 implements I {}
class A2 extends ns.B<T> {}
class A3 extends (B as any) {}
class A4 extends mixin<T>(B)<U> implements ns.I<T>, J {}
class A5 extends B! {}
class Repository<Entity extends Identified, Key = string> extends Store<Entity> {}
class ScrollingController implements AfterViewInit, OnChanges, OnDestroy, OnInit {
  x = 1;
}
class Tall<
  T,
> extends B<{
  a: T
}> {}
interface I1<T,> extends a.b.C<T> {}
interface ObservableCollection<Element, Index = number> extends Iterable<Element> {
  a
}
const Anon = class implements I {}, Both = class<T> extends B<T> implements I {};
export default abstract class Last<T> {}
