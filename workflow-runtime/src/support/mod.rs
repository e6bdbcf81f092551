//! What generated code calls. None of it is public API.

#![allow(missing_docs)]

pub use crate::action::{ActionRows, ActionTemplate};
