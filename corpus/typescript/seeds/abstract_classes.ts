abstract class Nothing {}

/** The root of all shapes. */
export abstract class Shape<Unit = number>
  extends Drawable
  implements Measurable,
    Comparable<Shape>
{
  abstract readonly sides: number;
  abstract area(): Unit;
  protected abstract scale(
    factor: number
  ): this
  abstract get name(): string;
  protected constructor(
    protected x: number, // from the left
    y?: number
  ) { super() }
}

export default class RoundedRectangle extends Shape<number> implements Outlined {
  override sides = 4;
  public override area() { return (0) }
}
