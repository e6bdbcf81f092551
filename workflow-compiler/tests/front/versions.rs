//! An event has one variant for its name, also across the versions of a process.

use workflow_compiler::diagnostic::Code;
use workflow_compiler::model::Work;
use workflow_compiler::{Checked, Grouping, Source, check};

use crate::support::{EVERYTHING, check_one, codes, edit, options, program};

const AWARD: &str = include_str!("../../../workflows/award.xml");

fn with_second_version(old: &str, new: &str) -> Checked {
    let second = edit(AWARD, "<workflow-process>", r#"<workflow-process process-version="2">"#);
    let files = [Source::memory("1.xml", AWARD), Source::memory("2.xml", edit(&second, old, new))];
    check(files, Grouping::Shared, &options())
}

#[test]
fn versions_share_the_event_of_a_decision_and_keep_their_texts() {
    let program = program(with_second_version("Withdraw the tender", "Call it off"));
    let names: Vec<_> = program.events.values().map(|event| event.name()).collect();
    assert_eq!(names, ["DECISION.Award.ruling"]);

    let activities = program.workflows.values().flat_map(|workflow| workflow.activities.values());
    let texts = activities.filter_map(|activity| match &activity.work {
        Work::Wait(wait) => wait.task.as_ref()?.answer.as_ref()?.choices()[1].text.preferred(),
        _ => None,
    });
    assert_eq!(Vec::from_iter(texts), ["Withdraw the tender", "Call it off"]);
}

#[test]
fn versions_with_other_answers_cannot_share_it() {
    for (old, new) in [
        (r#"name="withdraw""#, r#"name="cancel""#),
        (r#"selection="false""#, r#"selection="true""#),
    ] {
        assert_eq!(codes(&with_second_version(old, new)), [Code::ConflictingEvent]);
    }
}

#[test]
fn two_events_cannot_have_one_name() {
    let text =
        edit(EVERYTHING, r#"class="CASE" event-type="DROPPED""#, r#"class="A.B" event-type="C""#);
    let renamed = |class, kind| {
        let event = format!(r#"class="{class}" event-type="{kind}""#);
        codes(&check_one(edit(&text, r#"class="SITE" event-type="SEEN""#, &event)))
    };
    assert_eq!(renamed("A", "B.C"), [Code::ConflictingEvent]);
    assert_eq!(renamed("A", "B.D"), []);

    let wait = r#"<interrupts><interrupt to-activity-idref="end">
        <event event-class="DECISION" event-type="Award.ruling"/>
    </interrupt></interrupts><activities>"#;
    assert_eq!(codes(&check_one(edit(AWARD, "<activities>", wait))), [Code::ConflictingEvent]);
}
