fn empty() {}
fn unit( ) -> () { () }
pub const unsafe fn first(a: u8, mut b: u8,) -> u8 { a }
fn never() -> ! {
    // not yet
    loop {}
}

/// Adds the parts.
///
/// 1. reads them
/// 2. sums them
///
///     let n = add((1, 2), &[3], 0);
///
/// ```
/// assert_eq!(add( (0,0), &[], 0 ), 0);
/// ```
pub fn add(
    (x, y): (i32, i32), // a pair
    #[allow(unused)] rest: &[i32],
    _: u8
) -> i32
{
    return (x + y);
}

pub fn configure(connection_name: &str, retry_limit: usize, verbose: bool) -> Result<(), String> {
    fn nested(a: u8,
              /* unused */ b: u8)
        -> u8 { a }
    ;
    Ok(())
}
