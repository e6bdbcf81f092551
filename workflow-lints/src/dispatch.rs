//! Choices by event: the splits after waits, which is how state machines are drawn, and interrupts.

use workflow_core::diagnostic::{Code, Diagnostic};
use workflow_core::flow::Ending;
use workflow_core::lean::LeanIterator;
use workflow_core::map::Map;
use workflow_core::model::{
    ActivityId, Comparison, EventValue, Formula, Operand, Outcome, Value, Work,
};

use crate::Lints;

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
    let mut left =
        wait.triggers.iter().map(|it| lints.program.events[it.event].name()).collect_vec();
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

/// The interrupts that never fire, because an earlier one takes each event that they would.
pub(super) fn shadowed_interrupts(lints: &Lints) -> Vec<Diagnostic> {
    let workflow = lints.workflow;
    let (mut first, mut found) = (Map::new(), Vec::new());
    for (id, trigger) in workflow.interrupts.iter() {
        let (target, span) = workflow.graph.interrupts[id];
        let key = trigger.key.as_ref().map(|key| match &key.operand {
            Operand::Place(place) => workflow.attribute_path(place.attribute),
            operand => format!("{operand:?}"),
        });
        let earlier = first.get(&(trigger.event, None)).copied();
        let earlier = earlier.unwrap_or_else(|| *first.or_insert((trigger.event, key), span));
        if earlier != span {
            let message = format!("the interrupt to {} never fires", lints.name(target));
            let problem = Diagnostic::new(Code::ShadowedTransition, span, message)
                .label(earlier, "this one comes first, and takes the same events")
                .help("give them different events or keys, or remove one");
            found.push(problem);
        }
    }
    found
}
