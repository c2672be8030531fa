struct Base { Base(int = 0, int = 0) {} };

struct Buffer : Base {
    explicit Buffer(int n) : Base(n), size(n), used{0} {}
    Buffer() : Buffer(16) { }
    Buffer(int initial_size, int initial_use) : size(initial_size), used(0) { ; }
    Buffer(char fill, int n) :
        Base(),
        size((n)), // in bytes
        used{}
    {
    }
    explicit(sizeof(long) > 4) Buffer(long);
    Buffer(Buffer &&other) noexcept;
    ~Buffer();
    using Base::Base;
    int size, used;
};

Buffer::Buffer(Buffer&& other) noexcept
    : Base(1,
           2)
    , size(other.size)
    , used(other.used)
{ other.size = 0; }

Buffer::~Buffer() { }

Buffer one(1), two{1, 2}, three = Buffer(
    3
);
