//! The steps of splits, joins, loops and conditions.

use super::{Builder, Effect, StepId, Steps};
use crate::flow::{Ending, Told, compare, unset_key};
use crate::lean::LeanVec;
use crate::model::{
    ActivityId, Formula, Gate, Operand, Read, Role, Scope, TransitionId, Value, Work, Workflow,
};
use crate::table::Table;

pub(super) fn build(workflow: &Workflow) -> Steps<'_> {
    let graph = &workflow.graph;
    let mut builder = Builder { workflow, steps: Table::default(), activity: graph.start };
    let start = builder.add(Effect::None);
    let mut add = |activity, effect| {
        builder.activity = activity;
        builder.add(effect)
    };
    let mut anchors = Anchors {
        entries: graph.nodes.ids().map(|activity| add(activity, Effect::None)).collect(),
        follows: graph.transitions.iter().map(|(id, t)| add(t.from, Effect::Follow(id))).collect(),
        arrivals: graph.transitions.filled(None),
    };

    builder.link(start, anchors.entries[graph.start]);
    // The step that follows each write to a key, and leads to the interrupts that need it.
    let mut keys = workflow.attributes.filled(None);
    for (id, &(target, _)) in graph.interrupts.iter() {
        // The very first step can fail and leave the instance open to an interrupt.
        builder.activity = target;
        let mut fired = builder.then(start, Effect::Interrupt(id));
        if let Some(key) = unset_key(workflow, id) {
            let armed = *keys[key.attribute].get_or_insert_with(|| builder.add(Effect::None));
            builder.link(armed, fired);
            fired = builder.then(fired, Effect::Found(key));
        }
        let stored = builder.store_fields(fired, &workflow.interrupts[id]);
        builder.link(stored, anchors.entries[target]);
    }
    for (id, transition) in graph.transitions.iter() {
        let scope = workflow.structure.scopes[workflow.structure.transition_scopes[id]];
        let joins = graph.nodes[transition.to].join == Gate::And && !transition.cancels;
        match scope {
            Scope::Branch { first, .. } if joins => {
                anchors.arrivals[first] = Some(anchors.follows[id])
            }
            _ => builder.link(anchors.follows[id], anchors.entries[transition.to]),
        }
    }

    let mut end = None;
    for (activity, node) in graph.nodes.iter() {
        builder.activity = activity;
        match node.role {
            Role::LoopBegin(loop_end) => builder.whole_loop(activity, loop_end, &anchors),
            Role::LoopEnd(_) => {}
            Role::Start | Role::End | Role::Step | Role::Wait => {
                let first = builder.steps.len();
                let endings = builder.work(anchors.entries[activity]);
                let mut armed = Vec::new();
                for step in builder.steps.values().skip(first) {
                    if let Effect::Write(place, _) = step.effect {
                        armed.push_all(keys[place.attribute]);
                    }
                }
                for (ending, done) in endings {
                    let done = builder.then(done, Effect::Ends(ending));
                    if !matches!(ending, Ending::Failure | Ending::Deadline) {
                        for &step in &armed {
                            builder.link(done, step);
                        }
                    }
                    end = end.or((node.role == Role::End).then_some(done));
                    builder.split(done, ending, &anchors);
                }
            }
        }
    }
    Steps { all: builder.steps, start, end }
}

/// The steps that others are linked to before they are built.
struct Anchors {
    /// Past the join of each activity.
    entries: Table<ActivityId, StepId>,
    follows: Table<TransitionId, StepId>,
    /// Where the branch that a transition starts arrives at its AND join.
    arrivals: Table<TransitionId, Option<StepId>>,
}

/// The steps at which a condition has come out true, and those at which it has come out false.
#[derive(Default)]
struct Verdicts {
    yes: Vec<StepId>,
    no: Vec<StepId>,
}

impl<'a> Builder<'a> {
    fn whole_loop(&mut self, begin: ActivityId, end: ActivityId, anchors: &Anchors) {
        let Work::Loop(work) = &self.workflow.activities[begin].work else { return };
        let formula = &work.condition.formula;

        let notified = self.notify(anchors.entries[begin]);
        let entered = self.then(notified, Effect::Enter(begin));
        let first = self.test(entered, work.tests_first.then_some(formula), Ending::Done, true);

        self.activity = end;
        let notified = self.notify(anchors.entries[end]);
        let counted = self.then(notified, Effect::Count(begin));
        let next = self.test(counted, Some(formula), Ending::Done, false);
        let left = self.merge(&[first.no, next.no].concat());
        self.split(left, Ending::Done, anchors);

        self.activity = begin;
        let pass = self.merge(&[first.yes, next.yes].concat());
        self.split(pass, Ending::Done, anchors);
    }

