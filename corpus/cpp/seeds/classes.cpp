struct Empty {};
class Other;
struct Tag { int id; };

/**
 * A drawable thing.
 *
 * - owns nothing
 * - is never copied
 *
 *     Shape *s = make();
 */
class Shape
{
public:
    Shape() = default;
    Shape(const Shape&) = delete;
    virtual ~Shape() = 0;
    virtual double area() const = 0;
    virtual void draw(int scale = 1,
                      bool fill = false) & noexcept;
protected: // for subclasses
    mutable int hits = 0, misses{};
private:
    friend class Other;
    friend void swap(Shape &, Shape &) { }
    unsigned dirty : 1;
};

class Disc final : public Shape, private virtual Empty, protected Tag { int r; };
struct Ring
    : Shape
    , Tag
{
    double area() const override final { return this->id; }
    static constexpr int sides = 0;
};
