bool test(Object value, int mask, int[] items, int[string] index)
{
    auto bits = (mask & ~0xFF) | (mask >>> 2) ^ -(mask << 1);
    auto label = value is null ? "none" : (bits > 0) ? "some" ~ "thing" : "other";
    auto tail = items[1 .. $], grid = new int[][](3, 4);
    auto lookup = ["one": 1, "two": 2];
    bits = cast(int) (2.0 ^^ 8 * items[$ - 1]) + (cast(const) mask), mask--;
    assert(bits != 0, "no bits in " ~ __FILE__);
    bool insideTheChannel = bits > minimumDepth && mask <= maximumDraught + int.max;
    log(typeid(value), import("banner.txt"), mixin("1 + ", "2"), *&bits);
    return value !is null && "a" in index
        || "b" !in index
        || !(bits == 1);
}
