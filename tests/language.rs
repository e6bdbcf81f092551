//! The parts of the language that the examples do not run, with the values that reach the host.

use claim::{Event, FlagsAnswer, Input, Instance, PartsItem};
use workflow_runtime::{
    AnswerForm, Cause, DateTime, Error, Notification, Observation, Status, Task, Time, Work,
};

mod claim {
    workflow_runtime::include_workflow!(
        "tests/definitions/claim.xml",
        subflows("workflows/hearing.xml")
    );
}

#[derive(Default)]
struct Office {
    seconds: u64,
    tasks: i64,
    log: Vec<String>,
    /// The next call whose line starts so fails.
    failing: Option<&'static str>,
    is_transient: bool,
}

impl Office {
    fn note<T>(&mut self, line: String, result: T) -> Result<T, &'static str> {
        if self.failing.take_if(|start| line.starts_with(*start)).is_some() {
            return Err("down");
        }
        self.log.push(line);
        Ok(result)
    }

    fn take(&mut self) -> Vec<String> {
        std::mem::take(&mut self.log)
    }
}

impl claim::Host for Office {
    type Error = &'static str;

    fn create_task(&mut self, task: Task<'_>) -> Result<i64, Self::Error> {
        let Task { subject, priority, allows_deadline_override, administration_sid, .. } = task;
        self.log.push(format!(
            "task {subject} {priority:?} {allows_deadline_override} {administration_sid:?}"
        ));
        for link in task.actions.iter() {
            let parameters: Vec<_> =
                link.parameters().map(|(name, value)| format!("{name}={value}")).collect();
            let flags = (link.is_principal, link.opens_modal);
            self.log.push(format!(
                "link {:?} {} {flags:?} {}",
                link.page,
                link.caption,
                parameters.join("&")
            ));
        }
        self.log.extend(task.question.map(|question| match question.answers {
            AnswerForm::Many(choices) => {
                format!("{} {} / {}", question.text, choices[0].text, choices[1].text)
            }
            form => format!("{} {form:?}", question.text),
        }));
        task.reserved_id.map_or_else(|| self.reserve_task_id(), Ok)
    }

    fn reserve_task_id(&mut self) -> Result<i64, Self::Error> {
        self.tasks += 1;
        Ok(self.tasks)
    }

    fn allocate_by_routing(
        &mut self,
        work: Work<'_>,
        inputs: claim::RoutingInput,
    ) -> Result<bool, Self::Error> {
        self.note(format!("rule {work:?} {inputs:?}"), false)
    }

    fn allocate_by_board_routing(
        &mut self,
        work: Work<'_>,
        inputs: claim::BoardRoutingInput<'_>,
    ) -> Result<bool, Self::Error> {
        self.note(format!("express rule {work:?} {inputs:?}"), true)
    }

    fn pick(&mut self, work: Work<'_>, claim: i64) -> Result<bool, Self::Error> {
        let Work::Notification(notification) = work else {
            return Err("no task has this strategy");
        };
        self.note(format!("function {claim} {}", notification.subject), true)
    }

    fn assign_task(&mut self, task: i64, target: &str) -> Result<bool, Self::Error> {
        self.note(format!("assign {task} {target}"), true)
    }

    fn close_task(&mut self, task: i64) -> Result<(), Self::Error> {
        self.note(format!("close {task}"), ())
    }

    fn notify(&mut self, it: Notification<'_>) -> Result<(), Self::Error> {
        self.note(format!("notify {} {:?} {:?}", it.subject, it.target, it.delivery_mechanism), ())
    }

    fn pay(&mut self, parts: claim::PartList) -> Result<claim::PayResult, Self::Error> {
        let numbers: Vec<i64> = parts.dtls.iter().map(|part| part.number).collect();
        self.note(
            format!("pay {numbers:?}"),
            claim::PayResult { receipt: claim::PayReceipt { ok: true } },
        )
    }

    fn start_hearing(&mut self, input: claim::HearingInput) -> Result<(), Self::Error> {
        self.note(format!("start {input:?}"), ())
    }

    fn now(&mut self) -> Time {
        Time::from_millis(self.seconds * 1000)
    }

    fn observe(&mut self, observation: Observation<'_, Self::Error>) {
        if let Observation::Recovered(..) = observation {
            self.log.push(observation.to_string());
        }
    }

    fn is_transient(&self, _: &Self::Error) -> bool {
        self.is_transient
    }
}

const NOON: DateTime = DateTime::constant(2031, 7, 4, 12, 0, 0, 0);

fn started() -> (Instance, Office) {
    let parts = [4, 5].map(|number| PartsItem { number }).into();
    let (mut claim, mut office) = (
        Instance::new(Input { claim_id: 7, claim_owner: "east".into(), parts }),
        Office::default(),
    );
    claim.run(&mut office).unwrap();
    (claim, office)
}

fn checked(key: i64) -> Event {
    Event::ClaimChecked { key, output_data: 42, raised_by: "west".into(), time_raised: NOON }
}

fn at_the_flags() -> (Instance, Office) {
    let (mut claim, mut office) = started();
    office.take();
    claim.raise(checked(7), &mut office).unwrap();
    (claim, office)
}

const NO_FLAGS: Event =
    Event::FlagsDecided { key: 2, answer: FlagsAnswer { urgent: false, costly: false } };

