fn build(x: i32, y: i32, base: Config) -> Config {
    let empty = (Braced {}, [0u8; 0], (), Vec::from([]));
    let p = Point { x, y, };
    let q = geometry::Point::<i32> { x: x, y: (y + 1) };
    let single = (1,);
    let primes = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71, 73, 79];
    let grid = [
        [1, 0,  0], // top
        [0, 1,
         0],

        [0; 3]
    ];
    let pair = (
        grid[0][ 1 ],
        &primes[1..
            3],
    );
    if p == (Point { x: 0, y: 0 }) { return Config { ..base } }
    Config {
        // where it starts
        origin: Point { x,
                        y },
        #[cfg(test)]
        size:
            Size { 0: 4 },
        ..Default::default() // the rest
    }
}
