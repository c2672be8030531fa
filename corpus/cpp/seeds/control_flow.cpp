struct Pair { int key, value; };
Pair find(int);

template <typename T>
int scan(Pair (&pairs)[3], T limit)
{
    auto [k, v] = find(1);
    for (const auto &[key, value] : pairs) k += value;
    for (int n = 0; auto& p :
         pairs)
    {
        if (++n > 2) break; else continue;
    }
    for (int i = 0; i < 3; ++i) {}
    if (auto found = find(k); found.key != 0 && found.value > v + limit * 100) {
        return 1;
    }
    // compile-time choice
    else if constexpr (sizeof(T) > 4) { goto end; }
    else
        v--;
    while (int left = v--) ;
    do { k++, v++; } while ((k < 3));
    switch (int r = k % 2; r) {
        case 0: [[fallthrough]];
        [[likely]] case 1: { break; }
        default:
            return -1;
    }
end:
    return k ? v
             : 0;
}
