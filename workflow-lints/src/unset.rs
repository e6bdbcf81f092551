//! `unset_read`: attributes that can be read before they have a value.

use workflow_core::diagnostic::{Code, Diagnostic, Span};
use workflow_core::flow::{Effect, Ending, StepId, Steps, starts_unset};
use workflow_core::lean::{LeanIterator, LeanVec};
use workflow_core::map::{Groups, Set};
use workflow_core::model::{
    ActivityId, AttributeId, Operand, Origin, Place, Program, Subflow, Transfer, Work, Workflow,
    WorkflowId,
};
use workflow_core::table::Table;

use crate::Lints;
use crate::witness::Witnesses;

/// How many transitions of a path are shown.
const SHOWN: usize = 8;

pub(super) fn check(lints: &Lints) -> Vec<Diagnostic> {
    let mut found = child_outputs(lints);
    if lints.workflow.attributes.values().any(|attribute| attribute.origin == Origin::Unset) {
        found.push_all(plain(lints, &lints.supplied[lints.id]));
        found.push_all(columns(lints, &lints.supplied[lints.id]));
    }
    found
}

fn reads<'s>(steps: &'s Steps) -> impl Iterator<Item = (StepId, Place)> + 's {
    steps.all.iter().filter_map(|(id, step)| match step.effect {
        Effect::Read(place) => Some((id, place)),
        _ => None,
    })
}

fn plain(lints: &Lints, supplied: &Set<AttributeId>) -> Vec<Diagnostic> {
    let (workflow, steps) = (lints.workflow, lints.steps());
    let uses = reads(steps)
        .filter(|(_, place)| starts_unset(workflow, place) && !supplied.contains(&place.attribute))
        .collect_vec();
    let mut witnesses = Witnesses::new(lints.program, workflow, steps, supplied);
    let (mut found, mut reported) = (Vec::new(), Set::new());
    for (step, place) in steps.unproved(&uses) {
        if !reported.contains(&place.span)
            && let Some(run) = witnesses.find(Some(place.attribute), step)
        {
            let reader = &lints.name(steps.all[step].activity);
            let problem = unset(workflow, place.attribute, place.span, reader)
                .note(route(workflow, steps, &run.path))
                .help(
                    "give it an initial value, write it on every path, or test `isNothing` first",
                );
            reported.insert(place.span);
            found.push(problem);
        }
    }
    found
}

/// The attributes of lists that get items, but never a value for that attribute.
fn columns(lints: &Lints, supplied: &Set<AttributeId>) -> Vec<Diagnostic> {
    let (workflow, steps) = (lints.workflow, lints.steps());
    let mut valued = supplied.clone();
    for step in steps.all.values() {
        match step.effect {
            Effect::Write(place, _) | Effect::Probe(place) => valued.insert(place.attribute),
            _ => continue,
        };
    }
    let attributes = &workflow.attributes;
    let has_values =
        |&id: &AttributeId| valued.contains(&id) || attributes[id].origin == Origin::Input;
    let filled =
        attributes.ids().filter(has_values).map(|id| attributes[id].object).collect::<Set<_>>();

    let (mut found, mut reported) = (Vec::new(), Set::new());
    for (step, place) in reads(steps).filter(|(_, place)| place.index.is_some()) {
        let attribute = &attributes[place.attribute];
        if attribute.origin == Origin::Unset
            && filled.contains(&attribute.object)
            && !valued.contains(&place.attribute)
            && reported.insert(place.span)
        {
            let reader = &lints.name(steps.all[step].activity);
            let problem = unset(workflow, place.attribute, place.span, reader)
                .note("the list gets items, but nothing writes this attribute of them")
                .help("give it an initial value, or map it where the list is filled");
            found.push(problem);
        }
    }
    found
}

/// The outputs that a synchronous child can lack when it completes.
fn child_outputs(lints: &Lints) -> Vec<Diagnostic> {
    let mut uses = Groups::new();
    for (activity, subflow) in subflows(lints.workflow) {
        let child = &lints.program.workflows[subflow.child];
        let supplied = supplied(subflow).collect::<Set<_>>();
        for output in &subflow.outputs {
            if let Transfer::Value { from, .. } = output
                && let Operand::Place(place) = from.operand
                && starts_unset(child, &place)
                && !supplied.contains(&place.attribute)
            {
                uses.push(subflow.child, (activity, place));
            }
        }
    }

    let mut found = Vec::new();
    for (child, uses) in uses {
        let (child, supplied) = (&lints.program.workflows[child], &lints.supplied[child]);
        let steps = Steps::of(child);
        let Some(end) = steps.end else { continue };
        let mut witnesses = Witnesses::new(lints.program, child, &steps, supplied);
        for (activity, place) in uses {
            found.push_all(witnesses.find(Some(place.attribute), end).map(|run| {
                unset(child, place.attribute, place.span, &lints.name(activity))
                    .note(format!("in `{}`, {}", child.name, route(child, &steps, &run.path)))
                    .help("give it an initial value, or write it on every path of the child")
            }));
        }
    }
    found
}

/// The attributes of each workflow that some parent passes in.
pub(super) fn supplied_by_parents(program: &Program) -> Table<WorkflowId, Set<AttributeId>> {
    let mut all = program.workflows.map(|_| Set::new());
    for (_, subflow) in program.workflows.values().flat_map(subflows) {
        for attribute in supplied(subflow) {
            all[subflow.child].insert(attribute);
        }
    }
    all
}

fn supplied(subflow: &Subflow) -> impl Iterator<Item = AttributeId> {
    subflow.inputs.iter().flat_map(Transfer::assignments).map(|(_, to)| to)
}

/// The synchronous subflows, each with its activity.
pub(super) fn subflows(workflow: &Workflow) -> impl Iterator<Item = (ActivityId, &Subflow)> {
    workflow.activities.iter().filter_map(|(id, activity)| match &activity.work {
        Work::Subflow(subflow) => Some((id, subflow)),
        _ => None,
    })
}

fn unset(owner: &Workflow, attribute: AttributeId, span: Span, reader: &str) -> Diagnostic {
    let message =
        format!("`{}` can be read before it has a value", owner.attribute_path(attribute));
    Diagnostic::new(Code::UnsetRead, span, message)
        .label(span, format!("the instance would stop at {reader} with an error"))
}

/// The activities along a path.
fn route(workflow: &Workflow, steps: &Steps, path: &[StepId]) -> String {
    let graph = &workflow.graph;
    let name = |activity| super::name(workflow, activity);
    let mut stops = vec![name(graph.start)];
    let mut at = graph.start;
    for step in path.iter().map(|&id| &steps.all[id]) {
        match step.effect {
            Effect::Follow(transition) => {
                let transition = &graph.transitions[transition];
                if transition.from != at {
                    stops.push(name(transition.from));
                }
                at = transition.to;
                stops.push(name(at));
            }
            Effect::Interrupt(interrupt) => {
                at = graph.interrupts[interrupt].0;
                stops.push(format!("an interrupt -> {}", name(at)));
            }
            Effect::Ends(ending) if step.activity == at => {
                let how = match ending {
                    Ending::Failure => " (fails)",
                    Ending::Deadline => " (times out)",
                    Ending::Done | Ending::Event { .. } | Ending::Vacuous => continue,
                };
                stops.last_mut().into_iter().for_each(|stop| stop.push_str(how));
            }
            _ => {}
        }
    }
    if stops.len() > SHOWN {
        stops.splice(1..=stops.len() - SHOWN + 1, ["...".to_owned()]);
    }
    format!("nothing writes it on the path {}", stops.join(" -> "))
}
