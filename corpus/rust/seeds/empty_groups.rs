use {b, a::{}, c};
extern "C" { #![allow(unused)] }
extern "C" { fn f(n: u8, #[cfg(unix)] ...); }
fn spin() { loop { #![allow(unused)] } }
