//! Several files: how children are found, and how often their problems are reported.

use workflow_compiler::diagnostic::Code;
use workflow_compiler::{Checked, Grouping, Layout, Source, check};

use crate::support::{chain, codes, edit, options, parent, program};

fn child(path: &str, attributes: &str) -> Source {
    let root = format!("<workflow-process {attributes}><documentation>{path}</documentation>");
    Source::memory(path, edit(&chain("Child", &[]), "<workflow-process>", &root)).subflow()
}

fn with_children(children: impl IntoIterator<Item = Source>) -> Checked {
    let parent = Source::memory("a/parent.xml", parent("Parent", &["Child"]));
    check([parent].into_iter().chain(children), Grouping::Separate, &options())
}

fn chosen(children: [Source; 2]) -> String {
    let program = program(with_children(children));
    let metadata = &program.workflows.values().next().unwrap().metadata;
    metadata.iter().find(|(label, _)| *label == "Documentation").unwrap().1.clone()
}

#[test]
fn a_child_is_released_then_near_then_new() {
    let (first, second) = ("process-version='1'", "process-version='2'");
    let draft = "process-version='2' released='false'";
    assert_eq!(chosen([child("b/2.xml", second), child("a/1.xml", first)]), "a/1.xml");
    assert_eq!(chosen([child("b/1.xml", first), child("c/2.xml", second)]), "c/2.xml");
    assert_eq!(chosen([child("a/2.xml", draft), child("a/1.xml", first)]), "a/1.xml");
}

#[test]
fn equally_good_children_must_be_the_same() {
    assert_eq!(
        codes(&with_children([child("b/x.xml", ""), child("c/x.xml", "")])),
        [Code::AmbiguousSubflow]
    );
    program(with_children(
        ["b/x.xml", "c/x.xml"].map(|path| Source::memory(path, chain("Child", &[]))),
    ));
}

#[test]
fn a_broken_child_is_reported_once_and_spoils_only_its_parents() {
    for broken in [
        edit(&chain("Child", &[]), "idref='1'", "idref='2'"),
        edit(&chain("Child", &[]), "</name>", ""),
    ] {
        let texts =
            [broken, parent("A", &["Child", "Child"]), parent("B", &["Child"]), chain("C", &[])];
        let checked =
            check(texts.map(|text| Source::memory("x.xml", text)), Grouping::Separate, &options());
        assert_eq!(checked.diagnostics.len(), 1);
        let names: Vec<_> = checked.units.iter().map(|unit| &unit.root().unwrap().1.name).collect();
        assert_eq!(names, ["C"]);
    }
}

#[test]
fn a_cycle_is_reported_once() {
    let texts = [parent("A", &["B"]), parent("B", &["C"]), parent("C", &["A"])];
    for grouping in [Grouping::Separate, Grouping::Shared] {
        let checked =
            check(texts.clone().map(|text| Source::memory("x.xml", text)), grouping, &options());
        assert_eq!(codes(&checked), [Code::RecursiveSubflow]);
        assert!(checked.units.is_empty());
    }
}

#[test]
fn shared_definitions_are_one_program_with_children_first() {
    let texts = [parent("A", &["Child"]), parent("B", &["A", "Child"]), chain("Child", &[])];
    let checked =
        check(texts.map(|text| Source::memory("x.xml", text)), Grouping::Shared, &options());
    let [unit] = &checked.units[..] else { panic!() };
    assert_eq!(unit.layout, Layout::Shared);
    let names: Vec<_> = unit.program.workflows.values().map(|workflow| &workflow.name).collect();
    assert_eq!(names, ["Child", "A", "B"]);
}

#[test]
fn a_file_that_is_given_twice_is_read_once() {
    let files = [
        Source::file("../workflows/hearing.xml").subflow(),
        Source::file("../workflows/./hearing.xml"),
    ];
    let checked = check(files, Grouping::Separate, &options());
    assert_eq!((checked.sources.files().count(), checked.units.len()), (1, 1));
}
