#![doc(html_root_url = "/")] #![no_std]
#[derive()] #[cfg(any())] #[repr(C, align(8))] #[tool::mark[a b]] #[tag{x: 1}]
struct A<#[may_dangle] 'a, #[cfg(x)] T = (), #[a] const N: i8 = -1>(#[a] pub &'a T);
enum B { #[default] C = 1, D(#[from] u8) = 2, E { #[a] f: u8 } = 3 }
impl B { #![allow(x)] #[a] const C: u8 = 0; #[a] fn f(#[a] &self, #[b] _: u8) {} }
extern "C" { #[a] type T; fn f(#[a] n: u8, ...); }

#[deprecated(since = "1", note = r"old")]
fn g(n: u8) {
    let t = (#[a] 1, 2);
    let v = [#[cfg(a)] 1, #[cfg(b)] 2];
    call(#[a] n, #[b] || 1);
    #[a] if n > 0 {}
    #[a] 'x: loop { step() }
    #[a] run!();
    #[a] unsafe { f() };
    match n { #![a] #[a] #[b] 0 => {} _ => {} }
    let p = P { #[a] x, #[b] y: 1 };
    #[a] return;
}
