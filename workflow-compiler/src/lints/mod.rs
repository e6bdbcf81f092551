//! Finds what is allowed, but can go wrong at run time or cannot be what was meant.

use crate::Options;
use crate::diagnostic::Diagnostic;
use crate::model::{Program, WorkflowId};

/// The lints of one workflow, at their default levels.
pub(crate) fn check(
    _program: &Program,
    _workflow: WorkflowId,
    _options: &Options,
) -> Vec<Diagnostic> {
    Vec::new()
}
