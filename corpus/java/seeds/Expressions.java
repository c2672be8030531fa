class Expressions {
  long[] literals = {0x1F, 017, 0b101, 1_000L, 'a', '\n',};
  double ratio = 1.5e-3 + .5f + 0x1.8p1;
  int[][] grid = new int[3][], unit = new int[][] {{1, 0}, {0, 1}};
  Class<?> type = String[].class;

  boolean test(Object value, int mask, int shift) {
    int bits = (mask & ~0xFF) | (mask >>> shift) ^ -(shift << 2);
    String label = value == null ? "none\t" : (bits > 0) ? (String) value : "other";
    boolean insideTheChannel = bits > minimumDepth && shift < maximumDraught + 1;
    return value instanceof String text && !text.isEmpty()
        || value instanceof Number
        || (true != false);
  }
}
