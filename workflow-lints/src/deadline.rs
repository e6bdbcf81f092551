//! Deadlines that pass without any effect.

use workflow_core::diagnostic::{Code, Diagnostic};
use workflow_core::model::{Deadline, Operand, Outcome, Read, Work};

use crate::Lints;

pub(super) fn check(lints: &Lints) -> Vec<Diagnostic> {
    let (workflow, mut found) = (lints.workflow, Vec::new());
    for (id, activity) in workflow.activities.iter() {
        let Work::Wait(wait) = &activity.work else { continue };
        let Some(deadline) = wait.deadline.as_ref().filter(|it| !has_effect(it)) else { continue };
        let node = &workflow.graph.nodes[id];
        let mut conditions =
            node.outgoing.iter().filter_map(|&id| workflow.conditions[id].as_ref());
        if !conditions.any(|condition| condition.formula.any_read(&mut reads_deadline)) {
            let message = format!("nothing happens when the deadline of `{}` passes", node.id);
            found.push(
                Diagnostic::new(Code::UnusedDeadline, deadline.due.amount().span, message)
                    .note("the wait goes on, and no handler, output or condition notices")
                    .help("end the wait with `complete-activity=\"true\"` on the deadline"),
            );
        }
    }
    found
}

fn has_effect(deadline: &Deadline) -> bool {
    let Deadline { completes, handler, expired, expiry_time, reminders, due: _ } = deadline;
    *completes
        || handler.is_some()
        || expired.is_some()
        || expiry_time.is_some()
        || !reminders.is_empty()
}

fn reads_deadline(read: &Read) -> bool {
    matches!(read.operand, Operand::Outcome(Outcome::DeadlineExpired | Outcome::ExpiryTime))
}
