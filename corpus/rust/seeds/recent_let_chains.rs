fn chains(a: Option<u8>, mut it: Iter) {
    if let Some(n) = a && n > 0 {}
    if ready && let Some(n) = a { touch(n) }
    if let Some(n) = a && let Ok(m) | Err(m) = check(n) && (n > m || m == 0) {
    } else if !done
        && let [x, ..] = it.rest() &&
        let P { y: 0, .. } = (P { x, y })
    {}
    while let Some(n) = it.next() && let 1..=9 = n && { n != 5 } {}
    let v = if let Some(n) = a && ok { n } else { 0 };
}
