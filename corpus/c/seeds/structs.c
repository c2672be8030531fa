struct node;
struct empty {};
struct pair { int a, b; };

/**
 * A packet header.
 *
 * Fields:
 *  - version: always 4
 *  - flags: see below
 *
 *     struct header h = {0};
 */
struct header
{
    unsigned version : 4;   ///< protocol version
    unsigned flags:3, ack : 1; ///< option bits
    unsigned long long int   length;
    struct node *next,
                *prev;
    union {
        float real;
        struct { short lo; short hi; } parts;
    };
    void (*release)(struct header *self);
    char payload[];
};

union cell { long whole; char bytes[8]; } shared, *current;

int low(struct header *h) {
    return h->parts.lo + (*h).version + h
        ->parts
        .hi;
}
