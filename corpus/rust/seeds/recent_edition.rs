#[unsafe(no_mangle)] pub static N: u8 = 1;
const TEXT: [&CStr; 3] = [c"", cr"\n", cr#"a "b""#];
fn none() -> impl Sized + use<> {}
fn some<'a, T>(t: &'a T) -> impl use<'a, T,> + Sized { t }

async fn run(f: impl AsyncFn(u8) -> u8, mut p: P) {
    let a = async || 1;
    let b = async move |n: u8| -> u8 { f(n).await };
    each(async |n| { n.await? });
    let (c, d) = (&raw mut p.x, &raw const (*p.y)[0]);
    let e = [const { Vec::<u8>::new() }; 4];
    const { assert!(N > 0) }
    const {};
    let Some(r#gen) = (if p.ok { a } else { b }) else { return };
    let [0..10, ..5] = (p.a && p.b) else { loop {} };
}
macro_rules! old { ($e:expr_2021) => { const { $e } }; }
