int mix(int alpha, int beta, unsigned mask, int *out)
{
    int total = alpha+beta*2 - (alpha / 3) % ((beta));
    int wide = alpha * alpha * alpha + beta * beta * beta - alpha * beta + 1000;
    unsigned bits = (mask << 4) |
                    (mask >> 2) | // low half
                    (~mask & 0xF0u) ^ 1u;
    bool ok = alpha < beta
           && beta >= 0
           || !(alpha == beta) && alpha != 7;

    total += - -alpha; total -= + +beta;
    total *= alpha++ + ++beta;
    total /= alpha-- - --beta;
    bits <<= 1, bits >>= 2, bits |= 3;
    *out = total = wide
        = total / *out;
    total = ok ? alpha : beta;
    total = alpha > 0 ? 1
          : alpha < 0 ? -1
          : 0;
    wide = ok ?
        (alpha, beta) :
        (true ? 1 : false);
    return (total & *&wide);
}
