//! Compiles Cúram workflow definitions to static Rust state machines.
//!
//! A build script calls [`compile`], or a [`Builder`] for options. Tools call [`check`] for the
//! diagnostics and the checked [`model`], and [`Checked::generate`] for the code.
//!
//! ```text
//! bytes -> XML tree -> definition -> checked model -> analyses    -> machine -> Rust tokens
//!          xml         curam         resolve          flow, lints    lower      emit
//! ```

mod backend;
mod builder;
mod check;
mod curam;
mod definition;
pub mod diagnostic;
mod emit;
mod flow;
mod limits;
mod lints;
mod lower;
pub mod model;
mod names;
mod options;
mod output;
mod resolve;
mod source;
pub mod table;
mod xml;

pub use backend::{Layout, host_skeleton};
pub use builder::{BuildError, Builder, compile};
pub use check::{Checked, Grouping, Unit, check};
pub use options::{Capacity, Concurrency, Options};
pub use output::source_text;
pub use resolve::literal::parse as parse_literal;
pub use source::{Location, Source, Sources};
