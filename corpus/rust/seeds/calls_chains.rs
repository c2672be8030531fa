fn run(items: Vec<u32>, table: Table) -> Result<u32, Error> {
    tick();
    (tick)(
    );
    combine(1,2,3,);
    combine(first_measurement_of_the_day, second_measurement_of_the_day, (scale_factor), ((10)));
    combine(
        1, // left
        combine(2,
                3, 4),
        /* last */ 5
    );
    let n = items.iter().map(double).filter(is_even).rev().skip(1).take(100).sum::<u32>().pow(2);
    let names = table.rows()?
        // only the named ones
        .filter_map(Row::name)
        .collect::<Vec<_>>() // in order
        .len();
    table.
        cells[0].1.0.get(
            n
        )??.reset();
    Vec::<u8>::with_capacity(size_of::<u64>());
    <Table as Default>::default();
    <[u8]>::len(&[]);
    Ok((table.callback)(n)?)
}
