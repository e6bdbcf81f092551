//! The front end: from files to checked programs.

use proc_macro2::TokenStream;
use workflow_codegen::Layout;
use workflow_core::Options;
use workflow_core::diagnostic::{Diagnostic, FileId, Level, Report};
use workflow_core::lean::LeanIterator;
use workflow_core::map::Set;
use workflow_core::model::{Program, Workflow, WorkflowId};
use workflow_lints::lint;
use workflow_reader::{Resolved, Source, Sources, Style, read};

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
    let (sources, roots) = Sources::load(files.into_iter().collect_vec(), &mut report);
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
    let is_shared = grouping == Grouping::Shared;
    let groups = if is_shared { vec![roots] } else { roots.chunks(1).collect_vec() };
    let (mut units, mut linted) = (Vec::new(), Set::new());
    for Resolved { program, files } in read(sources, &groups, options, report) {
        let unseen = files.ids().filter(|&id| linted.insert(files[id])).collect_vec();
        for found in lint(&program, &unseen, options) {
            report.push(found);
        }
        let root = files.ids().next_back().filter(|_| !is_shared);
        // A root that could not be read is not among the files.
        let group = if is_shared { roots } else { &[] };
        if !files.values().chain(group).any(|&file| report.has_errors_in(file)) {
            units.push(Unit { program, layout: root.map_or(Layout::Shared, Layout::Single) });
        }
    }
    units
}

impl Checked {
    /// Whether any diagnostic is an error.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.level == Level::Error)
    }

    /// All diagnostics as text, each followed by an empty line.
    pub fn render(&self, style: Style) -> String {
        self.diagnostics.iter().map(|it| self.sources.render(it, style) + "\n\n").collect()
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
        workflow_codegen::generate(&self.program, self.layout, options, runtime)
    }
}
