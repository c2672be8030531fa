class RecentPatterns {
  int test(Object o) {
    if (o instanceof Line(Point(var x, int y), Point end) && x > y) return 1;
    if (!(o instanceof final String s)) return 2;
    if (o instanceof Box<?>(_) || o instanceof Unit()) {}
    for (var _ : items) try (var _ = lock()) {} catch (Error _) {}
    each((_, _) -> 0);
    switch (o) {
      case Point(int x, _) when x > 0: break;
      case int[] a: default:
    }
    return switch (o) {
      case String t when t.isEmpty() || (t.length() > 9) -> 0;
      case Side.PORT -> switch (1) { default: yield -1; };
      case Box<T>(Point _) -> { yield (3); }
      case null, default -> 4;
    };
  }
}
