//! `non_exhaustive_split`: values for which a split has no eligible transition.

use workflow_core::diagnostic::{Code, Diagnostic};
use workflow_core::flow::{Effect, Ending, StepId};
use workflow_core::lean::{LeanIterator, LeanVec};
use workflow_core::map::{Map, Set};
use workflow_core::model::{ActivityId, AttributeId, Gate, Output, Scope, Work};

use crate::chosen::relayed;
use crate::guards::{Guard, guards};
use crate::solver::{Answer, Context, Datum, Example, Solver, Subject, Verdict};
use crate::witness::Witnesses;
use crate::{Lints, example};

pub(super) struct Gaps<'l, 'a> {
    lints: &'l Lints<'a>,
    entries: Set<ActivityId>,
    /// What each activity changes, once a gap has made it matter.
    changes: Option<Changes>,
    witnesses: Option<Witnesses<'l, 'a>>,
}

#[derive(Default)]
struct Changes {
    by_activity: Map<ActivityId, Set<Datum>>,
    /// What a branch can find changed by another.
    in_branches: Set<Datum>,
    relayed: Set<AttributeId>,
    /// Where each split has found no transition.
    stuck: Map<ActivityId, Vec<(Ending, StepId)>>,
}

impl<'l, 'a> Gaps<'l, 'a> {
    pub fn new(lints: &'l Lints<'a>) -> Self {
        let entries = lints.workflow.graph.entries().collect();
        Self { lints, entries, changes: None, witnesses: None }
    }

    pub fn find(&mut self, activity: ActivityId, ending: Ending) -> Option<Diagnostic> {
        let context = Context { activity, ending };
        let mut values = self.solve(context, &[], false)?;
        let guards = guards(self.lints.workflow, &self.entries, activity);
        if guards.iter().any(|guard| guard.formulas().next().is_some()) {
            let solved = self.solve(context, &guards, false);
            values =
                for_subjects_of(values, solved.or_else(|| self.solve(context, &guards, true))?);
        }
        let values = self.confirm(context, values)?;

        let node = &self.lints.workflow.graph.nodes[activity];
        let message =
            format!("the split of {} can have no eligible transition", self.lints.name(activity));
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
        let mut needs_run = false;
        for (subject, _) in &values {
            let &Subject::Attribute(id, index) = subject else { continue };
            if is_just_supplied(lints, context, id) {
                continue;
            }
            let is_chosen = lints.chosen().contains(&id);
            // The search follows values neither into the items of a list nor out of a child.
            if changes.relayed.contains(&id) || is_chosen && index.is_some() {
                return None;
            }
            needs_run |= is_chosen;
        }
        if !needs_run {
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

    /// Values that pass the guards, and for which each condition of the split is false. A
    /// `do-while` on the way is either in its first pass, or has found its condition true.
    fn solve(
        &mut self,
        context: Context,
        guards: &[Guard],
        is_first_pass: bool,
    ) -> Option<Example> {
        let Lints { program, workflow, .. } = *self.lints;
        let own = || context.ending.candidates(workflow, context.activity).map(|(_, own)| own);
        let tests = guards.iter().flat_map(Guard::formulas);
        let mut solver = Solver::new(program, workflow, own().flatten().chain(tests), &[]);

        let mut goals = Vec::new();
        for formula in own() {
            let arm = solver.encode(formula, context);
            if !solver.assume_false(&arm) {
                goals.push((arm, Verdict::False));
            }
        }
        for guard in guards {
            if let Some(target) = guard.target {
                let changes = self.changes.get_or_insert_with(|| Changes::of(self.lints));
                let own = changes.by_activity.get(&target);
                let others = in_branch(self.lints, target).then_some(&changes.in_branches);
                solver.change_where(|datum| {
                    own.into_iter().chain(others).any(|set| set.contains(datum))
                });
            }
            let context = Context { activity: guard.source, ending: Ending::Done };
            for &(formula, verdict) in &guard.tests {
                goals.push((solver.encode(Some(formula), context), verdict));
            }
            goals.push_all(guard.repeats_if.map(|formula| match is_first_pass {
                true => (solver.encode_first_pass(guard.source), Verdict::True),
                false => (solver.encode(Some(formula), context), Verdict::True),
            }));
        }
        let goals = goals.iter().map(|(goal, verdict)| (goal, *verdict)).collect_vec();
        match solver.solve(&goals) {
            (Answer::Yes(example), _) => Some(example),
            (Answer::No | Answer::Unknown, _) => None,
        }
    }
}

impl Changes {
    fn of(lints: &Lints) -> Self {
        let mut changes = Self { relayed: relayed(lints), ..Self::default() };
        for (id, step) in lints.steps().all.iter() {
            if let Effect::Stuck(ending) = step.effect {
                changes.stuck.or_default(step.activity).push((ending, id));
            }
            let Some(datum) = Datum::changed_by(&step.effect) else { continue };
            changes.by_activity.or_default(step.activity).insert(datum);
            if in_branch(lints, step.activity) && !matches!(datum, Datum::Count(_)) {
                changes.in_branches.insert(datum);
            }
        }
        changes
    }
}

/// Whether the activity itself has stored a result or a free answer in the attribute.
fn is_just_supplied(lints: &Lints, Context { activity, ending }: Context, id: AttributeId) -> bool {
    match (&lints.workflow.activities[activity].work, ending) {
        (Work::Call(call), Ending::Done) => call
            .outputs
            .iter()
            .any(|it| matches!(it, Output::Value { to, .. } if to.attribute == id)),
        (Work::Wait(wait), Ending::Event { .. }) => wait.reply.is_some_and(|to| to.attribute == id),
        _ => false,
    }
}

/// The first of `values` for each subject that `shown` has.
fn for_subjects_of(shown: Example, mut values: Example) -> Example {
    let subjects: Set<_> = shown.into_iter().map(|(subject, _)| subject).collect();
    let mut seen = Set::new();
    values.retain(|(subject, _)| subjects.contains(subject) && seen.insert(subject.clone()));
    values
}

fn in_branch(lints: &Lints, activity: ActivityId) -> bool {
    let structure = &lints.workflow.structure;
    let mut scopes = structure.enclosing(structure.activity_scopes[activity]);
    scopes.any(|scope| matches!(structure.scopes[scope], Scope::Branch { .. }))
}
