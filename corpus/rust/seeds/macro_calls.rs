lazy_static! { pub static ref NAMES: Vec<u8> = vec![]; static ref N:u8=1; }
cfg_if::cfg_if! { if #[cfg(unix)] { fn a() {} } else { fn b() {} } }
bitflags! { struct Mode: u8 { const READ = 1; } }
items![struct A;, fn f() {}];
impl Id { getter!(id); getter! { name } }
trait Named { getter![name]; }

fn show(out: &mut Out, w: usize) {
    write!(out, "{:>w$.*} {0:?}", 2, 1.5, w = w,)?;
    writeln!(out,);
    assert_eq!(w, 1, concat!("a", "b"), );
    debug!(target: "net", ?w, id = %w; "sent");
    let pair!(a, b) = map! { 1 => 2, 3 => 4 };
    let v = (vec!(1, 2), vec! {3}, vec![vec![0; w]; 2]);
    size!(&'static [u8], dyn Fn() + Send, ..);
    html! { <a href="/">{ w }</a> }.render();
    r#try!(run(|| { 1 })).get();
    asm!("nop", in("eax") w, out(reg) _, options(nomem));
}
