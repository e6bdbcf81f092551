//! `check`, and `new` and `explain`, which lead to it and from it.

use serde_json::Value;
use workflow_compiler::diagnostic::Code;

use crate::{Desk, assert_has};

#[test]
fn a_new_definition_is_named_after_its_file_and_checks_clean() {
    let desk = Desk::new();
    desk.expect(0, "new 'rush & <order>.xml'");
    assert_has(&desk.read("rush & <order>.xml"), "<name>RushOrder</name>");
    let outcome = desk.expect(0, "check 'rush & <order>.xml' --deny not_block_structured");
    assert_eq!(outcome.stdout, "");
    assert_eq!(outcome.stderr, "ok: 0 errors and 0 warnings in 1 file\n");
}

#[test]
fn new_never_overwrites() {
    let desk = Desk::new();
    desk.write("order.xml", "mine");
    assert_has(&desk.expect(2, "new order.xml").stderr, "`order.xml` exists");
    assert_eq!(desk.read("order.xml"), "mine");
}

#[test]
fn an_error_deep_in_a_folder_is_found() {
    let desk = Desk::new();
    desk.expect(0, "check workflows");
    desk.vary_hearing("workflows/a/b/bad.xml", "Case.urgency", "Case.urgancy");
    let outcome = desk.expect(1, "check workflows");
    assert_has(&outcome.stdout, "error[unknown_data]");
    assert_has(&outcome.stdout, "did you mean `urgency`?");
    assert_has(&outcome.stderr, "1 error and");
    assert_has(&outcome.stderr, "workflow explain unknown_data");
}

#[test]
fn json_is_one_object_a_line() {
    let desk = Desk::new();
    desk.vary_hearing("bad.xml", "Case.urgency", "Case.x&#x202e;\u{9b}");
    let outcome = desk.expect(1, "check bad.xml --format json");
    assert!(outcome.stdout.is_ascii());
    let [line] = outcome.stdout.lines().collect::<Vec<_>>()[..] else { panic!("{outcome:?}") };
    let object: Value = serde_json::from_str(line).unwrap();
    assert_eq!(object["file"], "bad.xml");
    assert_eq!(object["severity"], "error");
    assert_eq!(object["code"], "unknown_data");
    assert_has(object["message"].as_str().unwrap(), "x\u{202e}\u{9b}");
    let [line, column] = ["line", "column"].map(|key| object[key].as_u64().unwrap() as usize - 1);
    assert_has(&desk.read("bad.xml").lines().nth(line).unwrap()[column..][..10], "x&#x");
}

#[test]
fn subflows_are_found_among_the_files() {
    let desk = Desk::new();
    let report = desk.expect(1, "check workflows/tender.xml").stdout;
    assert_has(&report, "unknown_subflow");
    assert_has(&report, "--subflows PATH");
    desk.expect(0, "check workflows/tender.xml workflows/award.xml");
    desk.expect(0, "check workflows/tender.xml --subflows workflows");
}

#[test]
fn lint_levels_decide_the_status() {
    let desk = Desk::new();
    desk.vary_hearing("odd.xml", r#"data-item-rhs="5""#, r#"data-item-rhs="2""#);
    assert_has(&desk.expect(0, "check odd.xml").stdout, "warning[shadowed_transition]");
    assert_eq!(desk.expect(0, "check odd.xml -A shadowed_transition").stdout, "");
    desk.expect(1, "check odd.xml -D shadowed_transition");
}

#[test]
fn wrong_usage_and_unreadable_paths_give_status_2() {
    let desk = Desk::new();
    desk.write("empty/notes.txt", "");
    for (arguments, cause) in [
        ("check", "<PATH>"),
        ("check missing.xml", "there is no such file"),
        ("check empty", "no `.xml` file in `empty`"),
        ("check workflows -A unset_raed", "did you mean `unset_read`?"),
        ("check workflows -A dead_end", "always an error"),
        ("check workflows -A unset_read -D unset_read", "both allowed and denied"),
        ("check workflows --capacity list=0", "must be from 1"),
        ("check workflows --capacity 8", "expected `string=BYTES`"),
        ("graph workflows", "it is a folder"),
        ("explain unset_raed", "unset_read"),
    ] {
        let outcome = desk.expect(2, arguments);
        assert_has(&(outcome.stdout + &outcome.stderr), cause);
    }
}

#[test]
fn every_code_is_listed_and_has_its_own_page() {
    let desk = Desk::new();
    let list = desk.expect(0, "explain").stdout;
    for code in Code::ALL {
        assert_has(&list, code.name());
        let page = desk.expect(0, &format!("explain {code}")).stdout;
        assert_has(&page, &format!("[{code}]"));
        assert!(!page.contains("\n## "));
    }
}
