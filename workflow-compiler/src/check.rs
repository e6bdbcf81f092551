//! The front end: from files to checked programs.

use std::collections::{BTreeSet, HashMap, HashSet};

use proc_macro2::TokenStream;

use crate::diagnostic::{Diagnostic, FileId, Level, Report, Style};
use crate::model::{Program, Workflow, WorkflowId};
use crate::resolve::{Catalog, resolve};
use crate::table::Table;
use crate::{Layout, Options, Source, Sources, curam, lints, xml};

/// Which definitions are compiled together, to one `Host` and one `Event`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Grouping {
    /// Each definition with its synchronous children.
    #[default]
    Separate,
    /// All of them.
    Shared,
}

/// What [`check`] found.
#[derive(Debug)]
pub struct Checked {
    /// The files that the diagnostics point into.
    pub sources: Sources,
    /// The errors and warnings, each once, in the order of the files and of their text.
    pub diagnostics: Vec<Diagnostic>,
    /// The groups of definitions that have no error, in the order of their files.
    pub units: Vec<Unit>,
}

/// Definitions that become one module.
#[derive(Clone, Debug)]
pub struct Unit {
    /// The definitions, resolved and checked.
    pub program: Program,
    /// Where their items go.
    pub layout: Layout,
}

/// Reads and checks definitions. The macro, the build script and the command all go through here.
///
/// ```
/// use workflow_compiler::{Grouping, Options, Source, check};
///
/// let source = Source::memory("empty.xml", "<workflow-process/>");
/// let checked = check([source], Grouping::Separate, &Options::default());
/// assert!(checked.has_errors());
/// assert_eq!(checked.diagnostics[0].code.name(), "missing_element");
/// ```
pub fn check(
    files: impl IntoIterator<Item = Source>,
    grouping: Grouping,
    options: &Options,
) -> Checked {
    let mut report = Report::new(&options.levels);
    let (sources, roots) = load(files, &mut report);
    let units = units(&sources, &roots, grouping, options, &mut report);
    Checked { sources, diagnostics: report.finish(), units }
}

fn units(
    sources: &Sources,
    roots: &[FileId],
    grouping: Grouping,
    options: &Options,
    report: &mut Report,
) -> Vec<Unit> {
    let trees: Table<FileId, _> =
        sources.files().map(|file| parse(sources, file, report)).collect();
    let definitions = trees.values().map(|tree| curam::read(tree.as_ref()?, report)).collect();
    let catalog = Catalog::new(sources, &definitions);

    let group_size = if grouping == Grouping::Shared { roots.len().max(1) } else { 1 };
    let (mut units, mut linted) = (Vec::new(), HashSet::new());
    for group in
        roots.chunks(group_size).filter(|group| group.iter().any(|&it| definitions[it].is_some()))
    {
        let Some((program, files)) = resolve(group, &catalog, options, report) else { continue };
        let unseen = files.ids().filter(|&workflow| linted.insert(files[workflow]));
        lints::check(&program, unseen, options).into_iter().for_each(|lint| report.push(lint));
        let layout = match (grouping, files.ids().next_back()) {
            (Grouping::Separate, Some(root)) => Layout::Single(root),
            _ => Layout::Shared,
        };
        if !files.values().chain(group).any(|&file| report.has_errors_in(file)) {
            units.push(Unit { program, layout });
        }
    }
    // Where a subflow names such a process, that was an error already.
    if !sources.files().any(|file| report.has_errors_in(file)) {
        catalog.check_versions(roots, report);
    }
    units
}

/// Loads each file once, and tells which are more than children.
fn load(files: impl IntoIterator<Item = Source>, report: &mut Report) -> (Sources, Vec<FileId>) {
    let (mut sources, mut roots, mut known) = (Sources::default(), BTreeSet::new(), HashMap::new());
    for source in files {
        let is_root = source.is_root;
        let file = match source.identity() {
            Some(path) => *known.entry(path).or_insert_with(|| sources.load(source, report)),
            None => sources.load(source, report),
        };
        roots.extend(is_root.then_some(file));
    }
    (sources, roots.into_iter().collect())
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

impl Checked {
    /// Whether any diagnostic is an error.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.level == Level::Error)
    }

    /// All diagnostics as text, each followed by an empty line.
    pub fn render(&self, style: Style) -> String {
        self.diagnostics.iter().map(|it| it.render(&self.sources, style) + "\n\n").collect()
    }
}

impl Unit {
    /// The workflow that the unit was made for, unless it is shared.
    pub fn root(&self) -> Option<(WorkflowId, &Workflow)> {
        match self.layout {
            Layout::Single(root) => Some((root, &self.program.workflows[root])),
            Layout::Shared => None,
        }
    }

    /// The items of the module. `runtime` is the path of the runtime crate.
    pub fn generate(&self, options: &Options, runtime: &TokenStream) -> TokenStream {
        crate::backend::generate(&self.program, self.layout, options, runtime)
    }
}
