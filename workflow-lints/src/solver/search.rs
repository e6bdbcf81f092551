//! The search for values that meet some goals.

use std::ops::ControlFlow;

use workflow_core::lean::{LeanIterator, LeanVec};
use workflow_core::map::Map;
use workflow_core::model::Value;
use workflow_core::table::Id;

use super::{
    Encoded, Goal, Interval, Next, QuestionId, RELATIONS, Solver, Subject, VariableId, Verdict,
};

/// The steps that any search may take, and those that it gets for each question.
const BASE_STEPS: usize = 2_048;
const STEPS_A_QUESTION: usize = 16;

/// Whether goals can be met.
pub(crate) enum Answer {
    Yes(Example),
    No,
    /// The budget ran out, or no values were found for variables that are compared with others.
    Unknown,
}

/// Values that meet the goals. One that is `None` is missing.
pub(crate) type Example = Vec<(Subject, Option<Value>)>;

/// A question with answers that are still to be tried.
struct Choice {
    goal: usize,
    question: QuestionId,
    tried: usize,
    /// The range of the question's variable before it was asked.
    range: Interval,
}

/// How a search ended that was not stopped.
pub(super) enum Finish {
    Exhausted,
    OutOfSteps,
}

impl Solver<'_> {
    /// Whether no values meet the goals. This is only true where it is certain.
    pub fn refutes(&mut self, goals: &[Goal]) -> bool {
        let found = self.search(goals, &mut 0, |_, _| ControlFlow::Break(()));
        matches!(found, ControlFlow::Continue(Finish::Exhausted))
    }

    /// Looks for values that meet the goals. Also gives the number of goals that were met together,
    /// counting from the first.
    pub fn solve(&mut self, goals: &[Goal]) -> (Answer, usize) {
        let (mut met, mut attempts) = (0, 0);
        let found = self.search(goals, &mut met, |solver, asked| {
            attempts += 1;
            match solver.example(asked) {
                Some(example) => ControlFlow::Break(Answer::Yes(example)),
                None if attempts == STEPS_A_QUESTION => ControlFlow::Break(Answer::Unknown),
                None => ControlFlow::Continue(()),
            }
        });
        let answer = match found {
            ControlFlow::Break(answer) => answer,
            ControlFlow::Continue(Finish::Exhausted) if attempts == 0 => Answer::No,
            ControlFlow::Continue(_) => Answer::Unknown,
        };
        (answer, met)
    }

    /// Assumes from now on that a condition is false, if it is about just one variable. That takes
    /// no time in later searches, so a split may have any number of such arms.
    pub fn assume_false(&mut self, condition: &Encoded) -> bool {
        let mut variables = self.variables_of(condition);
        let Some(variable) = variables.next() else { return false };
        if !variables.all(|other| other == variable) {
            return false;
        }
        drop(variables);
        let mut kept = Vec::new();
        let finish = self.search(&[(condition, Verdict::False)], &mut 0, |solver, _| {
            kept.push(solver.variables[variable].range.clone());
            ControlFlow::<()>::Continue(())
        });
        if !matches!(finish, ControlFlow::Continue(Finish::Exhausted)) {
            return false;
        }
        let variable = &mut self.variables[variable];
        kept.order_by_key(|interval| interval.start);
        let (mut from, end) = (variable.range.start, variable.range.end);
        for interval in kept.into_iter().chain(std::iter::once(end..end)) {
            if from < interval.start {
                variable.exclude(from..interval.start);
            }
            from = interval.end;
        }
        true
    }

    /// Takes back what was assumed.
    pub fn forget(&mut self) {
        for variable in self.variables.values_mut() {
            variable.excluded.clear();
        }
    }

    /// The variables that a condition asks about, some more than once.
    pub fn variables_of(&self, condition: &Encoded) -> impl Iterator<Item = VariableId> {
        let questions = condition.questions.clone().map(QuestionId::from_index);
        questions.map(|question| self.questions[question].variable)
    }

    /// Calls `found` for each way to meet the goals, with the variables narrowed to it.
    fn search<B>(
        &mut self,
        goals: &[Goal],
        most_met: &mut usize,
        mut found: impl FnMut(&mut Self, &[Choice]) -> ControlFlow<B>,
    ) -> ControlFlow<B, Finish> {
        let questions: usize = goals.iter().map(|(goal, _)| goal.questions.len() + 1).sum();
        let mut choices: Vec<Choice> = Vec::new();
        let mut position = Some((0, goals.first().map(|(goal, _)| goal.entry)));
        let mut result = ControlFlow::Continue(Finish::OutOfSteps);
        for _ in 0..BASE_STEPS + STEPS_A_QUESTION * questions {
            position = match position {
                Some((_, None)) => {
                    if let ControlFlow::Break(value) = found(self, &choices) {
                        result = ControlFlow::Break(value);
                        break;
                    }
                    None
                }
                Some((goal, Some(Next::Conclude(verdict)))) => {
                    (verdict == goals[goal].1).then(|| {
                        *most_met = (goal + 1).max(*most_met);
                        (goal + 1, goals.get(goal + 1).map(|(next, _)| next.entry))
                    })
                }
                Some((goal, Some(Next::Ask(question)))) => {
                    let range = self.variables[self.questions[question].variable].range.clone();
                    choices.push(Choice { goal, question, tried: 0, range });
                    None
                }
                None => {
                    let Some(choice) = choices.last_mut() else {
                        return ControlFlow::Continue(Finish::Exhausted);
                    };
                    let next = self.try_next(choice, goals[choice.goal].1);
                    let position = next.map(|next| (choice.goal, Some(next)));
                    if position.is_none() {
                        choices.pop();
                    }
                    position
                }
            };
        }
        for choice in choices.into_iter().rev() {
            self.variables[self.questions[choice.question].variable].range = choice.range;
        }
        result
    }

    /// Narrows a variable to the next possible answer, or restores it if there is none.
    fn try_next(&mut self, choice: &mut Choice, wanted: Verdict) -> Option<Next> {
        let question = &self.questions[choice.question];
        let variable = &mut self.variables[question.variable];
        variable.range = choice.range.clone();
        while let Some((interval, next)) = question.answers.get(choice.tried) {
            choice.tried += 1;
            let is_futile = matches!(next, Next::Conclude(verdict) if *verdict != wanted);
            if !is_futile && variable.first_open(interval).is_some() {
                variable.range =
                    interval.start.max(choice.range.start)..interval.end.min(choice.range.end);
                return Some(*next);
            }
        }
        None
    }

    /// A value for each variable that was asked about or has an assumption.
    fn example(&self, asked: &[Choice]) -> Option<Example> {
        let assumed = self.variables.iter().filter(|(_, variable)| !variable.excluded.is_empty());
        let asked = asked.iter().map(|choice| self.questions[choice.question].variable);
        let mut ids = assumed.map(|(id, _)| id).chain(asked).collect_vec();
        ids.order_by(Ord::cmp);
        let mut open = Map::new();
        for id in ids {
            open.or_insert(id, self.variables[id].first_open(&self.variables[id].range)?);
        }

        for id in open.keys().copied().collect_vec() {
            if let Subject::Relation(left, right) = self.variables[id].subject {
                let (one, other) = (open.get(&left)?, open.get(&right)?);
                let mut orders = open[&id].clone().map(|point| RELATIONS[point as usize]);
                let pair = orders.find_map(|order| {
                    let swapped = || self.pair((right, other), (left, one), order.reverse());
                    self.pair((left, one), (right, other), order).or(swapped().map(|(a, b)| (b, a)))
                })?;
                *open.get_mut(&left)? = pair.0..pair.0 + 1;
                *open.get_mut(&right)? = pair.1..pair.1 + 1;
            }
        }

        let mut example = Vec::new();
        for (id, interval) in open {
            let (subject, scale) = (&self.variables[id].subject, &self.variables[id].scale);
            let point = scale.example(&interval);
            let value = scale.present().contains(&point).then(|| scale.value(point));
            match subject {
                Subject::Opaque(_) => return None,
                Subject::Relation(..) => {}
                _ => example.push((subject.clone(), value)),
            }
        }
        Some(example)
    }

    /// Points in two intervals, of which the first compares with the second as `order` says.
    fn pair(
        &self,
        (left, one): (VariableId, &Interval),
        (right, other): (VariableId, &Interval),
        order: std::cmp::Ordering,
    ) -> Option<(i128, i128)> {
        let (scale, other_scale) = (&self.variables[left].scale, &self.variables[right].scale);
        [scale.example(one), one.start, one.end - 1].into_iter().find_map(|point| {
            let parts = other_scale.divide(&scale.value(point));
            let (_, part) = parts.iter().find(|(own, _)| *own == Some(order.reverse()))?;
            let both = part.start.max(other.start)..part.end.min(other.end);
            (!both.is_empty()).then(|| (point, other_scale.example(&both)))
        })
    }
}
