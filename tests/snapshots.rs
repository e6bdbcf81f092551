//! Snapshots: their stored form, the edits that they survive, and what is refused.
//!
//! The files in `golden/` stand for what users have stored. They are never regenerated.

use workflow_runtime::{Notification, Refusal, Task, Time, restore};

macro_rules! version {
    ($name:ident, $path:literal $(, $($options:tt)*)?) => {
        mod $name {
            workflow_runtime::include_workflow!($path, serde $(, $($options)*)?);
        }
    };
}
version!(original, "workflows/reviewers.xml");
version!(inline, "workflows/reviewers.xml", capacity(string = 8, list = 1));
version!(cramped, "workflows/reviewers.xml", capacity(string = 4, list = 1));
version!(edited, "tests/definitions/reviewers_edited.xml");
version!(timed, "tests/definitions/reviewers_timed.xml");
version!(gate, "tests/definitions/gate.xml");
version!(edited_gate, "tests/definitions/gate_edited.xml");
version!(nag, "tests/definitions/nag.xml");
version!(edited_nag, "tests/definitions/nag_edited.xml");
version!(other, "workflows/turnstile.xml");

const JSON: &str = include_str!("golden/reviewers.json");
const POSTCARD: &[u8] = include_bytes!("golden/reviewers.postcard");

#[derive(Default)]
struct Journal(Vec<String>);

macro_rules! host {
    ($version:ident $($more:tt)*) => {
        impl $version::Host for Journal {
            type Error = !;

            fn create_task(&mut self, task: Task<'_>) -> Result<i64, !> {
                Ok(if task.activity.id() == "first-review" { 1 } else { 2 })
            }

            fn close_task(&mut self, task: i64) -> Result<(), !> {
                self.note(format!("close {task}"))
            }

            fn publish(&mut self, title: &str) -> Result<(), !> {
                self.note(format!("publish {title}"))
            }

            fn decline(&mut self, title: &str) -> Result<(), !> {
                self.note(format!("decline {title}"))
            }

            $($more)*
        }
    };
}
host!(original);
host!(edited fn index(&mut self) -> Result<(), !> { self.note("index".into()) });

impl Journal {
    fn note(&mut self, line: String) -> Result<(), !> {
        self.0.push(line);
        Ok(())
    }
}

/// An instance in which only the second reviewer still has to answer.
fn half_way() -> original::Instance {
    let input = original::Input {
        paper_title: "On Joins".into(),
        paper_first: "north".into(),
        paper_second: "south".into(),
    };
    let (mut paper, journal) = (original::Instance::new(input), &mut Journal::default());
    paper.run(journal).unwrap();
    paper.raise(original::Event::ReviewApproved { key: "north".into() }, journal).unwrap();
    paper
}

macro_rules! refusal {
    ($version:ident, $json:expr) => {
        restore::<$version::Instance, _>(&mut serde_json::Deserializer::from_str($json))
            .unwrap_err()
            .refusal
    };
}

#[test]
fn the_stored_forms_load_and_are_still_written() {
    assert_eq!(serde_json::from_str::<original::Instance>(JSON).unwrap(), half_way());
    assert_eq!(postcard::from_bytes::<original::Instance>(POSTCARD).unwrap(), half_way());
    assert_eq!(serde_json::to_string_pretty(&half_way()).unwrap(), JSON.trim_end());
    let inline: inline::Instance = postcard::from_bytes(POSTCARD).unwrap();
    assert_eq!(postcard::to_slice(&inline, &mut [0; 512]).unwrap(), POSTCARD);
}

#[test]
fn the_order_of_json_keys_does_not_matter() {
    let sorted: serde_json::Value = serde_json::from_str(JSON).unwrap();
    assert_eq!(serde_json::from_value::<original::Instance>(sorted).unwrap(), half_way());
}

#[test]
fn a_snapshot_goes_on_in_an_edited_definition() {
    for mut paper in [
        serde_json::from_str::<edited::Instance>(JSON).unwrap(),
        postcard::from_bytes(POSTCARD).unwrap(),
    ] {
        let mut journal = Journal::default();
        paper.raise(edited::Event::ReviewApproved { key: "south".into() }, &mut journal).unwrap();
        assert_eq!(journal.0, ["close 2", "publish On Joins", "index"]);
        assert_eq!((paper.paper_rounds(), paper.is_complete()), (1, true));
    }
}

