final @A() public strictfp class Modifiers<@A T extends @B Object> extends @A Base {
  transient @A({}) static int a[], b[][] = {{}, {,}};
  @A(@B) @p.C(v = {@B, @B(1),}) String @A [] @B [] c;
  Outer<T>.Inner<?> d;
  native int e()[] throws @A Error;
  <U> Modifiers(U u) { <U>this(u, 1); }
  Modifiers(Outer o) { o.super(); };
  static interface F { private static void g() {} }
  enum G { ; }
  enum H { I {}, J(), ; }
  @interface K { int N = 1; Class<?>[] l() default {}; }
  record M(@A int... n) { static {} }

  void o(final @A int... p) {
    Runnable r = (Runnable & Serializable) () -> {};
    use(int[]::new, super::<T>get, List<T>::size, (final var x) -> y -> x);
    d = outer.new Inner<>() {};
    this.<T>run(new @A int[0], Modifiers.this, void.class);
    abstract class Local {}
    a: b: ;
    try (var s = open(); this.t;) {}
  }
}
