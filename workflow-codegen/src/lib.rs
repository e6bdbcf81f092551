//! From the checked model to Rust tokens. Depend on `workflow-compiler`: this crate has no stable API.

mod emit;
mod lower;
mod names;

use proc_macro2::TokenStream;
use workflow_core::Options;
use workflow_core::model::{Program, WorkflowId};

use crate::emit::Emitter;
use crate::lower::data::Data;
use crate::lower::{Kinship, lower};
pub use crate::names::module_names;

/// Where the items of each workflow go in the generated module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// This workflow's items stand beside `Host`; its children get a module each.
    Single(WorkflowId),
    /// Every workflow gets a module.
    Shared,
}

/// Generates the items for `program`. `runtime` is the path of the runtime crate.
pub fn generate(
    program: &Program,
    layout: Layout,
    options: &Options,
    runtime: &TokenStream,
) -> TokenStream {
    let (data, kinship) = (Data::of(program, options), Kinship::of(program));
    let machines = lower(program, &data, &kinship, options);
    Emitter::new(program, &data, options).program(&machines, layout, runtime)
}

/// An `impl Host` to start from, for the module that `Unit::generate` fills.
pub fn host_skeleton(program: &Program, options: &Options) -> TokenStream {
    Emitter::new(program, &Data::of(program, options), options).host_skeleton()
}
