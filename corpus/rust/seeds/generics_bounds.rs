fn plain<T>() where {}
fn longest<'a, 'b: 'a, T: ?Sized + 'a,>(a: &'a T, b: &'b T) -> &'a T { a }
struct Grid<
    T, // the cell
    const N: usize = 3,
>([T; N]);

fn apply<F, I>(f: F, items: I) -> impl Iterator<Item = u8> + use<F, I>
    where F: for<'x> Fn(&'x u8) -> u8,
          // any source will do
          I: IntoIterator<Item = u8> +
             Clone,
          for<'y> &'y I: Sized,
          I::IntoIter: (Send)
{
    items.into_iter()
}

fn sized(grid: Grid<u8, { 1 + 2 }>, other: Grid<
    i8,
    4
>) {}
fn show<T>(value: T, out: &mut impl Write) -> <T as Render>::Output where T: Render + Clone + Eq {
    value.render::<'static, _,>(out)
}
