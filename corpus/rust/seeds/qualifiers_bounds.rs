pub(crate) const unsafe extern "C" fn a() {}
pub async unsafe fn b<'a, T,>(_: impl Sized + 'a) where 'a: 'a, {}
extern fn c<const N: usize>() -> [u8; N] where [u8; N]: Sized { [0; N] }
unsafe extern "system" fn d(f: unsafe fn(_: u8), g: fn() -> fn() -> !) {}
struct E<T> where T: Copy {}
struct F(pub (u8, u8), pub(crate) (u8));
enum G<T> where T: Eq {}
trait H<T> where Self: Sized {
    type I<U>: ?Sized where U: Eq;
    async fn j(&'_ mut self) -> impl Send;
}
impl<T> H<T> for [T] { type I<U> = U where U: Eq; }
impl dyn Any + Send {}
impl<T> ::a::B<T> for fn(T) where (T,): Eq, <T as A>::B: Eq {}
type K = Box<dyn for<'a> Fn(&'a u8) -> (dyn A + 'a)>;
type L = M<'static, { -1 }, 'x', true, { N }, Item<'a> = _>;
type N = <<A as B>::C as D>::E<u8>;
fn o(_: impl Iterator<Item: Copy>, _: *const dyn Fn()) {}
