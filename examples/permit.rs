//! Runs an unchanged export, `workflows/PermitReview_v2.xml`, through its loop, task and deadline.

use permit::{Event, Input, Instance};
use workflow_runtime::{Date, Error, Notification, Task, Time, Work};

mod permit {
    workflow_runtime::include_workflow!("workflows/PermitReview_v2.xml", allow(stale_idref));
}

#[derive(Default)]
struct Town {
    now: Time,
    log: Vec<String>,
}

impl Town {
    fn note<T>(&mut self, line: String, result: T) -> Result<T, !> {
        self.log.push(line);
        Ok(result)
    }
}

impl permit::Host for Town {
    type Error = !;

    fn list_sites(&mut self, _: permit::PermitKey) -> Result<permit::ListSitesResult, !> {
        let dtls = [11, 12].map(|site_id| permit::ListSitesDtls { site_id }).into();
        Ok(permit::ListSitesResult { dtls })
    }

    fn order_survey(&mut self, site: permit::SiteKey) -> Result<(), !> {
        self.note(format!("survey of site {}", site.site_id), ())
    }

    fn create_task(&mut self, task: Task<'_>) -> Result<i64, !> {
        let Task { subject, priority, initial_comment, allows_forwarding, .. } = task;
        self.log.push(format!(
            "task: {subject}, {priority:?}, {initial_comment:?}, {allows_forwarding}"
        ));
        self.log.extend(task.actions.iter().map(|action| format!("link: {}", action.caption)));
        self.note(format!("about: {:?}", task.business_objects), 900)
    }

    fn pick_inspector(&mut self, _: Work<'_>, task: permit::TaskKey) -> Result<bool, !> {
        self.note(format!("an inspector gets task {}", task.task_id), true)
    }

    fn escalate(&mut self, case: permit::Escalation<'_>) -> Result<(), !> {
        self.note(format!("task {} of {} is overdue", case.task_id, case.user), ())
    }

    fn close_task(&mut self, task: i64) -> Result<(), !> {
        self.note(format!("task {task} closed"), ())
    }

    fn quote(&mut self, _: permit::PermitKey) -> Result<permit::QuoteResult, !> {
        Ok(permit::QuoteResult { cents: 2_500, quoted_at: self.now.into() })
    }

    fn notify(&mut self, notification: Notification<'_>) -> Result<(), !> {
        let body = notification.body.map_or_default(|body| body.to_string());
        self.note(format!("mail: {}. {body}", notification.subject), ())
    }

    fn now(&mut self) -> Time {
        self.now
    }
}

fn review() -> Result<(Instance, Vec<String>), Error<!>> {
    let mut town = Town { now: Date::constant(2031, 7, 1).at(9, 0, 0, 0).into(), log: Vec::new() };
    let mut permit = Instance::new(Input {
        permit_permit_id: 7,
        permit_type: "BUILDING".into(),
        permit_expiry_date: Date::constant(2031, 12, 31),
        permit_review_seconds: 3_600,
        permit_priority: "TP1".into(),
        permit_note: "Two sites".into(),
        context_runtime_information_enacting_user: "clerk".into(),
        context_runtime_information_process_instance_id: 1,
    });
    permit.run(&mut town)?;
    permit.raise(Event::SurveyFiled { key: 12 }, &mut town)?;
    permit.raise(Event::SurveyFiled { key: 11 }, &mut town)?;

    // Nobody rules in time. The deadline escalates, and the task stays open.
    town.now = permit.next_deadline().unwrap_or(town.now);
    permit.run(&mut town)?;
    permit.raise(Event::PermitApproved { key: 7 }, &mut town)?;
    Ok((permit, town.log))
}

fn main() -> Result<(), Error<!>> {
    let (permit, log) = review()?;
    println!("{}\n\n{permit:#?}", log.join("\n"));
    Ok(())
}

#[test]
fn a_late_approval_is_escalated_and_then_granted() {
    let (permit, log) = review().unwrap();
    let expected = [
        "survey of site 11",
        "survey of site 12",
        r#"task: Rule on permit 7 (BUILDING), which expires on 2031-12-31, Some("TP1"), Some("Two sites"), true"#,
        "link: Open permit 7",
        r#"about: [BusinessObject { kind: "BOT1", id: 7 }]"#,
        "an inspector gets task 900",
        "task 900 of clerk is overdue",
        "task 900 closed",
        "mail: Permit 7 was granted on 2031-07-01 10:00:00. The fee is 2500 cents.",
    ];
    assert_eq!(log, expected);
    assert_eq!((permit.permit_outcome(), permit.permit_overdue()), ("PERMIT.APPROVED", true));
    assert!(permit.is_complete());
}
