//! Compiles one folder twice: each definition by itself, and all with one host.

use workflow_compiler::{BuildError, Builder};

fn main() -> Result<(), BuildError> {
    workflow_compiler::compile("workflows")?;
    Builder::new().shared().runtime_path("crate::engine").out_file("shared.rs").compile("workflows")
}
