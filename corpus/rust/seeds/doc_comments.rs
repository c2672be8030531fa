//!No space.
//! # Title
//! * star
//!     + nested
//! 10) ten
//!
//! > quoted
//! text

/// | a | b |
/// |--|:-:|
/// | 1 | 22 |
///
/// ```rust,no_run
/// # use std::io;
/// let x=[1,2 ,3];
/// ```
/// ~~~text
///   as   is
/// ~~~
/// [link]: https://example.org/a
#[inline]
///   After an attribute.
fn a() { //! Inner.
}

/**
 * Starred.
   Bare.
 *
 *     code( );
 */
#[doc = concat!("a", "b")] #[doc(alias = "c")]
struct B(/** First. */ u8, /// Second.
    u8);
/***/
//// Not a doc.
enum C { /** One. */ D { /** Two. */ e: u8 } }
trait F { /*! Inner. */
    ///
    fn g();
}
