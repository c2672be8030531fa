enum Tide implements Labelled {
  HIGH("high", 1) {
    @Override int sign() { return 1; }
  },
  @Deprecated SLACK("slack", 0),
  LOW("low", -1);

  private final String label;

  Tide(String label, int level) { this.label = label; }

  int sign() { return 0; }
}

enum Side { PORT, STARBOARD, }

enum Nothing {}
