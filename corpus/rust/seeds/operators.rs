fn mix(mut a: i32, b: i32, p: &mut i32) -> bool {
    let c = a+b*2 - (a / 3) % ((b));
    let wide = first_operand * second_operand + third_operand * fourth_operand - fifth_operand / 20;
    let bits = (a << 4) |
        (b >> 2) | // low half
        !a & 0xF ^ 1;
    let sum = a
        + - -b
        /* carried */ - *p;
    a += 1; a <<= 2;
    *p =
        a * *p;
    (a, _) = (b, c);
    let small = (a as u8 as usize) < 3;
    let address = p as *mut i32
        as usize;
    let refs = (&a, &mut *p, & &b, &raw const a);
    let ranges = (.., a.., ..b, a .. b, (a + 1)..=(b), 1. ..2.);
    (
        a < b && b <= c
            || a != c
    )
}
