fn unpack(value: Value) {
    let (a, mut b, ref c, ref mut d) = value.0;
    let ((single,), (), (wrapped), ..) = value.1;
    let &[first, .., last] = value.2;
    let &mut Point { x, y: renamed, .. } = value.3;
    let Config {
        ref name, // borrowed
        size: Size(
            width,
            _,
        ),
        depth: 0,
    } = value.4;
    let Some(n) = value.5 else { return };
    let Ok(Settings { connection_timeout, retry_limit }) = load_settings(default_location) else {
        panic!()
    };
    let (Ok(v) | Err(v)): Result<u8, u8> = value.6
    else { return; };
    let later;
    match n {
        -5..=-1 | 100.. => {}
        small @ (1 | 2) => {}
        [head, tail @ ..] | [] => {}
        ('a' ..= 'z', "text", true, i32::MAX) => {}
        None::<u8> => {}
    }
}
