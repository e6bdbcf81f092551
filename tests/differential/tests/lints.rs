//! What the lints say, and what they leave unsaid, against runs of the interpreter.

use std::collections::BTreeSet;
use std::sync::Arc;

use workflow_compiler::diagnostic::{Code, Diagnostic, Span};
use workflow_compiler::model::{
    AttributeId, EventValue, Formula, Operand, Transfer, TransitionId, Work, Workflow,
};
use workflow_compiler::{Grouping, Options, check};
use workflow_differential::{Failures, Script};
use workflow_sim::random::{Recipe, sources};
use workflow_sim::{Error, Fault, Site};

struct Warnings(Vec<Diagnostic>);

impl Warnings {
    fn has(&self, code: Code, span: Span) -> bool {
        self.0.iter().any(|it| (it.code, it.span) == (code, span))
    }

    fn is_impossible(&self, workflow: &Workflow, transition: TransitionId) -> bool {
        let condition = workflow.conditions[transition].as_ref();
        condition.is_some_and(|it| self.has(Code::ImpossibleCondition, it.span))
    }

    fn is_dead(&self, workflow: &Workflow, transition: TransitionId) -> bool {
        self.is_impossible(workflow, transition)
            || self.has(Code::ShadowedTransition, workflow.graph.transitions[transition].span)
    }

    /// Whether a lint has foretold the fault. None where `docs/diagnostics.md` says that it cannot.
    fn foretell(&self, workflow: &Workflow, site: Site, fault: &Fault) -> Option<bool> {
        let node = &workflow.graph.nodes[site.activity];
        let (is_warned, can_tell) = match fault {
            Fault::NoEligibleTransition => {
                let conditions = node.outgoing.iter().flat_map(|&it| &workflow.conditions[it]);
                let tests_chosen = conditions.clone().any(|it| {
                    it.formula.any_read(&mut |read| match read.operand {
                        Operand::Place(place) => may_be_chosen(workflow, place.attribute),
                        _ => false,
                    })
                });
                let relations: usize = conditions.map(|it| relations(&it.formula)).sum();
                let is_impossible =
                    node.outgoing.iter().any(|&it| self.is_impossible(workflow, it));
                (
                    self.has(Code::NonExhaustiveSplit, node.split_span),
                    !is_impossible && !tests_chosen && relations < 2,
                )
            }
            Fault::Unset(name) => {
                let is_context = name.starts_with("Context_");
                let subject = if is_context { "context value".into() } else { format!("`{name}`") };
                let mut unset = self.0.iter().filter(|it| it.code == Code::UnsetRead);
                let can_tell = is_context || name.starts_with("Data.") && workflow.name == "Main";
                (unset.any(|it| it.message.contains(&subject)), can_tell)
            }
            Fault::IndexOutOfRange(_) | Fault::Overflow(_) => return None,
        };
        (is_warned || can_tell).then_some(is_warned)
    }
}

/// Whether an answer, an event's name, a deadline or a child gives the attribute a value.
fn may_be_chosen(workflow: &Workflow, attribute: AttributeId) -> bool {
    workflow.activities.values().any(|activity| match &activity.work {
        Work::Wait(wait) => {
            let expired = wait.deadline.as_ref().and_then(|deadline| deadline.expired);
            let names = wait.outputs.iter().filter(|it| it.0 == EventValue::Name).map(|it| it.1);
            let mut places =
                wait.choices.iter().map(|choice| choice.to).chain(expired).chain(names);
            places.any(|place| place.attribute == attribute)
        }
        Work::Subflow(subflow) => subflow.outputs.iter().any(|output| match output {
            Transfer::Value { to, .. } => to.attribute == attribute,
            Transfer::List { columns, .. } => columns.iter().any(|&(_, to)| to == attribute),
        }),
        _ => false,
    })
}

/// The number of comparisons without a literal.
fn relations(formula: &Formula) -> usize {
    match formula {
        Formula::All(parts) | Formula::Any(parts) => parts.iter().map(relations).sum(),
        Formula::Compare(left, _, right) => {
            [left, right].iter().all(|it| !matches!(it.operand, Operand::Literal(_))).into()
        }
        Formula::IsNothing(_) => 0,
    }
}

#[test]
fn dead_transitions_are_never_followed_and_faults_are_foretold() {
    let setting = |name, default| std::env::var(name).map_or(default, |it| it.parse().unwrap());
    let (first, count) = (setting("DIFFERENTIAL_SEED", 0), setting("DIFFERENTIAL_LINTS", 1000));
    let (mut mistakes, mut dead, mut foretold) = (BTreeSet::new(), 0, 0);
    for seed in first..first + count {
        let files = Recipe::default().definitions(seed);
        let mut checked = check(sources(&files), Grouping::Separate, &Options::default());
        let (unit, warnings) = (checked.units.remove(0), Warnings(checked.diagnostics));
        let (root, program) = (unit.root().unwrap().0, Arc::new(unit.program));
        for workflow in program.workflows.values() {
            dead += workflow.conditions.ids().filter(|&it| warnings.is_dead(workflow, it)).count();
        }
        for number in 0..20 {
            let failures = if number % 2 == 0 { Failures::Never } else { Failures::OneIn(5) };
            let mut script = Script::new(&program, root, number, failures);
            // A split that `retry` evaluates again has lost its context, which no lint reckons with.
            let mut failed = BTreeSet::new();
            for _ in 0..25 {
                match script.advance(false).1 {
                    Err(Error::StepLimit(_)) => panic!("seed {seed} spins"),
                    Err(Error::Fault(site, fault)) if failed.insert(site) => {
                        let workflow = &program.workflows[site.workflow];
                        let place = (&workflow.name, &workflow.graph.nodes[site.activity].id);
                        match warnings.foretell(workflow, site, &fault) {
                            Some(true) => foretold += 1,
                            Some(false) => mistakes.extend([format!("{seed} {place:?}: {fault}")]),
                            None => {}
                        }
                    }
                    _ => {}
                }
            }
            for (workflow, transition) in script.host.followed {
                let workflow = &program.workflows[workflow];
                let place = (&workflow.name, &workflow.graph.transitions[transition].id);
                let is_dead = warnings.is_dead(workflow, transition);
                mistakes.extend(is_dead.then(|| format!("{seed} {place:?}: followed")));
            }
        }
    }
    println!("{dead} dead transitions, {foretold} faults foretold");
    assert!(mistakes.is_empty(), "{}", Vec::from_iter(mistakes).join("\n"));
    assert!(dead > 0 && foretold > 0, "the definitions give the lints nothing to find");
}
