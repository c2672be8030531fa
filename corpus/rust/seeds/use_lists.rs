#[macro_use] extern crate log as _;
pub extern crate self as this;
use {};
use {b, ::c};
use a::{b::{}};
use ::{d::*, e};
use f::{self};
use f::{self as g};
use f::{{h, i}, {{j}}};
use f::{*, self, Z, z, _y, Y as _, r#fn, r#as::k};
use v::{u8, u128, u16, x86_64, x86, X09, X1};
use m::n as n;
use m::{n::{o::{p}}, n::q,};

#[cfg(unix)] use self::a::*;
/// Shared.
#[doc(inline)]
pub(self) use crate::{b as c, b};
pub(in self) use super::super::{self as up};
use crate as root;
use r#mod::größe;
fn f() { use Level::*; use a::{c, b}; }
mod inner { #![allow(unused)] use b; use a; }
