//! What the phases of `workflow-compiler` share. Depend on that crate: this one has no stable API.

pub mod diagnostic;
pub mod flow;
pub mod lean;
pub mod map;
pub mod model;
mod options;
pub mod table;

pub use options::{Capacity, Concurrency, Options};
