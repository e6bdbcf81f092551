//! The steps of a simulation, in words.

use anstyle::Style;
use workflow_compiler::model::{Program, WorkflowId};
use workflow_sim::{Finding, Site, Trace, Verdict};

use super::data;
use super::host::Refusal;
use crate::notation::list;
use crate::terminal::{ERROR, FAINT, GOOD, PLAIN, STRONG, count};

/// The name of an activity, after that of its workflow if that is a child.
pub fn activity(program: &Program, site: Site) -> String {
    let workflow = &program.workflows[site.workflow];
    let name = workflow.activity_name(site.activity);
    if is_root(program, site.workflow) { name.into() } else { format!("{}/{name}", workflow.name) }
}

fn is_root(program: &Program, workflow: WorkflowId) -> bool {
    program.workflows.ids().next_back() == Some(workflow)
}

/// The line for a step, unless other lines already tell of it.
pub fn trace(program: &Program, trace: &Trace<'_, Refusal>) -> Option<(Style, String)> {
    let name = |site| activity(program, site);
    Some(match *trace {
        Trace::Entered(site) => (STRONG, name(site)),
        Trace::Tested(workflow, transition, verdict, findings) => {
            let graph = &program.workflows[workflow].graph;
            let transition = &graph.transitions[transition];
            let is_only_way = graph.nodes[transition.from].outgoing.len() == 1;
            if is_only_way && *verdict == Verdict::Eligible && findings.is_empty() {
                return None;
            }
            let (style, verb) =
                if *verdict == Verdict::Eligible { (GOOD, "takes") } else { (FAINT, "skips") };
            let target = name(Site { workflow, activity: transition.to });
            (
                style,
                format!("  {verb} {} to {target}: {}", transition.id, reason(verdict, findings)),
            )
        }
        Trace::LoopTested(_, verdict, findings) => {
            let verb = if *verdict == Verdict::Eligible { "makes a" } else { "makes no further" };
            (PLAIN, format!("  {verb} pass: {}", reason(verdict, findings)))
        }
        Trace::Stored(workflow, attribute, item, stored) => {
            let name = data::name(&program.workflows[workflow], attribute, item);
            (PLAIN, format!("  sets {name} to {stored}"))
        }
        Trace::Replaced(workflow, object, items) => {
            let name = &program.workflows[workflow].objects[object].name;
            (PLAIN, format!("  sets {name} to {}", count(items.len(), "item")))
        }
        Trace::Accepted(site) => (STRONG, format!("{} accepts the event", name(site))),
        Trace::Joining(site) => (FAINT, format!("  {} waits for other branches", name(site))),
        Trace::Cancelled(site) => (PLAIN, format!("  cancels {}", name(site))),
        Trace::Completed(child) if !is_root(program, child) => {
            (STRONG, format!("{} is complete", program.workflows[child].name))
        }
        Trace::Recovered(_, Refusal::Failed(message)) => {
            (ERROR, format!("  fails, and goes on: {message}"))
        }
        Trace::Expired(site) => (STRONG, format!("{} reaches its deadline", name(site))),
        Trace::Interrupted(_) => (STRONG, "The event interrupts every branch".into()),
        Trace::Unassigned(_) => (ERROR, "  nobody gets the task".into()),
        Trace::Followed(..) | Trace::Completed(_) | Trace::Recovered(..) => {
            return None;
        }
    })
}

fn reason(verdict: &Verdict, findings: &[Finding]) -> String {
    match verdict {
        Verdict::Eligible if findings.is_empty() => "it has no condition".into(),
        Verdict::Eligible | Verdict::Ineligible => list(findings),
        Verdict::Failed(fault) => fault.to_string(),
        Verdict::NotReached => "an earlier one was taken".into(),
        Verdict::NotForFailures => "it is not for failures".into(),
    }
}
