enum { ONLY };
enum color { RED, GREEN = 5, BLUE, };
enum level : char
{
    QUIET   = 0,      // no output
    NORMAL  = 1 << 0, // the default

    /* Prints everything. */
    VERBOSE = (NORMAL |
               2)
};
enum direction { NORTH_EAST, NORTH_WEST, SOUTH_EAST, SOUTH_WEST, STAY_IN_PLACE };

typedef unsigned char byte, *byte_ptr, block[16];
typedef enum { OFF
             , ON } state;
typedef struct point {
    int x, y;
} point_t;
typedef struct
{
    point_t corners[2];
}
box_t;
typedef int (*compare_fn)(const void *,
                          const void *);
typedef void handler(int);
