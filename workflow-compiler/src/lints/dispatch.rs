//! Choices by event: the splits after waits, which is how state machines are drawn, and interrupts.

use std::collections::{HashMap, HashSet};

use super::Lints;
use crate::diagnostic::{Code, Diagnostic, Span};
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
            Some(Some((Comparison::Equal, name, _))) => left.retain(|other| other != name),
            Some(_) => return false,
        }
        if left.len() == before {
            return false;
        }
    }
    left.is_empty()
}

/// How a formula compares the event with a name, and where that stands, if that is all it does.
fn event_tested(formula: &Formula) -> Option<(Comparison, &str, Span)> {
    let Formula::Compare(left, comparison, right) = formula else { return None };
    match (&left.operand, &right.operand) {
        (
            Operand::Outcome(Outcome::Event(EventValue::Name)),
            Operand::Literal(Value::String(name)),
        ) => Some((*comparison, name, right.span)),
        _ => None,
    }
}

/// The names of the events that an activity awaits.
pub(super) struct Awaited {
    names: Vec<String>,
    known: HashSet<String>,
}

impl Awaited {
    pub fn by(lints: &Lints, activity: ActivityId) -> Self {
        let mut names = Vec::new();
        if let Work::Wait(wait) = &lints.workflow.activities[activity].work {
            names.extend(wait.triggers.iter().map(|it| lints.program.events[it.event].name()));
        }
        Self { known: names.iter().cloned().collect(), names }
    }

    /// Where a formula names another event.
    pub fn stranger_in(&self, formula: &Formula) -> Option<Span> {
        if let Formula::All(parts) | Formula::Any(parts) = formula {
            return parts.iter().find_map(|part| self.stranger_in(part));
        }
        let (Comparison::Equal | Comparison::NotEqual, name, span) = event_tested(formula)? else {
            return None;
        };
        // The name is empty after a deadline.
        (!name.is_empty() && !self.names.is_empty() && !self.known.contains(name)).then_some(span)
    }

    pub fn advice(&self) -> String {
        const SHOWN: usize = 8;
        let listed: Vec<_> =
            self.names.iter().take(SHOWN).map(|name| format!("`{name}`")).collect();
        let more = if self.names.len() > SHOWN { " and more" } else { "" };
        format!("the activity does not await that event; it awaits {}{more}", listed.join(", "))
    }
}

/// The interrupts that never fire, because an earlier one takes each event that they would.
pub(super) fn shadowed_interrupts(lints: &Lints) -> Vec<Diagnostic> {
    let workflow = lints.workflow;
    let (mut first, mut found) = (HashMap::new(), Vec::new());
    for (id, trigger) in workflow.interrupts.iter() {
        let (target, span) = workflow.graph.interrupts[id];
        let key = trigger.key.as_ref().map(|key| match &key.operand {
            Operand::Place(place) => workflow.attribute_path(place.attribute),
            operand => format!("{operand:?}"),
        });
        let earlier = first.get(&(trigger.event, None)).copied();
        let earlier = earlier.unwrap_or_else(|| *first.entry((trigger.event, key)).or_insert(span));
        if earlier != span {
            let message =
                format!("the interrupt to `{}` never fires", workflow.graph.nodes[target].id);
            let problem = Diagnostic::new(Code::ShadowedTransition, span, message)
                .label(earlier, "this one comes first, and takes the same events")
                .help("give them different events or keys, or remove one");
            found.push(problem);
        }
    }
    found
}
