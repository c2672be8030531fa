class Statements {
  int walk(int[] depths, List<String> names) {
    int total = 0;
    outer:
    for (int i = 0, j = 1; i < depths.length; i++, --j) {
      if (depths[i] < 0) continue outer;
      else if (depths[i] == 0) { break; }
      else total += depths[i];
    }
    for (final String name : names) log(name);
    while ((total > 100)) total /= 2;
    do {
      total++;
    } while (total % 3 != 0);
    for (;;) break;
    assert total >= 0 : "negative";
    return (total);
  }
}
