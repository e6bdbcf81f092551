//! What generated code calls. None of it is public API.

#![allow(missing_docs)]

pub use crate::action::{ActionRows, ActionTemplate};
#[cfg(feature = "macros")]
pub use workflow_macros::expand_workflow;
