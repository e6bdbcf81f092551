//! Compiles Cúram workflow definitions to static Rust state machines.
//!
//! A build script calls [`compile`], or a [`Builder`] for options. Tools call [`check`] for the
//! diagnostics and the checked [`model`], and [`Checked::generate`] for the code.
//!
//! ```text
//! bytes -> XML tree -> definition -> checked model -> analyses    -> machine -> Rust tokens
//!          xml         curam         resolve          flow, lints    lower      emit
//! ```

mod builder;
mod check;
mod output;

pub use builder::{BuildError, Builder, compile};
pub use check::{Checked, Grouping, Unit, check};
pub use output::source_text;
pub use workflow_codegen::{Layout, host_skeleton};
#[doc(inline)]
pub use workflow_core::{Capacity, Concurrency, Options, model};
pub use workflow_reader::{Location, Source, Sources, parse_literal};

/// Problems in a definition, and where they are.
pub mod diagnostic {
    pub use workflow_core::diagnostic::{
        Code, Diagnostic, FileId, Level, Span, closest, is_printable, one_of, printable,
    };
    pub use workflow_reader::Style;
}

/// Vectors with typed indices, which the model is made of.
pub mod table {
    pub use workflow_core::table::{Entries, Id, Ids, Table};
}
