interface Drawable { void draw() const; }

abstract class Shape : Object, Drawable
{
    protected int sides;

    this(int sides) { super(); this.sides = sides; }
    ~this() {}
    static this() { register(); }

    invariant { assert(sides >= 0); }

    final override string toString() @trusted
    {
        return "shape";
    }

    @property int count() const { return sides; }
    synchronized void touch();
}

Drawable blank = new class Drawable { void draw() const {} };
