//! Finds the parallel and loop blocks of a graph, and whether they nest as they must.

mod cause;
mod depth;
mod explain;
mod nesting;
mod placement;
mod reach;

use workflow_core::diagnostic::Diagnostic;
use workflow_core::lean::LeanVec;
use workflow_core::model::{Graph, Structure};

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
        Err(more) => problems.push_all(more),
    }
    Diagnostic::sort(&mut problems);
    Err(problems)
}
