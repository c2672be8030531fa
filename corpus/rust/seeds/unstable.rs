#![feature(try_blocks, coroutines, negative_impls, specialization)]

impl !Send for Handle {}

fn experiments(input: Option<u8>) {
    let attempt: Option<u8> = try { input? + 1 };
    let longer: Option<u8> = try {
        // may stop early
        input?
    };
    let steps = static || {
        yield 1;
        yield (2 +
            3);
        yield
    };
    match input {
        Some(n) if let Ok(m) = check(n)
            && m > 0 => {}
        _ => {}
    }
}
