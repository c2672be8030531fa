trait Marker {}
pub unsafe trait Source<T = u8>: Send + Sync
    + 'static
{
    const LIMIT: usize;
    const NAME: &'static str = "source";
    type Item: Clone + Default;
    type View<'a> where Self: 'a;

    /// Takes the next item.
    fn next(&mut self) -> Option<Self::Item>;
    fn close(self) where Self: Sized {}
    fn boxed(self: Box<Self>,
             hint: T);
}

impl Marker for () {}
impl Marker for u8 {
    // nothing needed
}
impl<'a> Reader<'a> { pub fn peek(&'a self) -> u8 { self.0 } }

unsafe impl<T> Source<T>
    for Buffer<T>
where T: Send,
{
    type Item = T;
    const LIMIT: usize = 8;
    fn close(mut self) { Self::flush(&mut self) }
}
impl<Element: Clone + Default, const CAPACITY: usize> Marker for RingBuffer<Element, CAPACITY> { }
