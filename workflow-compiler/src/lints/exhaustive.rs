//! `non_exhaustive_split`: values for which a split has no eligible transition.

use std::collections::{HashMap, HashSet};

use super::solver::{Answer, Context, Datum, Example, Solver, Subject, Verdict};
use super::witness::Witnesses;
use super::{Lints, example};
use crate::diagnostic::{Code, Diagnostic};
use crate::flow::{Effect, Ending, StepId, Written};
use crate::model::{ActivityId, AttributeId, Formula, Gate, Operand, Outcome, Role, Scope, Work};

/// How many activities and arms before a split are searched for what they rule out.
const LOOK_BACK: usize = 32;

pub(super) struct Gaps<'l, 'a> {
    lints: &'l Lints<'a>,
    entries: HashSet<ActivityId>,
    /// What each activity changes, once a gap has made it matter.
    changes: Option<Changes>,
    witnesses: Option<Witnesses<'l, 'a>>,
}

#[derive(Default)]
struct Changes {
    by_activity: HashMap<ActivityId, HashSet<Datum>>,
    /// What a branch can find changed by another.
    in_branches: HashSet<Datum>,
    /// The attributes for which the definition itself has values, such as those of answers.
    chosen: HashSet<AttributeId>,
    /// Where each split has found no transition.
    stuck: HashMap<ActivityId, Vec<(Ending, StepId)>>,
}

/// How a condition came out on the only way to a split, and the activity that followed.
struct Guard<'a> {
    tests: Vec<(&'a Formula, Verdict)>,
    source: ActivityId,
    target: ActivityId,
}

impl<'l, 'a> Gaps<'l, 'a> {
    pub fn new(lints: &'l Lints<'a>) -> Self {
        let entries = lints.workflow.graph.entries().collect();
        Self { lints, entries, changes: None, witnesses: None }
    }

    pub fn find(&mut self, activity: ActivityId, ending: Ending) -> Option<Diagnostic> {
        let context = Context { activity, ending };
        let mut values = self.solve(context, &[])?;
        let guards = self.guards(activity);
        if guards.iter().any(|guard| !guard.tests.is_empty()) {
            values = for_subjects_of(values, self.solve(context, &guards)?);
        }
        let values = self.confirm(context, values)?;

        let node = &self.lints.workflow.graph.nodes[activity];
        let message = format!("the split of `{}` can have no eligible transition", node.id);
        let problem = Diagnostic::new(Code::NonExhaustiveSplit, node.split_span, message)
            .label(node.split_span, example::describe(self.lints, ending, &values))
            .note("the instance would stop here with an error");
        Some(problem.help(match node.split {
            Gate::And => "add a transition without a condition, such as one straight to the join",
            Gate::Xor => "add a last transition without a condition",
            Gate::None => "make it an XOR split, with a last transition that has no condition",
        }))
    }

    /// An attribute that the definition gives its values cannot have just any. For those it takes
    /// a run that gets stuck, whose values are then the ones to show.
    fn confirm(&mut self, context: Context, values: Example) -> Option<Example> {
        let lints = self.lints;
        let changes = self.changes.get_or_insert_with(|| Changes::of(lints));
        let is_chosen = |(subject, _): &(Subject, _)| matches!(subject, Subject::Attribute(id, _) if changes.chosen.contains(id));
        if !values.iter().any(is_chosen) {
            return Some(values);
        }
        let stuck = changes.stuck.get(&context.activity)?;
        let &(_, step) = stuck.iter().find(|(ending, _)| *ending == context.ending)?;
        let witnesses = self.witnesses.get_or_insert_with(|| {
            Witnesses::new(lints.program, lints.workflow, lints.steps(), &lints.supplied[lints.id])
        });
        let mut latest_first = witnesses.find(None, step)?.values;
        latest_first.reverse();
        Some(for_subjects_of(values, latest_first))
    }

