//! From files to checked programs. Depend on `workflow-compiler`: this crate has no stable API.

mod curam;
mod definition;
mod limits;
mod render;
mod resolve;
mod source;
mod structure;
mod xml;

use workflow_core::Options;
use workflow_core::diagnostic::{FileId, Report};
use workflow_core::lean::LeanVec;
use workflow_core::model::{Program, WorkflowId};
use workflow_core::table::Table;

pub use render::Style;
pub use resolve::literal::parse as parse_literal;
use resolve::{Catalog, resolve};
pub use source::{Location, Source, Sources};

/// Definitions that were resolved together, with their synchronous children.
pub struct Resolved {
    /// The workflows, children before their parents.
    pub program: Program,
    /// The file of each workflow.
    pub files: Table<WorkflowId, FileId>,
}

/// Reads every file, and resolves each group of roots. A group with a fault is left out.
pub fn read(
    sources: &Sources,
    groups: &[&[FileId]],
    options: &Options,
    report: &mut Report,
) -> Vec<Resolved> {
    let trees: Table<FileId, _> =
        sources.files().map(|file| parse(sources, file, report)).collect();
    let definitions = trees.values().map(|tree| curam::read(tree.as_ref()?, report)).collect();
    let catalog = Catalog::new(sources, &definitions);

    let mut resolved = Vec::new();
    for group in groups {
        if group.iter().any(|&file| definitions[file].is_some()) {
            resolved.push_all(resolve(group, &catalog, options, report));
        }
    }
    // Where a subflow names such a process, that was an error already.
    if !sources.files().any(|file| report.has_errors_in(file)) {
        catalog.check_versions(&groups.concat(), report);
    }
    resolved
}

fn parse<'a>(sources: &'a Sources, file: FileId, report: &mut Report) -> Option<xml::Element<'a>> {
    if report.has_errors_in(file) {
        return None;
    }
    let text = sources.text(file);
    curam::check_size(text, file)
        .and_then(|()| xml::parse(text, file))
        .map_err(|error| report.push(*error))
        .ok()
}
