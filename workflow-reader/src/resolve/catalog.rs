//! Finds children by name among the definitions that were read.

use workflow_core::diagnostic::{Code, Diagnostic, FileId, Report};
use workflow_core::lean::LeanIterator;
use workflow_core::map::{Groups, Map, Set};
use workflow_core::table::Table;

use crate::definition::{Definition, Text, Work};
use crate::limits;
use crate::source::Sources;

/// The further steps of a cycle that its error shows.
const SHOWN_CALLS: usize = 4;

type Member<'a> = (FileId, &'a Definition<'a>);

/// The definitions, by name.
pub(crate) struct Catalog<'a> {
    sources: &'a Sources,
    definitions: &'a Table<FileId, Option<Definition<'a>>>,
    by_name: Groups<&'a str, Member<'a>>,
}

impl<'a> Catalog<'a> {
    pub(crate) fn new(
        sources: &'a Sources,
        definitions: &'a Table<FileId, Option<Definition<'a>>>,
    ) -> Self {
        let mut by_name = Groups::new();
        for (file, definition) in definitions.iter() {
            if let Some(definition) = definition {
                by_name.push(definition.name.value, (file, definition));
            }
        }
        Self { sources, definitions, by_name }
    }

    /// Reports the different files in one folder that define one version of a process. In another
    /// folder, such a file is how exports override a process.
    pub(crate) fn check_versions(&self, roots: &[FileId], report: &mut Report) {
        let mut known = Map::new();
        for &file in roots {
            let Some(definition) = &self.definitions[file] else { continue };
            let Definition { name, version, .. } = definition;
            let key = (self.sources.path(file).parent(), name.value, version);
            let first = *known.or_insert(key, name.span);
            if first.file != file && self.sources.text(first.file) != self.sources.text(file) {
                let message = format!("two files define version {version} of `{name}`");
                report.push(
                    Diagnostic::new(Code::DuplicateProcess, name.span, message)
                        .label(first, "this is the other")
                        .help("raise the `process-version` of the newer one"),
                );
            }
        }
    }

    /// The child that a subflow names: a released one, the nearest, and of those the newest.
    pub(super) fn child(&self, name: Text<'_>, report: &mut Report) -> Option<Member<'a>> {
        let Some(candidates) = self.by_name.get(name.value) else {
            return self.missing(name, report);
        };
        let home = self.sources.path(name.span.file);
        let rank = |&&(file, definition): &&Member<'_>| {
            let path = self.sources.path(file);
            let common = home.iter().zip(path).take_while(|(a, b)| a == b).count();
            (
                definition.released != Some(false),
                path.parent() == home.parent(),
                definition.version,
                common,
            )
        };
        let best = candidates.iter().map(|candidate| rank(&candidate)).max()?;
        let mut equals = candidates.iter().filter(|candidate| rank(candidate) == best);
        let &(file, child) = equals.next()?;
        match equals.find(|(other, _)| self.sources.text(*other) != self.sources.text(file)) {
            None => Some((file, child)),
            Some((_, other)) => {
                let message = format!("two files define version {} of `{name}`", child.version);
                report.fail(
                    Diagnostic::new(Code::AmbiguousSubflow, name.span, message)
                        .label(child.name.span, "this is one")
                        .label(other.name.span, "this is the other"),
                )
            }
        }
    }

    fn missing(&self, name: Text<'_>, report: &mut Report) -> Option<Member<'a>> {
        let unreadable = self.definitions.iter().filter(|(_, definition)| definition.is_none());
        let mut texts = unreadable.map(|(file, _)| self.sources.text(file));
        if texts.any(|text| text.is_empty() || text.contains(name.value)) {
            report.add_consequence();
            return None;
        }
        let error = Diagnostic::new(
            Code::UnknownSubflow,
            name.span,
            format!("unknown process `{name}`"),
        )
        .help(
            "give its file to the compiler too; for the macro, that is `subflows(\"child.xml\")`",
        );
        report.unknown(error, name.value, self.by_name.keys().copied())
    }

    /// `roots` and all their synchronous descendants, each child before its parents.
    pub(super) fn members(&self, roots: &[FileId], report: &mut Report) -> Vec<Member<'a>> {
        let (mut members, mut seen) = (Vec::new(), Set::new());
        let mut heights = Map::<FileId, usize>::new();
        for &root in roots {
            let definition = self.definitions[root].as_ref().filter(|_| seen.insert(root));
            let mut path = Vec::from_iter(definition.map(|it| Visit::new((root, it))));
            while let Some(visit) = path.last_mut() {
                let Some(&name) = visit.children.last() else {
                    heights.insert(visit.member.0, visit.height);
                    members.push(visit.member);
                    path.pop();
                    continue;
                };
                let child = self.child(name, report);
                match child.map(|child| (child, heights.get(&child.0))) {
                    Some((child, None)) if seen.insert(child.0) => {
                        path.push(Visit::new(child));
                        continue;
                    }
                    Some((child, None)) => report.push(recursion(&path, child.0)),
                    Some((_, Some(&height))) => {
                        visit.height = visit.height.max(height + 1);
                        if height == limits::NESTING {
                            report.push(too_deep(name));
                        }
                    }
                    None => {}
                }
                path.last_mut().and_then(|visit| visit.children.pop());
            }
        }
        members
    }
}

/// A definition on the path of the search for descendants.
struct Visit<'a> {
    member: Member<'a>,
    /// The synchronous children that are left. The last is the one being searched.
    children: Vec<Text<'a>>,
    /// The levels of subflows below it.
    height: usize,
}

impl<'a> Visit<'a> {
    fn new(member: Member<'a>) -> Self {
        let children = member.1.activities.iter().rev().filter_map(|it| match &it.work {
            Work::Subflow(subflow) if subflow.is_synchronous => Some(subflow.child),
            _ => None,
        });
        Self { member, children: children.collect_vec(), height: 0 }
    }
}

fn too_deep(name: Text<'_>) -> Diagnostic {
    let message = format!("synchronous subflows nest more than {} deep", limits::NESTING);
    Diagnostic::new(Code::LimitExceeded, name.span, message)
}

/// The cycle from `first` to the end of `path`, told the same wherever the search entered it.
fn recursion(path: &[Visit<'_>], first: FileId) -> Diagnostic {
    let cycle = path.iter().skip_while(|visit| visit.member.0 != first);
    let mut calls = cycle.filter_map(|visit| visit.children.last()).collect_vec();
    let lowest = (0..calls.len()).min_by_key(|&index| calls[index].span).unwrap_or(0);
    calls.rotate_left(lowest);
    let message = format!("`{}` runs itself as a synchronous subflow", calls[calls.len() - 1]);
    let error = Diagnostic::new(Code::RecursiveSubflow, calls[0].span, message)
        .note("a synchronous child is stored inside its parent, so this would have no finite size")
        .help("start the child asynchronously, or use a loop");
    let others = calls.iter().skip(1).take(SHOWN_CALLS);
    others.fold(error, |error, call| error.label(call.span, format!("which runs `{call}`")))
}
