int next(void);

void walk(int *items, int number_of_items)
{
    int i, j;
    for (;;) { break; }
    for (i = 0, j = 9; i < j; i++, j--) ;
    for (int position = 0; position < number_of_items - 1; position += 2) next();
    for (int k = 0;
         k < number_of_items; /* exclusive */
         ++k)
    {
        if (!items[k]) continue;
        items[k] = items[ items[k - 1] ];
    }

    while (next()) {}
    while ((i = next()) != -1
           && i != j)
        j++;
    while (next())
        /* spin */;

    do i--; while (i);
    do {
        j--;
    } while (j > 0);
    do
    {
    }
    while (0);
}
