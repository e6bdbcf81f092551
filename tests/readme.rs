//! The README shows the definition that its Rust compiles, and an error as it really reads.

use workflow_compiler::diagnostic::Style;
use workflow_compiler::{Grouping, Options, Source, check};

const README: &str = include_str!("../README.md");
const REFUND: &str = include_str!("../workflows/refund.xml");

#[test]
fn the_definition_is_the_file() {
    assert!(README.contains(&format!("```xml\n{REFUND}```")));
}

#[test]
fn the_error_is_real() {
    let misspelt = REFUND.replace(r#"to-activity-idref="review""#, r#"to-activity-idref="reveiw""#);
    let checked = check(
        [Source::memory("workflows/refund.xml", misspelt)],
        Grouping::Separate,
        &Options::default(),
    );
    let error = checked.render(Style::Plain);
    assert!(README.contains(&format!("```text\n{}\n```", error.trim_end())), "{error}");
}
