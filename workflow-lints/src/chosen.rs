//! The attributes that cannot have just any value, because the definition itself has values for them.

use workflow_core::map::{Map, Set};
use workflow_core::model::{
    AttributeId, EventValue, Operand, Read, Subflow, Transfer, Work, Workflow,
};

use crate::Lints;
use crate::unset::subflows;

/// Those that get the values of answers, the names of events, or the flags of deadlines.
pub(super) fn chosen(workflow: &Workflow) -> Set<AttributeId> {
    let mut chosen = Set::new();
    for activity in workflow.activities.values() {
        let Work::Wait(wait) = &activity.work else { continue };
        for choice in &wait.choices {
            chosen.insert(choice.to.attribute);
        }
        let name = wait.outputs.iter().find(|(value, _)| *value == EventValue::Name);
        let expired = wait.deadline.as_ref().and_then(|deadline| deadline.expired);
        for place in [name.map(|&(_, to)| to), expired].into_iter().flatten() {
            chosen.insert(place.attribute);
        }
    }
    chosen
}

/// Those that get such a value from a child, or whatever that gets from its own children.
pub(super) fn relayed(lints: &Lints) -> Set<AttributeId> {
    let (mut by_child, mut relayed) = (Map::new(), Set::new());
    for (_, subflow) in subflows(lints.workflow) {
        let child = &lints.program.workflows[subflow.child];
        let sources = by_child.or_insert_with(subflow.child, || {
            let mut sources = chosen(child);
            for (_, to) in subflows(child).flat_map(|(_, inner)| outputs(inner)) {
                sources.insert(to);
            }
            sources
        });
        for (from, to) in outputs(subflow) {
            if matches!(from.operand, Operand::Place(from) if sources.contains(&from.attribute)) {
                relayed.insert(to);
            }
        }
    }
    relayed
}

fn outputs(subflow: &Subflow) -> impl Iterator<Item = (&Read, AttributeId)> {
    subflow.outputs.iter().flat_map(Transfer::assignments)
}
