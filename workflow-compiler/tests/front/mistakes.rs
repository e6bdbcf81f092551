//! One mistake gives one diagnostic, on its line. Each case has a near miss that gives none.

use std::fmt::Write;

use workflow_compiler::diagnostic::{Code, Level, Style};
use workflow_compiler::{Capacity, Options};

use crate::support::{EVERYTHING, check_one, check_with, codes, edit, options, program};

/// Each case is a code, a part of `everything.xml`, a wrong replacement and a right one.
const CASES: &str = include_str!("fixtures/mistakes.txt");

#[test]
fn each_mistake_gives_one_diagnostic_and_its_near_miss_none() {
    let (mut messages, mut failures) = (String::new(), String::new());
    for case in CASES.split("\n\n") {
        let [code, old, wrong, right] = case.lines().collect::<Vec<_>>()[..] else {
            panic!("{case}")
        };
        let [old, wrong, right] = [old, wrong, right].map(|line| line[1..].trim());
        // A mistake that lies between two lines is shown on the other one.
        let (code, is_elsewhere) =
            code.strip_suffix(" elsewhere").map_or((code, false), |it| (it, true));
        let line = EVERYTHING.split(old).next().unwrap().matches('\n').count() + 1;

        let checked = check_one(edit(EVERYTHING, old, wrong));
        let text = checked.render(Style::Plain);
        match &checked.diagnostics[..] {
            [only]
                if only.code.name() == code
                    && (checked.sources.location(only.span).line != line) == is_elsewhere =>
            {
                assert_eq!(checked.units.is_empty(), only.level == Level::Error);
            }
            _ => writeln!(failures, "{case}\nwrong, on line {line}:\n{text}").unwrap(),
        }
        messages += &text;

        let checked = check_one(edit(EVERYTHING, old, right));
        if !checked.diagnostics.is_empty() || checked.units.is_empty() {
            writeln!(failures, "{case}\nright:\n{}", checked.render(Style::Plain)).unwrap();
        }
    }
    assert!(failures.is_empty(), "{failures}");
    insta::assert_snapshot!("messages", messages);
}

#[test]
fn independent_mistakes_come_together() {
    let text = edit(EVERYTHING, "<type>FLOAT", "<type>FLAOT");
    let text = edit(
        &text,
        "<task-priority><priority>TP1</priority>",
        "<task-priority><priorty>TP1</priorty>",
    );
    let text = edit(&text, r#"to-activity-idref="again""#, r#"to-activity-idref="agian""#);
    let text = edit(&text, r#"rhs="Case.late""#, r#"rhs="Case.lat""#);
    let expected =
        [Code::InvalidValue, Code::UnknownElement, Code::UnknownData, Code::UnknownActivity];
    assert_eq!(codes(&check_one(text)), expected);
}

#[test]
fn a_misspelt_declaration_is_reported_once_with_its_uses() {
    let cases = [
        ("<wdo-name>Case<", "<wdo-name>Caes<", Code::UnknownData),
        (r#" id="again""#, r#" id="agian""#, Code::UnknownActivity),
    ];
    for (old, wrong, code) in cases {
        let checked = check_one(edit(EVERYTHING, old, wrong));
        assert_eq!(codes(&checked), [code], "{}", checked.render(Style::Plain));
        assert!(checked.render(Style::Plain).contains("also used here"));
    }
}

#[test]
fn a_wrong_source_is_not_blamed_for_what_its_condition_reads() {
    let charger = std::fs::read_to_string("../workflows/charger.xml").unwrap();
    let source = |id| format!(r#"id="silent" from-activity-idref="{id}""#);
    let text = edit(&charger, &source("measure"), &source("enable"));
    assert_eq!(codes(&check_one(text)), [Code::InvalidSplit]);
}

#[test]
fn one_slip_in_an_export_is_one_error() {
    let export = std::fs::read_to_string("../workflows/PermitReview_v2.xml").unwrap();
    let key = r#"<event-match-attribute wdo-name="Sites" name="siteID"/>"#;
    let nested = format!(
        "<event-match-attribute>{}</event-match-attribute>",
        key.replace("event-match", "wdo")
    );
    let cases = [
        // This transition is the one that a stale idref stands for.
        (
            r#"id="2" from-activity-idref="1""#,
            r#"id="2" from-activity-idref="01""#,
            Code::UnknownActivity,
        ),
        (r#"is-list-wdo="true""#, "", Code::ListMismatch),
        (key, &nested, Code::UnknownElement),
    ];
    for (old, wrong, code) in cases {
        let mut found = codes(&check_one(edit(&export, old, wrong)));
        found.retain(|&code| code != Code::StaleIdref);
        assert_eq!(found, [code]);
    }
}

#[test]
fn a_stale_idref_is_an_error_unless_the_file_is_released() {
    let text = edit(EVERYTHING, r#"idref="to-list""#, r#"idref="77""#);
    let text = edit(&text, r#"released="true""#, "");
    assert_eq!(codes(&check_one(text)), [Code::UnknownTransition]);
}

#[test]
fn lint_levels_apply() {
    let with = |code, level| {
        let mut options = options();
        options.levels.insert(code, level);
        options
    };
    let unknown = edit(EVERYTHING, "<wdos>", "<wdos><layout><join/></layout>");
    program(check_with(unknown, &with(Code::UnknownElement, Level::Allow)));

    let stale = edit(EVERYTHING, r#"idref="to-list""#, r#"idref="77""#);
    let denied = check_with(stale, &with(Code::StaleIdref, Level::Error));
    assert!(denied.has_errors() && denied.units.is_empty());

    let wrong = edit(EVERYTHING, "<type>FLOAT", "<type>FLAOT");
    assert!(check_with(wrong, &with(Code::InvalidValue, Level::Allow)).has_errors());
}

#[test]
fn known_strings_must_fit_the_capacity() {
    let too_long = |string| {
        let options = Options { capacity: Some(Capacity { string, list: 1 }), ..options() };
        let checked = check_with(EVERYTHING, &options);
        assert!(codes(&checked).iter().all(|&code| code == Code::CapacityExceeded));
        let quoted =
            checked.diagnostics.iter().map(|it| it.message.split('`').nth(1).unwrap().to_owned());
        quoted.collect::<Vec<_>>()
    };
    assert_eq!(too_long(2), ["NEW", "SYSTEM", "FEE.PAID", "SITE.SEEN"]);
    assert_eq!(too_long(8), ["SITE.SEEN"]);
    assert_eq!(too_long(9), [""; 0]);
}
