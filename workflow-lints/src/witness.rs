//! Looks for a run that comes to a step, such as before an attribute has a value.
//!
//! A path through the steps is not enough: its conditions may contradict each other, as when the
//! write and the read are guarded by the same test. So each path goes to the solver, and if that
//! refuses it, the search is repeated without one of the steps that may be to blame.

use std::collections::VecDeque;

use workflow_core::flow::walk::postorder;
use workflow_core::flow::{Effect, Step, StepId, Steps, Written, starts_unset, unset_key};
use workflow_core::lean::{LeanIterator, LeanVec};
use workflow_core::map::{Map, Set};
use workflow_core::model::{AttributeId, Origin, Program, Value, Workflow};
use workflow_core::table::Table;

use crate::solver::{Answer, Context, Datum, Encoded, Example, Solver, Verdict};

/// How many paths are tried for one read.
const ATTEMPTS: usize = 48;
/// How many steps of each kind are suspected when a path is refused.
const SUSPECTS: usize = 12;
/// How many steps may be visited for all reads together, and how many more for each step there is.
const BASE_BUDGET: usize = 200_000;
const BUDGET_A_STEP: usize = 32;

pub(super) struct Witnesses<'s, 'a> {
    program: &'a Program,
    workflow: &'a Workflow,
    steps: &'s Steps<'a>,
    /// What a parent passes in, in place of the first values.
    supplied: &'s Set<AttributeId>,
    budget: usize,
    /// How far the current search has come at each step. It is clean between searches.
    marks: Table<StepId, Mark>,
    on_path: Table<StepId, bool>,
}

/// Steps that can follow each other.
pub(super) struct Run {
    pub path: Vec<StepId>,
    /// The values that lead along it. Of those for one subject, the latest is the last.
    pub values: Example,
}

#[derive(Clone, Copy, Default)]
struct Mark {
    is_avoided: bool,
    arrivals: usize,
    /// The step from which it was first reached.
    from: Option<StepId>,
}

/// What has to be so at a step.
struct Demand {
    step: StepId,
    condition: Encoded,
    verdict: Verdict,
}

/// The steps that may be why no values lead along a path, the latest first.
struct Suspects {
    /// The step whose demand could not be met, and those with demands on the same variables.
    conflicting: Vec<StepId>,
    others: Vec<StepId>,
}

impl<'s, 'a> Witnesses<'s, 'a> {
    pub fn new(
        program: &'a Program,
        workflow: &'a Workflow,
        steps: &'s Steps<'a>,
        supplied: &'s Set<AttributeId>,
    ) -> Self {
        let budget = BASE_BUDGET + BUDGET_A_STEP * steps.all.len();
        let (marks, on_path) = (steps.all.filled(Mark::default()), steps.all.filled(false));
        Self { program, workflow, steps, supplied, budget, marks, on_path }
    }

    /// A run that comes to `target`, while the attribute `unset` has no value.
    pub fn find(&mut self, unset: Option<AttributeId>, target: StepId) -> Option<Run> {
        // A path often has several conflicts, so a search that resolves one goes straight on to the
        // next. Steps that have no part in a conflict are avoided only when nothing else is left.
        let mut queue = VecDeque::from([Vec::new()]);
        let (mut tried, mut attempts) = (Set::new(), 0);
        while attempts < ATTEMPTS && self.budget > 0 {
            let avoided = queue.pop_front()?;
            let Some(path) = self.path(unset, target, &avoided) else { continue };
            attempts += 1;
            let Suspects { conflicting, others } = match self.replay(&path) {
                Ok(values) => return Some(Run { path, values }),
                Err(suspects) => suspects,
            };
            let mut avoid = |step| {
                let mut more = avoided.clone();
                (more.insert_sorted(step) && tried.insert(more.clone())).then_some(more)
            };
            for more in conflicting.into_iter().take(SUSPECTS).rev().filter_map(&mut avoid) {
                queue.push_front(more);
            }
            queue.extend(others.into_iter().take(SUSPECTS).filter_map(avoid));
        }
        None
    }

