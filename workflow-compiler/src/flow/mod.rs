//! Analyses of the control flow.

mod assigned;
mod cause;
mod depth;
mod ending;
mod explain;
mod nesting;
mod order;
mod placement;
mod reach;
mod steps;
pub(crate) mod walk;

pub(crate) use assigned::{Assigned, starts_unset, unset_key};
pub(crate) use ending::{Ending, Told};
pub(crate) use order::compare;
pub(crate) use steps::{Effect, Step, StepId, Steps, Written};

use crate::diagnostic::Diagnostic;
use crate::model::{Graph, Structure};

/// How deeply parallel and loop blocks may nest.
const MAX_DEPTH: usize = 64;

/// Finds the blocks of a graph, or the reasons why it is not sound.
pub(crate) fn structure(graph: &Graph) -> Result<Structure, Vec<Diagnostic>> {
    check(graph).map_err(|problems| {
        cause::merge(graph.clone(), problems, |changed| check(changed).err().unwrap_or_default())
    })
}

fn check(graph: &Graph) -> Result<Structure, Vec<Diagnostic>> {
    let mut problems = reach::check(graph);
    let is_whole = problems.is_empty();
    match nesting::check(graph, is_whole) {
        Ok(structure) if is_whole => return Ok(structure),
        Ok(_) => {}
        Err(more) => problems.extend(more),
    }
    Diagnostic::sort(&mut problems);
    Err(problems)
}
