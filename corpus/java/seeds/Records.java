sealed interface Shape extends Drawable, Sized permits Circle, Box {
  double UNIT = 1.0;

  double area();

  default String describe() {
    return """
        A shape,
          of "some" area.
        """;
  }
}

record Circle(double radius) implements Shape {
  Circle {
    if (radius < 0) throw new IllegalArgumentException();
  }
}

record Box<T>(T content,
              float side) implements Shape {}