    /// Values that pass the guards, and for which each condition of the split is false.
    fn solve(&mut self, context: Context, guards: &[Guard]) -> Option<Example> {
        let Lints { program, workflow, .. } = *self.lints;
        let own = || context.ending.candidates(workflow, context.activity).map(|(_, own)| own);
        let tests = guards.iter().flat_map(|guard| &guard.tests).map(|&(formula, _)| formula);
        let mut solver = Solver::new(program, workflow, own().flatten().chain(tests), &[]);

        let mut goals = Vec::new();
        for formula in own() {
            let arm = solver.encode(formula, context);
            if !solver.assume_false(&arm) {
                goals.push((arm, Verdict::False));
            }
        }
        for guard in guards {
            let changes = self.changes.get_or_insert_with(|| Changes::of(self.lints));
            let own = changes.by_activity.get(&guard.target);
            let others = in_branch(self.lints, guard.target).then_some(&changes.in_branches);
            solver
                .change_where(|datum| own.into_iter().chain(others).any(|set| set.contains(datum)));
            let context = Context { activity: guard.source, ending: Ending::Done };
            let encode = |&(formula, verdict)| (solver.encode(Some(formula), context), verdict);
            goals.extend(guard.tests.iter().map(encode));
        }
        let goals: Vec<_> = goals.iter().map(|(goal, verdict)| (goal, *verdict)).collect();
        match solver.solve(&goals) {
            (Answer::Yes(example), _) => Some(example),
            (Answer::No | Answer::Unknown, _) => None,
        }
    }

    /// The conditions on the way to an activity, nearest first, as far as there is only one way.
    fn guards(&self, mut target: ActivityId) -> Vec<Guard<'a>> {
        let workflow = self.lints.workflow;
        let graph = &workflow.graph;
        let formula = |id| workflow.conditions[id].as_ref().map(|condition| &condition.formula);
        // What else an activity tells its transitions depends on how it has ended.
        let is_known = |&(formula, _): &(&Formula, _)| {
            !formula.any_read(&mut |read| {
                matches!(&read.operand, Operand::Outcome(it) if !matches!(it, Outcome::Result(_)))
            })
        };
        let loop_test =
            |activity| match (graph.nodes[activity].role, &workflow.activities[activity].work) {
                (_, Work::Loop(work)) if work.tests_first => {
                    Some((&work.condition.formula, Verdict::True))
                }
                (Role::LoopEnd(begin), _) => match &workflow.activities[begin].work {
                    Work::Loop(work) => Some((&work.condition.formula, Verdict::False)),
                    _ => None,
                },
                _ => None,
            };
        let own = loop_test(target).map(|test| Guard { tests: vec![test], source: target, target });
        let mut guards = Vec::from_iter(own);
        while let [id] = graph.nodes[target].incoming[..]
            && guards.len() < LOOK_BACK
            && !matches!(graph.nodes[target].role, Role::LoopBegin(_) | Role::LoopEnd(_))
            && !self.entries.contains(&target)
        {
            let source = graph.transitions[id].from;
            let node = &graph.nodes[source];
            let mut tests = Vec::from_iter(formula(id).map(|own| (own, Verdict::True)));
            // After a failure, the earlier arms need not have been tried.
            if node.split == Gate::Xor && !formula(id).is_some_and(Formula::handles_failure) {
                let earlier = node.outgoing.iter().take(LOOK_BACK);
                if let Some(position) = earlier.clone().position(|&arm| arm == id) {
                    let earlier = earlier.take(position).filter_map(|&arm| formula(arm));
                    tests.extend(earlier.map(|arm| (arm, Verdict::False)));
                }
            }
            tests.extend(loop_test(source));
            tests.retain(is_known);
            guards.push(Guard { tests, source, target });
            target = source;
        }
        guards
    }
}

impl Changes {
    fn of(lints: &Lints) -> Self {
        let mut changes = Self::default();
        for (id, step) in lints.steps().all.iter() {
            match step.effect {
                Effect::Stuck(ending) => {
                    changes.stuck.entry(step.activity).or_default().push((ending, id))
                }
                Effect::Write(place, Written::Exactly(_) | Written::EventName) => {
                    changes.chosen.insert(place.attribute);
                }
                _ => {}
            }
            let Some(datum) = Datum::changed_by(&step.effect) else { continue };
            changes.by_activity.entry(step.activity).or_default().insert(datum);
            if in_branch(lints, step.activity) && !matches!(datum, Datum::Count(_)) {
                changes.in_branches.insert(datum);
            }
        }
        changes
    }
}

/// The first of `values` for each subject that `shown` has.
fn for_subjects_of(shown: Example, mut values: Example) -> Example {
    let mut subjects: HashSet<_> = shown.into_iter().map(|(subject, _)| subject).collect();
    values.retain(|(subject, _)| subjects.remove(subject));
    values
}

fn in_branch(lints: &Lints, activity: ActivityId) -> bool {
    let structure = &lints.workflow.structure;
    let mut scopes = structure.enclosing(structure.activity_scopes[activity]);
    scopes.any(|scope| matches!(structure.scopes[scope], Scope::Branch { .. }))
}
