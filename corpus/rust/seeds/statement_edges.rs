fn edges(mut t: T) -> u8 {
    ;;
    { 1 }; (match t { _ => 1 }) + 1;
    match t { _ => t }.run();
    unsafe { t }.0 .1;
    (1.).abs(); 1 .max(2); 1.0.min(2.); (-1i8).abs();
    (..).contains(&(1..).start);
    [a, .., _] = t; P { x, y: _ } = t; _ = t;
    if { t.ok } {} else if match t { _ => true } {}
    if let | A | B = t {}
    while { t.step(); t.ok } {}
    for _ in (P { x: 1 }) {}
    for &(ref a, &&b) in &mut *t {}
    'a: while (break 'a) {}
    let f = |(A | B): T, _| -> ! { loop {} };
    let g = || || return;
    let h = &&mut **t as &dyn A as *const _;
    let <T as U>::V = (|| t)?;
    let (x @ ..=5 | x @ 9..) = -(!t as i8);
    let union = loop { break };
    return if t.ok { 1 } else { 2 } * 3;
}