    /// A shortest path on which nothing gives the attribute a value, with each branch of a join.
    fn path(
        &mut self,
        unset: Option<AttributeId>,
        target: StepId,
        avoided: &[StepId],
    ) -> Option<Vec<StepId>> {
        let steps = &self.steps.all;
        for &id in avoided {
            self.marks[id].is_avoided = true;
        }
        let (mut reached, mut touched) = (vec![self.steps.start], Vec::new());
        let (mut visited, mut cost) = (0, 0);
        while visited < reached.len() && reached[visited] != target {
            let id = reached[visited];
            let step = &steps[id];
            visited += 1;
            if unset.is_some() && step.effect.assures() == unset || self.marks[id].is_avoided {
                continue;
            }
            cost += step.after.len();
            for &next in &step.after {
                if id == self.steps.start && self.lacks_key(next) {
                    continue;
                }
                let mark = &mut self.marks[next];
                if mark.arrivals == 0 {
                    mark.from = Some(id);
                    touched.push(next);
                }
                mark.arrivals += 1;
                let Step { effect, before, .. } = &steps[next];
                if mark.arrivals == if let Effect::Join = effect { before.len() } else { 1 } {
                    reached.push(next);
                }
            }
        }
        self.budget = self.budget.saturating_sub(cost);

        let path = (visited < reached.len()).then(|| {
            postorder(target, &mut self.on_path, |id| match steps[id].effect {
                Effect::Join => steps[id].before.iter().copied(),
                Effect::Evaluated(ref split) => std::slice::from_ref(split).iter().copied(),
                _ => self.marks[id].from.as_slice().iter().copied(),
            })
        });
        touched.extend_from_slice(avoided);
        for id in touched {
            self.marks[id] = Mark::default();
        }
        for &id in path.iter().flatten() {
            self.on_path[id] = false;
        }
        path
    }

    /// Whether the step is an interrupt that cannot fire at the start, but for a setter.
    fn lacks_key(&self, step: StepId) -> bool {
        let Effect::Interrupt(id) = self.steps.all[step].effect else { return false };
        unset_key(self.workflow, id).is_some_and(|key| !self.supplied.contains(&key.attribute))
    }

    /// Values that lead along a path, or the steps that may be why none do.
    fn replay(&mut self, path: &[StepId]) -> Result<Example, Suspects> {
        // Solving costs much more for each step than searching does.
        self.budget = self.budget.saturating_sub(4 * path.len());
        // An AND split evaluates all its conditions before any of its branches runs.
        let mut ranks = Map::new();
        let mut path = path.to_vec();
        for &step in &path {
            let next = ranks.len();
            ranks.or_insert(self.steps.all[step].activity, next);
        }
        path.order_by_key(|&step| ranks[&self.steps.all[step].activity]);
        let (mut solver, demands) = self.demands(&path);
        let goals = demands.iter().map(|demand| (&demand.condition, demand.verdict)).collect_vec();
        let met = match solver.solve(&goals) {
            (Answer::Yes(values), _) => return Ok(values),
            (Answer::No | Answer::Unknown, met) => met,
        };

        let failed = demands.get(met).into_iter();
        let variables = failed.flat_map(|d| solver.variables_of(&d.condition)).collect::<Set<_>>();
        let (mut conflicting, mut others) = (Vec::new(), Vec::new());
        for demand in demands.iter().take(met + 1).rev().filter(|it| it.step != self.steps.start) {
            let mut asked = solver.variables_of(&demand.condition);
            let is_related = asked.any(|other| variables.contains(&other))
                || demands.get(met).is_some_and(|failed| failed.step == demand.step);
            if is_related { &mut conflicting } else { &mut others }.push(demand.step);
        }
        Err(Suspects { conflicting, others })
    }

