void act(int);

int classify(int value, int lower_limit, int upper_limit)
{
    if (value < 0) return -1;
    if ((value == 0)) {}
    if (value > lower_limit && value < upper_limit && value != lower_limit + 1) {
        act(1);
    } else if (value == 3) { act(2); } else {
        // nothing to do
    }

    if (value)
        if (lower_limit) act(3);
        else act(4);
    else
        ;

    if (
        value > 10 ||
        (value = lower_limit)
    )
    {
        act(5);
    }
    /* the rare case */
    else
    {
        if (upper_limit) { return 2; }
    }
    return
        0;
}
