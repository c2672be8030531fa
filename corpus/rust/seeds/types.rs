type Pair = (u8, (u16,), ());
type Wrapped = ((u8));
type Raw<'a> = (*const u8, *mut [u8], &'a mut [[u8; 4]; 2 * 2]);
type Callback = fn(u8, name: &str) -> !;
type Foreign = for<'a> unsafe extern "C" fn(
    &'a u8, // the input
    ...
);
type Handler<'a> = Box<dyn FnMut(u8) -> Option<u8> + Send + 'a>;
type Shared<'a> = &'a (dyn Render
    + Sync);
pub type Registry = std::collections::HashMap<String, Vec<Result<Box<dyn Render>, std::io::Error>>>;
type Deep<T> =
    Result<
        <Vec<T> as IntoIterator>::Item, /* or */
        (u8,
         u16),
    >;

const LIMIT: usize = 4;
const _: () = ();
static mut COUNTER : u32
    = 0;
pub static NAMES: &[&str] = &[
    "a", "b",
];