#[test]
fn a_task_has_its_details_and_falls_back_to_the_failure_allocation() {
    let expected = [
        r#"task Claim 7 over 19.95, grade B, rate 0.5 Some("TP2") true Some("CLAIMS")"#,
        r#"link Some("Part_view") Part 4 (true, true) part=4&claim=7"#,
        r#"link Some("Part_view") Part 5 (true, true) part=5&claim=7"#,
        "rule Task(1) RoutingInput { facts_claim: 7 }",
        "assign 1 FALLBACK",
    ];
    assert_eq!(started().1.log, expected);
}

#[test]
fn reminders_and_the_deadline_fire_once_in_order() {
    let (mut claim, mut office) = started();
    office.take();
    assert_eq!(claim.next_deadline(), Some(Time::from_millis(30_000)));
    office.seconds = 600;
    claim.run(&mut office).unwrap();
    claim.run(&mut office).unwrap();
    assert_eq!(
        office.take(),
        [r#"notify Half a minute left Some("DESK") Some("DM1")"#, "function 7 Hurry"]
    );
    assert_eq!((claim.claim_late(), claim.next_deadline()), (Some(true), None));
    assert_eq!(claim.claim_late_at(), Some(DateTime::constant(1970, 1, 1, 0, 1, 0, 0)));
    assert!(claim.awaits(&checked(7)));
}

#[test]
fn an_event_stores_its_outputs() {
    let (claim, _) = at_the_flags();
    let outputs = (claim.claim_event(), claim.claim_data(), claim.claim_by(), claim.claim_at());
    assert_eq!(outputs, (Some("CLAIM.CHECKED"), Some(42), Some("west"), Some(NOON)));
    assert_eq!((claim.claim_late(), claim.next_deadline()), (Some(false), None));
}

#[test]
fn the_key_is_the_value_when_the_wait_opened() {
    let (mut claim, mut office) = started();
    claim.set_claim_id(8);
    let before = claim.clone();
    assert_eq!(claim.raise(checked(8), &mut office), Err(Error::NotAwaited));
    assert_eq!(claim, before);
    assert_eq!(claim.raise(checked(7), &mut office), Ok(()));
}

#[test]
fn decisions_ask_and_store_their_answers() {
    let (mut claim, mut office) = at_the_flags();
    let answer = FlagsAnswer { urgent: false, costly: true };
    claim.raise(Event::FlagsDecided { key: 2, answer }, &mut office).unwrap();
    claim.raise(Event::TermDecided { key: 3, answer: 18 }, &mut office).unwrap();
    let expected = [
        "close 1",
        "task Flags None false None",
        "link None Set flags (true, false) ",
        r#"link Some("Claim_view") View (false, false) task=2"#,
        "Which apply to 7? Urgent / Costly",
        r#"express rule Task(2) BoardRoutingInput { choice_owner: "east" }"#,
        "close 2",
        "task Term None false None",
        "link None Set the term (true, false) ",
        "For how many months? FreeText",
        "close 3",
        "pay [4, 5]",
    ];
    assert_eq!(office.log, expected);
    assert_eq!(
        (claim.claim_urgent(), claim.output().unwrap().claim_months),
        (Some(false), Some(18))
    );
}

#[test]
fn a_failed_method_takes_its_error_transition() {
    let (mut claim, mut office) = at_the_flags();
    (office.failing, office.log) = (Some("pay"), Vec::new());
    claim.raise(NO_FLAGS, &mut office).unwrap();
    assert_eq!(
        office.log,
        [
            "close 2",
            "pay failed and goes on: down",
            "start HearingInput { case_id: 7, case_urgency: 10 }"
        ]
    );
}

#[test]
fn a_transient_error_parks_the_branch_until_retry() {
    let (mut claim, mut office) = at_the_flags();
    (office.failing, office.is_transient, office.log) = (Some("pay"), true, Vec::new());
    let failure =
        Error::Failed { activity: claim::Activity::Pay.into(), cause: Cause::Host("down") };
    assert_eq!(claim.raise(NO_FLAGS, &mut office), Err(failure));
    claim.run(&mut office).unwrap();
    assert_eq!(claim.status(), Status::Parked);
    claim.retry(&mut office).unwrap();
    assert_eq!(
        (office.log, claim.status()),
        (vec!["close 2".into(), "pay [4, 5]".into()], Status::Complete)
    );
}

#[test]
fn retry_finishes_an_abort_that_could_not_close_the_task() {
    let (mut claim, mut office) = started();
    (office.failing, office.log) = (Some("close"), Vec::new());
    assert_eq!(claim.abort(&mut office).unwrap_err().activity().unwrap(), claim::Activity::Check);
    assert!(!claim.awaits(&checked(7)));
    claim.retry(&mut office).unwrap();
    assert_eq!((office.log, claim.status()), (vec!["close 1".into()], Status::Aborted));
}

#[test]
fn the_children_of_one_branch_share_their_room() {
    mod parent {
        workflow_runtime::include_workflow!(
            "tests/definitions/one_after_another.xml",
            subflows("tests/definitions/caseless.xml", "workflows/charger.xml")
        );
    }
    // The parent's state takes one more word.
    let largest = size_of::<parent::charger::Instance>();
    assert_eq!(size_of::<parent::Instance>(), largest + align_of::<parent::Instance>());
}