    /// What has to be so for a run to follow a path.
    fn demands(&self, path: &[StepId]) -> (Solver<'a>, Vec<Demand>) {
        let (workflow, steps) = (self.workflow, &self.steps.all);
        let mut stored = Vec::new();
        let mut values = Vec::new();
        let mut accepted = None;
        for &id in path {
            match &steps[id].effect {
                Effect::Accept(event) => {
                    accepted = Some(Value::String(self.program.events[*event].name()));
                }
                Effect::Write(_, Written::Exactly(value)) => stored.push(value.clone()),
                Effect::Write(_, Written::EventName) => stored.push_all(accepted.clone()),
                Effect::Read(place) | Effect::Probe(place) => {
                    if let Origin::Initial(value) = &workflow.attributes[place.attribute].origin {
                        values.push(value);
                    }
                }
                _ => {}
            }
        }
        values.push_all(&stored);
        let tests = path.iter().filter_map(|&id| match steps[id].effect {
            Effect::Test { test, .. } => Some(test),
            _ => None,
        });
        let mut solver = Solver::new(self.program, workflow, tests, &values);

        // A run that tests an unset attribute fails there, and so is not one that gets stuck.
        let ends_stuck = path.iter().any(|&id| matches!(steps[id].effect, Effect::Stuck(_)));
        let mut stored = stored.iter();
        // The data that has been given its first value, or has been written since.
        let mut known = Set::new();
        let (mut refilled, mut demands) = (Vec::new(), Vec::new());
        for &step in path {
            let activity = steps[step].activity;
            let mut demand = |step, condition, holds| {
                let verdict = if holds { Verdict::True } else { Verdict::False };
                demands.push(Demand { step, condition, verdict });
            };
            match &steps[step].effect {
                Effect::Read(place) | Effect::Probe(place) => {
                    let attribute = &workflow.attributes[place.attribute];
                    let has_given_items = workflow.starts_with_items(attribute.object)
                        && !refilled.contains(&attribute.object);
                    if let Origin::Initial(value) = &attribute.origin
                        && !has_given_items
                        && !self.supplied.contains(&place.attribute)
                        && known.insert(Datum::Attribute(place.attribute))
                    {
                        demand(self.steps.start, solver.encode_holds(place, value), true);
                    } else if ends_stuck
                        && starts_unset(workflow, place)
                        && !self.supplied.contains(&place.attribute)
                        && known.insert(Datum::Attribute(place.attribute))
                    {
                        demand(self.steps.start, solver.encode_unset(place), true);
                    }
                }
                &Effect::Measure(list, _) | &Effect::Empty(list, _) => {
                    let mut columns = workflow.objects[list].attributes.iter();
                    if known.insert(Datum::List(list))
                        && !workflow.starts_with_items(list)
                        && !columns.any(|id| self.supplied.contains(id))
                    {
                        demand(self.steps.start, solver.encode_empty(list), true);
                    }
                    if let Effect::Empty(_, holds) = steps[step].effect {
                        demand(step, solver.encode_empty(list), holds);
                    }
                }
                Effect::Write(place, written) => {
                    known.insert(Datum::Attribute(place.attribute));
                    solver.change(Datum::Attribute(place.attribute));
                    if !matches!(written, Written::Anything)
                        && let Some(value) = stored.next()
                    {
                        demand(step, solver.encode_holds(place, value), true);
                    }
                }
                &Effect::Fill(list) => {
                    refilled.push(list);
                    known.insert(Datum::List(list));
                    solver.change(Datum::List(list));
                }
                &Effect::Enter(begin) | &Effect::Count(begin) => {
                    solver.change(Datum::Count(begin));
                    let is_first = matches!(steps[step].effect, Effect::Enter(_));
                    demand(step, solver.encode_first_pass(begin), is_first);
                }
                &Effect::Test { test, holds, ending } => {
                    demand(step, solver.encode(Some(test), Context { activity, ending }), holds);
                }
                &Effect::Picked(answer, holds) => {
                    demand(step, solver.encode_picked(activity, answer), holds);
                }
                &Effect::Accept(event) => {
                    let name = self.program.events[event].name();
                    demand(step, solver.encode_accepted(activity, name), true);
                }
                Effect::None
                | Effect::Join
                | Effect::Evaluated(_)
                | Effect::Found(_)
                | Effect::Ends(_)
                | Effect::Stuck(_)
                | Effect::Follow(_)
                | Effect::Interrupt(_) => {}
            }
        }
        (solver, demands)
    }
}
