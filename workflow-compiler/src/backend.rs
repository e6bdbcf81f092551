//! From the checked model to Rust tokens.

use proc_macro2::TokenStream;

use crate::Options;
use crate::model::{Program, WorkflowId};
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
    _program: &Program,
    _layout: Layout,
    _options: &Options,
    _runtime: &TokenStream,
) -> TokenStream {
    quote::quote!(::core::compile_error!("code generation is not built yet");)
}

/// An `impl Host` to start from, for the module that [`generate`] fills.
pub fn host_skeleton(_program: &Program, _options: &Options) -> TokenStream {
    quote::quote!(::core::compile_error!("code generation is not built yet");)
}
