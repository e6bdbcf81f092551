//! Splits that choose by the event that ended a wait, which is how state machines are drawn.

use super::Lints;
use crate::flow::Ending;
use crate::model::{ActivityId, Comparison, EventValue, Formula, Operand, Outcome, Value, Work};

/// For more events than this, the solver is faster than comparing each with each arm.
const FEW: usize = 32;

/// Whether each arm of an XOR split takes events of its own, and no event is left over. Such a split
/// has nothing to report, and seeing that takes a fraction of the solver's time.
pub(super) fn is_flawless(lints: &Lints, activity: ActivityId) -> bool {
    let (workflow, node) = (lints.workflow, &lints.workflow.graph.nodes[activity]);
    let Work::Wait(wait) = &workflow.activities[activity].work else { return false };
    if wait.triggers.len() > FEW
        || !matches!(Ending::all(workflow, activity)[..], [Ending::Event { late: false }])
    {
        return false;
    }
    let mut left: Vec<_> =
        wait.triggers.iter().map(|it| lints.program.events[it.event].name()).collect();
    for &arm in &node.outgoing {
        let before = left.len();
        match workflow.conditions[arm].as_ref().map(|it| event_tested(&it.formula)) {
            None => left.clear(),
            Some(Some(name)) => left.retain(|other| other != name),
            Some(None) => return false,
        }
        if left.len() == before {
            return false;
        }
    }
    left.is_empty()
}

/// The name of the event that a formula asks for, if that is all it does.
fn event_tested(formula: &Formula) -> Option<&str> {
    let Formula::Compare(left, Comparison::Equal, right) = formula else { return None };
    match (&left.operand, &right.operand) {
        (
            Operand::Outcome(Outcome::Event(EventValue::Name)),
            Operand::Literal(Value::String(name)),
        ) => Some(name),
        _ => None,
    }
}

/// Names the events of a wait, if a formula asks for another.
pub(super) fn unawaited(lints: &Lints, activity: ActivityId, formula: &Formula) -> Option<String> {
    let Work::Wait(wait) = &lints.workflow.activities[activity].work else { return None };
    if let Formula::All(parts) | Formula::Any(parts) = formula {
        return parts.iter().find_map(|part| unawaited(lints, activity, part));
    }
    let name = event_tested(formula)?;
    let mut names = wait.triggers.iter().map(|t| lints.program.events[t.event].name());
    if names.clone().any(|awaited| awaited == name) {
        return None;
    }
    let listed: Vec<_> = names.by_ref().take(8).map(|name| format!("`{name}`")).collect();
    let more = if names.next().is_some() { " and more" } else { "" };
    let help =
        format!("the activity does not await that event; it awaits {}{more}", listed.join(", "));
    (!listed.is_empty()).then_some(help)
}
