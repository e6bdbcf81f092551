//! Finds children by name among the definitions that were read.

use std::collections::{BTreeMap, BTreeSet};

use crate::definition::{Definition, Text, Work};
use crate::diagnostic::{Code, Diagnostic, FileId, Report};
use crate::limits;
use crate::source::Sources;
use crate::table::Table;

type Member<'a> = (FileId, &'a Definition<'a>);

/// The definitions, by name.
pub(crate) struct Catalog<'a> {
    sources: &'a Sources,
    definitions: &'a Table<FileId, Option<Definition<'a>>>,
    by_name: BTreeMap<&'a str, Vec<Member<'a>>>,
}

impl<'a> Catalog<'a> {
    pub(crate) fn new(
        sources: &'a Sources,
        definitions: &'a Table<FileId, Option<Definition<'a>>>,
    ) -> Self {
        let mut by_name = BTreeMap::<_, Vec<_>>::new();
        for (file, definition) in definitions.iter() {
            if let Some(definition) = definition {
                by_name.entry(definition.name.value).or_default().push((file, definition));
            }
        }
        Self { sources, definitions, by_name }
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
        let (mut members, mut seen) = (Vec::new(), BTreeSet::new());
        // The levels of subflows below each member.
        let mut heights = BTreeMap::<FileId, usize>::new();
        for &root in roots {
            let Some(definition) = self.definitions[root].as_ref().filter(|_| seen.insert(root))
            else {
                continue;
            };
            let mut path = vec![(root, definition, synchronous_children(definition).peekable(), 0)];
            while let Some((file, definition, children, height)) = path.last_mut() {
                let Some(&name) = children.peek() else {
                    heights.insert(*file, *height);
                    members.push((*file, *definition));
                    path.pop();
                    continue;
                };
                if let Some((file, child)) = self.child(name, report) {
                    if seen.insert(file) {
                        path.push((file, child, synchronous_children(child).peekable(), 0));
                        continue;
                    }
                    match heights.get(&file) {
                        Some(&limits::NESTING) => report.push(too_deep(name)),
                        Some(_) => {}
                        None => report.push(recursion(name, definition, child)),
                    }
                    *height = heights.get(&file).map_or(0, |below| below + 1).max(*height);
                }
                children.next();
            }
        }
        members
    }
}

fn synchronous_children<'a>(definition: &'a Definition<'a>) -> impl Iterator<Item = Text<'a>> {
    definition.activities.iter().filter_map(|activity| match &activity.work {
        Work::Subflow(subflow) if subflow.is_synchronous => Some(subflow.child),
        _ => None,
    })
}

fn too_deep(name: Text<'_>) -> Diagnostic {
    let message = format!("synchronous subflows nest more than {} deep", limits::NESTING);
    Diagnostic::new(Code::LimitExceeded, name.span, message)
}

fn recursion(name: Text<'_>, parent: &Definition<'_>, child: &Definition<'_>) -> Diagnostic {
    let message = if std::ptr::eq(parent, child) {
        format!("`{name}` runs itself as a synchronous subflow")
    } else {
        format!("`{}` runs `{name}`, which in turn runs `{0}`", parent.name)
    };
    Diagnostic::new(Code::RecursiveSubflow, name.span, message)
        .label(child.name.span, "the cycle starts here")
        .note("a synchronous child is stored inside its parent, so this would have no finite size")
        .help("start the child asynchronously, or use a loop")
}