#[test]
fn a_snapshot_that_does_not_fit_is_refused_with_the_reason() {
    assert_eq!(refusal!(other, JSON), Some(Refusal::OtherWorkflow));
    assert_eq!(refusal!(timed, JSON), Some(Refusal::Missing("second-review:deadline")));
    assert_eq!(refusal!(cramped, JSON), Some(Refusal::Mismatch("Paper.title")));
    let changed = |from, to| refusal!(original, &JSON.replace(from, to));
    assert_eq!(changed("\"format\": 1", "\"format\": 2"), Some(Refusal::Format(2)));
    assert_eq!(changed("On Joins", "On Coins"), Some(Refusal::Damaged));
    assert_eq!(changed("Paper.title", "Paper.name"), Some(Refusal::UnknownField));
    assert_eq!(changed("\"second-review:\"", "\"third-review:\""), Some(Refusal::UnknownState));
    assert_eq!(changed("\"start:forked\",", ""), Some(Refusal::Nesting));

    let error = restore::<other::Instance, _>(&mut postcard::Deserializer::from_bytes(POSTCARD))
        .unwrap_err();
    assert_eq!(error.to_string(), "the snapshot belongs to another workflow");
}

#[test]
fn no_flipped_bit_and_no_truncation_is_misread() {
    let expected = half_way();
    for position in 0..POSTCARD.len() {
        assert!(postcard::from_bytes::<original::Instance>(&POSTCARD[..position]).is_err());
        for bit in 0..8 {
            let mut bytes = POSTCARD.to_vec();
            bytes[position] ^= 1 << bit;
            assert!(
                postcard::from_bytes::<original::Instance>(&bytes).is_err(),
                "byte {position}, bit {bit}"
            );
        }
    }
    for position in 0..JSON.len() {
        let mut bytes = JSON.as_bytes().to_vec();
        bytes[position] ^= 1;
        assert!(
            serde_json::from_slice::<original::Instance>(&bytes)
                .ok()
                .is_none_or(|paper| paper == expected)
        );
    }
}

#[test]
fn an_event_is_stored_under_its_class_and_type() {
    let event = original::Event::ReviewApproved { key: "north".into() };
    assert_eq!(serde_json::to_string(&event).unwrap(), r#"{"REVIEW.APPROVED":{"key":"north"}}"#);
}

impl gate::Host for Journal {
    type Error = !;
}

impl edited_gate::Host for Journal {
    type Error = !;
}

fn moved_gate(events: &[gate::Event]) -> edited_gate::Instance {
    let (mut gate, journal) = (gate::Instance::new(gate::Input {}), &mut Journal::default());
    gate.run(journal).unwrap();
    events.iter().for_each(|&event| gate.raise(event, journal).unwrap());
    serde_json::from_value(serde_json::to_value(gate).unwrap()).unwrap()
}

#[test]
fn reordered_events_of_a_wait_stay_ticked_off() {
    let mut awaited = Vec::new();
    let gate = moved_gate(&[gate::Event::GoPaid, gate::Event::GoSeen { key: 1 }]);
    gate.for_each_awaited(|event| awaited.push(event.to_string()));
    assert_eq!(awaited, ["GO.SEEN(2)", "GO.PAID_LATE", "GO.STOP"]);
}

#[test]
fn a_branch_that_was_added_to_an_open_block_takes_no_event() {
    let result = moved_gate(&[]).raise(edited_gate::Event::GoLeave, &mut Journal::default());
    assert_eq!(result, Err(workflow_runtime::Error::NotAwaited));
}

/// A clock in seconds, and the reminders that were sent.
struct Mail(u64, Vec<String>);

macro_rules! mail {
    ($($version:ident)*) => {$(
        impl $version::Host for Mail {
            type Error = !;

            fn now(&mut self) -> Time {
                Time::from_millis(self.0 * 1000)
            }

            fn notify(&mut self, notification: Notification<'_>) -> Result<(), !> {
                self.1.push(notification.subject.to_string());
                Ok(())
            }
        }
    )*};
}
mail!(nag edited_nag);

#[test]
fn reminders_without_ids_keep_their_times_when_they_are_reordered() {
    let mut before = nag::Instance::new(nag::Input {});
    before.run(&mut Mail(0, Vec::new())).unwrap();
    let json = serde_json::to_string(&before).unwrap();

    let mut mail = Mail(10, Vec::new());
    serde_json::from_str::<edited_nag::Instance>(&json).unwrap().run(&mut mail).unwrap();
    assert_eq!(mail.1, ["early"]);
}
