class Switches {
  int days(Month month, int year) {
    switch (year % 4) {
      case 0:
      case 1: leap(); break;
      case 2: {
        return 0;
      }
      // Nothing to do.
      default:
    }
    return switch (month) {
      case APRIL, JUNE -> 30;
      case FEBRUARY -> {
        int extra = year % 4 == 0 ? 1 : 0;
        yield 28 + extra;
      }
      default -> throw new IllegalStateException("unknown month: " + month);
    };
  }
}
