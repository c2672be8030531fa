enum op { ADD, SUB, MUL, NOP };

int run(enum op code, int x)
{
again:
    switch (code) {
    case ADD: x++; break;
    case SUB:
        x--;
        /* fall through */
    case MUL: {
        int twice = x * 2;
        x = twice;
    } break;

    // both are ignored
    case NOP: case (NOP + 1):
    default:
        goto out;
    }
    switch (x) {}
    switch ((x))
    {
        case 1 ? 2 : 3:
        {
            goto again;
        }
        default: ;
    }
out: done: return x;
}
