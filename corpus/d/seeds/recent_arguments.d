void run()
{
    draw(x: 1, y: 2);
    auto p = Point(y: 2, 3), q = new Box(size: 4,);
    auto text = i"sum $(a + b)";
    log(i`raw $(a)`, iq{ $(b) });
    auto block = q"END
 text
END";
}
