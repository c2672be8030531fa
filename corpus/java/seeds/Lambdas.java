class Lambdas {
  Runnable idle = () -> {};
  BinaryOperator<Integer> add = (a, b) -> a + b;
  Supplier<List<String>> make = ArrayList::new;

  List<String> names(List<Boat> boats) {
    boats.sort((Boat a, Boat b) -> { return a.length() - b.length(); });
    executor.submit(new Runnable() {
      @Override public void run() { Lambdas.super.toString(); }
    });
    var longest = boats.stream().map(Boat::length).reduce(0, Math::max).toString();
    return boats.stream()
        .filter(boat -> boat.isAfloat())
        .map(this::describe)
        .collect(Collectors.<String>toList());
  }
}
