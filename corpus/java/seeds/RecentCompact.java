import static java.lang.IO.*;

String name = "pier";
static int count() { return 0; }

class Pier extends Base {
  Pier(int n) {
    super(switch (n) { default -> 1; });
  }
}

void main() {
  record Pair(int a, int b) {}
  enum Side { PORT }
  int record = 1, sealed = 2, when = 3;
  if (record instanceof byte b) println(b);
}
