int log_line(const char *format, ...);
int sum3(int, int, int);
void tick(void);
int (*pick(int which))(int, int, int);

void report(int first_measurement, int second_measurement, int scale)
{
    tick();
    (tick)( );
    sum3(1,2,3);
    sum3(first_measurement, second_measurement, first_measurement * scale + 10);
    sum3(
        first_measurement,
        (second_measurement), // already scaled
        ((scale))
    );
    log_line("%d and %d\n", sum3(1, 2,
                                 sum3(3, 4, 5)),
             /* width= */ 8);
    pick(0)(1
          , 2
          , 3);
    (*pick(scale))
        (4, 5, 6);
    (void)log_line("done");
}