    fn split(&mut self, from: StepId, ending: Ending, anchors: &Anchors) {
        let (workflow, activity) = (self.workflow, self.activity);
        let is_parallel = workflow.graph.nodes[activity].split == Gate::And;
        // The join follows each branch having arrived or been skipped, and one having arrived.
        let (mut settled, mut arrivals) = (Vec::new(), Vec::new());
        let (mut next, mut one_always_starts) = (from, false);
        for (transition, formula) in ending.candidates(workflow, activity) {
            let Verdicts { yes, mut no } = self.test(next, formula, ending, false);
            for &step in &yes {
                self.link(step, anchors.follows[transition]);
            }
            if is_parallel {
                let either = self.merge(&[&yes[..], &no[..]].concat());
                next = self.then(either, Effect::Evaluated(from));
                one_always_starts |= no.is_empty();
                let arrival = anchors.arrivals[transition].filter(|_| !yes.is_empty());
                arrivals.push_all(arrival);
                no.push_all(arrival);
                settled.push(self.merge(&no));
            } else {
                next = self.merge(&no);
            }
        }
        if is_parallel && !one_always_starts {
            next = from;
            for (_, formula) in ending.candidates(workflow, activity) {
                let no = self.test(next, formula, ending, false).no;
                next = self.merge(&no);
            }
        }
        if !one_always_starts && !self.steps[next].before.is_empty() {
            self.then(next, Effect::Stuck(ending));
        }
        if let Some(join) = workflow.structure.joins[activity] {
            let any = if one_always_starts { from } else { self.merge(&arrivals) };
            let joined = self.add(Effect::Join);
            for step in [from, any].into_iter().chain(settled) {
                self.link(step, joined);
            }
            self.link(joined, anchors.entries[join]);
        }
    }

    /// Evaluates a formula, which holds if there is none.
    fn test(
        &mut self,
        from: StepId,
        formula: Option<&'a Formula>,
        ending: Ending,
        before_first_pass: bool,
    ) -> Verdicts {
        let Some(test) = formula else { return Verdicts { yes: vec![from], no: Vec::new() } };
        let (read, known) = match test {
            Formula::All(parts) | Formula::Any(parts) => {
                let is_all = matches!(test, Formula::All(_));
                let (mut going_on, mut decided) = (vec![from], Vec::new());
                for part in parts {
                    let next = self.merge(&going_on);
                    let Verdicts { yes, no } =
                        self.test(next, Some(part), ending, before_first_pass);
                    let (on, done) = if is_all { (yes, no) } else { (no, yes) };
                    going_on = on;
                    decided.push_all(done);
                }
                let (yes, no) = if is_all { (going_on, decided) } else { (decided, going_on) };
                return Verdicts { yes, no };
            }
            Formula::IsNothing(place) => (self.then(from, Effect::Probe(*place)), None),
            Formula::Compare(left, comparison, right) => {
                let values = [left, right].map(|read| self.known(read, ending, before_first_pass));
                let known = match &values {
                    [Some(left), Some(right)] => Some(comparison.holds(compare(left, right))),
                    _ => None,
                };
                (self.read_all(from, [left, right]), known)
            }
        };
        let mut verdicts = Verdicts::default();
        for (holds, steps) in [(true, &mut verdicts.yes), (false, &mut verdicts.no)] {
            if known != Some(!holds) {
                steps.push(self.then(read, Effect::Test { test, holds, ending }));
            }
        }
        verdicts
    }

    fn known(&self, read: &Read, ending: Ending, before_first_pass: bool) -> Option<Value> {
        match &read.operand {
            Operand::Literal(value) => Some(value.clone()),
            Operand::LoopCount(begin) if before_first_pass && *begin == self.activity => {
                Some(Value::Integer(0))
            }
            Operand::Outcome(outcome) => match ending.tells(outcome) {
                Told::Exactly(value) => Some(value),
                Told::Absent | Told::Open => None,
            },
            _ => None,
        }
    }
}
