struct point { int x, y; };
struct shape { const char *name; struct point at; int sides[4]; };

int none[4] = {};
int few[] = {1,2,3,};
int primes[] = { 2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59 };
int grid[2][3] = {
    { 1,  0, -1 }, // top row
    { 20, 0, -2 }
};
int sparse[16] = { [0] = 1, [2 ... 5] = 7,
                   [15] = (9) };

struct shape shapes[] =
{
    [0] = {
        .name = "square",
        /* origin */
        .at = { .x = 0, .y = 0 },
        .sides[1] = 4,
    },
    { "line", .at.x = 1 }, {
        0
    },
};

struct point shift(struct point p) {
    int *q = (int[]){ 1, 2 };
    return (struct point) {
        p.x + q[0],
        p.y };
}
