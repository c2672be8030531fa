macro_rules! nothing { () => {}; }

/// Builds a list.
macro_rules! list {
    ($($item:expr),* $(,)?) => { [$($item),*] };
    // repeated form
    ($item:expr; $n:literal) => ({
        let v = $item;
        [v; $n]
    });
    (@field $name:ident : $t:ty,
     [$($rest:tt)+]) =>
    {
        struct $name($t);
    }
}

thread_local! { static DEPTH: u8 = 0; }
declare!(First, Second);

fn uses(n: u8) -> kind!(u8) {
    nothing!();
    let v = vec![1,2,3,];
    let zeros = vec![
        0; // filler
        8
    ];
    println!("{} and {name} make a line that ends near the margin, {}", n + 1, v.len(), name = "x");
    assert!(
        matches!(n, 1 | 2 if n > 0), // in range
        "bad value {}", (n)
    );
    std::dbg! { n }
}
