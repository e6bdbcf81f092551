//! The limits on a definition's size, from both sides.

use workflow_compiler::diagnostic::{Code, Style};
use workflow_compiler::{Concurrency, Grouping, Options, Source, check};

use crate::support::{EVERYTHING, chain, check_one, codes, edit, options, parent, program};

fn routes(count: usize) -> String {
    chain("Long", &(1..=count).map(|id| format!("<route-activity id='{id}'/>")).collect::<Vec<_>>())
}

#[test]
fn file_size() {
    let padded = |size: usize| EVERYTHING.to_owned() + &" ".repeat(size - EVERYTHING.len());
    program(check_one(padded(32 << 20)));
    assert_eq!(codes(&check_one(padded((32 << 20) + 1))), [Code::LimitExceeded]);
}

#[test]
fn activities() {
    let program = program(check_one(routes(49_998)));
    assert_eq!(program.workflows.values().next().unwrap().activities.len(), 50_000);
    assert_eq!(codes(&check_one(routes(49_999))), [Code::LimitExceeded]);
}

#[test]
fn only_real_activities_count_in_a_large_file() {
    let decoys = "<!-- > <a/> --><?pi > <a/> ?><route-activity category='/> >' id='1'>\
                  <name><![CDATA[> </name></route-activity><a/>]]></name></route-activity >";
    let with_decoys = |count| {
        let text = edit(&routes(count), "<route-activity id='1'/>", decoys);
        check_one(format!("<!DOCTYPE workflow-process SYSTEM '>'>{text}") + &" ".repeat(8 << 20))
    };
    program(with_decoys(49_998));
    assert_eq!(codes(&with_decoys(49_999)), [Code::LimitExceeded]);
}

#[test]
fn elements() {
    let nested = |depth| check_one("<a>".repeat(depth) + &"</a>".repeat(depth));
    assert_eq!(codes(&nested(64)), [Code::NotAWorkflow]);
    assert_eq!(codes(&nested(65)), [Code::LimitExceeded]);
    assert_eq!(codes(&nested(1_000_000)), [Code::LimitExceeded]);
}

#[test]
fn brackets() {
    let nested = |depth: u32| {
        check_one(EVERYTHING.replace(r#"-brackets="1""#, &format!("-brackets='{depth}'")))
    };
    program(nested(64));
    assert_eq!(codes(&nested(65)), [Code::LimitExceeded]);
    assert_eq!(codes(&nested(u32::MAX)), [Code::LimitExceeded]);
}

#[test]
fn structs() {
    let nested = |depth| check_one(edit(EVERYTHING, "rebate:percent", &vec!["a"; depth].join(":")));
    program(nested(64));
    assert_eq!(codes(&nested(65)), [Code::LimitExceeded]);
}

fn nested_subflows(depth: usize, options: &Options) -> Vec<Code> {
    let level =
        |n| Source::memory(format!("{n}.xml"), parent(&format!("P{n}"), &[&format!("P{}", n + 1)]));
    let last = Source::memory("last.xml", chain(&format!("P{depth}"), &[]));
    let children = (1..depth).map(level).chain([last]).map(Source::subflow);
    codes(&check(children.chain([level(0)]), Grouping::Separate, options))
}

#[test]
fn subflows() {
    assert_eq!(nested_subflows(64, &options()), []);
    assert_eq!(nested_subflows(65, &options()), [Code::LimitExceeded]);
    assert_eq!(nested_subflows(5_000, &options()), [Code::LimitExceeded]);
}

#[test]
fn nesting_with_async() {
    let options = Options { concurrency: Concurrency::Async, ..options() };
    assert_eq!(nested_subflows(6, &options), []);
    assert_eq!(nested_subflows(7, &options), [Code::LimitExceeded]);
}

#[test]
fn a_flood_of_errors_is_cut_short() {
    let checked = check_one(routes(5_000).replace("to-activity-idref='", "to-activity-idref='x"));
    assert_eq!(codes(&checked), [Code::UnknownActivity; 100]);
    assert!(checked.render(Style::Plain).contains("only 100 errors"));
}
