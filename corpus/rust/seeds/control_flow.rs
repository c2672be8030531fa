fn walk(n: u32, mut stack: Vec<u32>) -> u32 {
    if n == 0 { return 0 }
    if (n > 9) {} else {
        // small
    }
    let sign = if n > 1 { 1 } else if n == 1 { 0 } else { 2 };
    if let Some(top) = stack.last()
    {
        touch(top);
    }
    // empty stack
    else if n > 2 &&
        n < 5 { touch(&n) }
    while let Some(_) = stack.pop() {}
    while (n > 3) { continue; }
    'rows: for (i, row) in
        stack.iter().enumerate()
    {
        for _ in 0..i { continue 'rows }
        break 'rows;
    }
    let found = 'search: loop { break 'search (n + 1); };
    let early = 'done: {
        if found > 1 { break 'done 1 }
        2
    };
    { { sign } }
}
