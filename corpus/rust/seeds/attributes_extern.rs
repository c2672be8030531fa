#![cfg_attr(test, allow(dead_code,
                        unused))]

#[derive(Clone)] #[derive(Copy, Debug,)]
#[derive(
    PartialEq, // by value
    Eq
)]
#[doc = "A handle."]
struct Handle(u32);

#[cfg(all(unix, any(target_arch = "x86_64", target_arch = "aarch64"), not(feature = "portable")))]
extern "C" {
    /// Prints text.
    pub fn print(format: *const u8, ...) -> i32;
    #[link_name = "status"] static mut STATUS: i32;
}
extern {}

#[inline(always)]
// exported by name
pub extern "C" fn entry() {
    #![allow(unused)]
    #[cfg(debug_assertions)]
    let level = 1;
    #[cfg(test)] { probe(); }
    let status = unsafe { STATUS };
    unsafe
    {
        print(b"\0".as_ptr());
    }
}
