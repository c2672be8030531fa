int walk(int[] depths, ref int total)
{
    outer:
    for (int i = 0; i < depths.length; i++) {
        if (depths[i] < 0) continue outer;
        else if (auto d = depths[i]) { break; }
        else
            goto done;
    }
    foreach (index, ref depth; depths) depth += index;
    foreach_reverse (i; 0 .. 10)
    {
        total -= i;
    }
    while ((total > 100)) total /= 2;
    do {
        ++total;
    } while (total % 3 != 0);
done:
    return (total);
}
