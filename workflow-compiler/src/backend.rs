//! From the checked model to Rust tokens.

use proc_macro2::TokenStream;

use crate::Options;
use crate::emit::Emitter;
use crate::lower::data::Data;
use crate::lower::{Kinship, lower};
use crate::model::{Program, WorkflowId};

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

/// An `impl Host` to start from, for the module that [`Unit::generate`](crate::Unit::generate) fills.
pub fn host_skeleton(program: &Program, options: &Options) -> TokenStream {
    Emitter::new(program, &Data::of(program, options), options).host_skeleton()
}
