//! Compiles Cúram workflow definitions to static Rust state machines.

mod backend;
pub mod diagnostic;
pub mod flow;
mod lints;
pub mod model;
mod names;
mod options;
pub mod table;

pub use backend::{Layout, generate, host_skeleton, module_names};
pub use options::{Capacity, Concurrency, Options};
