struct Unit;
struct Braced {}
struct Nothing();
pub struct Meters(pub f64, pub(crate) u8,);
struct Wrapper<T>(
    T, // the payload
    #[doc(hidden)] u8
) where T: Copy;

/** One row.

    Indented text. */
#[derive(Debug, Clone)]
pub struct Record<'a>
{
    /// The key.
    pub id: u64,
    name : &'a str,   // borrowed

    #[cfg(test)] extra:
        Option<Box<Record<'a>>>
}

enum Void {}
enum Level { Low = 1, High = (1 << 4) }
enum Event {
    Quit, // no data
    Key(char, bool),
    /// The pointer moved.
    Move { x: i32, y: i32 },
    Resize {
        width: u32,
    }, Idle {},
}
#[repr(C)] union Bits { whole: u32, real: f32 }
