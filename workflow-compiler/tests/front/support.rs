//! What the tests have in common.

use workflow_compiler::diagnostic::{Code, Level, Style};
use workflow_compiler::model::Program;
use workflow_compiler::{Checked, Grouping, Options, Source, check};

pub const EVERYTHING: &str = include_str!("fixtures/everything.xml");
pub const SURVEY: &str = include_str!("fixtures/survey.xml");

/// The default options, but without the lints of the analyses, which have their own tests.
pub fn options() -> Options {
    use Code::{MissingParameter, MixedConjunctions, StaleIdref, UnknownAttribute, UnknownElement};

    let own = [MissingParameter, MixedConjunctions, StaleIdref, UnknownAttribute, UnknownElement];
    let others = Code::ALL.iter().filter(|code| code.is_lint() && !own.contains(code));
    Options { levels: others.map(|&code| (code, Level::Allow)).collect(), ..Options::default() }
}

/// Checks a definition that may have `Survey` as a child.
pub fn check_with(definition: impl Into<Vec<u8>>, options: &Options) -> Checked {
    let files =
        [Source::memory("main.xml", definition), Source::memory("survey.xml", SURVEY).subflow()];
    check(files, Grouping::Separate, options)
}

pub fn check_one(definition: impl Into<Vec<u8>>) -> Checked {
    check_with(definition, &options())
}

/// `text` with the one occurrence of `old` replaced.
#[track_caller]
pub fn edit(text: &str, old: &str, new: &str) -> String {
    assert_eq!(text.matches(old).count(), 1, "`{old}` must occur once");
    text.replace(old, new)
}

pub fn codes(checked: &Checked) -> Vec<Code> {
    checked.diagnostics.iter().map(|diagnostic| diagnostic.code).collect()
}

/// The program of a definition that has no diagnostics.
#[track_caller]
pub fn program(mut checked: Checked) -> Program {
    assert!(checked.diagnostics.is_empty(), "{}", checked.render(Style::Plain));
    checked.units.remove(0).program
}

/// A definition that runs these activities in a row. Their ids must be 1, 2 and so on.
pub fn chain(name: &str, activities: &[String]) -> String {
    let end = activities.len() + 1;
    let transition = |to| {
        format!(
            "<transition id='{to}' from-activity-idref='{}' to-activity-idref='{to}'/>\n",
            to - 1
        )
    };
    format!(
        "<workflow-process><name>{name}</name>\n<activities><start-process-activity id='0'/>\n{}\n\
         <end-process-activity id='{end}'/></activities>\n<transitions>{}</transitions></workflow-process>",
        activities.join("\n"),
        (1..=end).map(transition).collect::<String>(),
    )
}

/// A definition that runs these synchronous children in a row.
pub fn parent(name: &str, children: &[&str]) -> String {
    let subflow = |(child, id)| {
        format!(
            "<subflow-activity id='{id}'><subflow workflow-process='{child}' synchronous='true'/></subflow-activity>"
        )
    };
    chain(name, &children.iter().zip(1_usize..).map(subflow).collect::<Vec<_>>())
}
