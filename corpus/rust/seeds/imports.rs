//! Crate notes.
//!
//! - first point
//! - second point, which
//!   continues here
#![allow(unused)]

extern crate alloc;
extern crate core as base;

use std::fmt;
use ::std::io::{self, Write as _, Read,};
use std::{};
use std::{mem};
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque as Q};
pub use std::{
    sync::{Arc, atomic::*}, // shared state
    // single thread
    cell::Cell,
    rc::Rc
};

mod empty {}
pub(crate) mod outer
{
    /*! Inner notes. */
    pub(super) use super::fmt::*;
    pub(in crate::outer) mod inner { use self::super::Debug; }
}
