struct Vec {
    int x, y;
    Vec operator+(const Vec& o) const { return {x + o.x, y + o.y}; }
    Vec &operator += (Vec const &o);
    Vec operator-() const;
    Vec operator++(int);
    int& operator[](int i) { return i ? y : x; }
    int operator()() &&;
    Vec *operator->();
    bool operator==(const Vec &) const = default;
    int operator<=>(int) const;
    explicit operator bool() const { return x or not y; }
    operator
        int() const;
    void *operator new[](unsigned long);
    void operator delete(void*);
};

long double operator""_km(long double v);
int operator"" _id(const char *, unsigned long);

bool demo(Vec a, Vec b) {
    auto distance = 1.5_km + "é"_id;
    a[0] = (a <=> 2) + (a + b)[ 1 ];
    return a == b and
           (a.x bitand 1);
}
