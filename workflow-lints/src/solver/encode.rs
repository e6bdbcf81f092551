//! Turns conditions into questions.

use std::cmp::Ordering;
use std::ops::Range;

use workflow_core::diagnostic::Span;
use workflow_core::flow::{Ending, Told, compare};
use workflow_core::model::{
    ActivityId, Comparison, EventValue, Formula, ObjectId, Operand, Outcome, Output, Place, Read,
    Type, Value, Work,
};

use super::{
    Encoded, Interval, Next, Question, RELATIONS, Scale, Solver, Subject, VariableId, Verdict,
};

/// Where a condition is evaluated.
#[derive(Clone, Copy)]
pub(crate) struct Context {
    pub activity: ActivityId,
    pub ending: Ending,
}

/// An operand, as far as it is known.
#[derive(Clone)]
enum Term {
    Known(Value),
    Variable(VariableId),
    /// A boolean that tells whether a variable lies at a point.
    LiesAt(VariableId, i128),
    Absent(Span),
}

/// Where to go on, if a test is true and if it is false.
type Exits = (Next, Next);

const CONCLUSIONS: Exits = (Next::Conclude(Verdict::True), Next::Conclude(Verdict::False));

impl Solver<'_> {
    /// Encodes a condition, which holds if there is none.
    pub fn encode(&mut self, formula: Option<&Formula>, context: Context) -> Encoded {
        let mut absent = Vec::new();
        let encoded = self.record(|solver| match formula {
            Some(formula) => solver.formula(formula, context, CONCLUSIONS, &mut absent),
            None => CONCLUSIONS.0,
        });
        Encoded { absent, ..encoded }
    }

    /// Encodes that a list is empty.
    pub fn encode_empty(&mut self, list: ObjectId) -> Encoded {
        let size = self.count(Subject::Size(list));
        self.record(|solver| solver.lies_at(size, 0, CONCLUSIONS))
    }

    /// Encodes that no pass of a loop has finished.
    pub fn encode_first_pass(&mut self, begin: ActivityId) -> Encoded {
        let count = self.count(Subject::LoopCount(begin));
        self.record(|solver| solver.lies_at(count, 0, CONCLUSIONS))
    }

    /// Encodes the condition of a loop, for when so many of its passes have finished.
    pub fn encode_after_passes(
        &mut self,
        formula: &Formula,
        context: Context,
        passes: i128,
    ) -> Encoded {
        self.passes = Some((context.activity, passes));
        let encoded = self.encode(Some(formula), context);
        self.passes = None;
        encoded
    }

    /// Encodes that a place has no value.
    pub fn encode_unset(&mut self, place: &Place) -> Encoded {
        let variable = self.place(place);
        let missing = self.variables[variable].scale.missing();
        self.record(|solver| solver.ask(variable, [(missing, CONCLUSIONS.0)]))
    }

    /// Encodes that a place holds a value.
    pub fn encode_holds(&mut self, place: &Place, value: &Value) -> Encoded {
        let variable = self.place(place);
        self.encode_equal(variable, value.clone())
    }

    /// Encodes that the event of this name completed a wait.
    pub fn encode_accepted(&mut self, activity: ActivityId, name: String) -> Encoded {
        let variable = self.event_name(activity);
        self.encode_equal(variable, Value::String(name))
    }

    fn encode_equal(&mut self, variable: VariableId, value: Value) -> Encoded {
        let (left, right) = (Term::Variable(variable), Term::Known(value));
        self.record(|solver| solver.comparison(left, Comparison::Equal, right, CONCLUSIONS))
    }

    /// Encodes that an answer to a decision was picked.
    pub fn encode_picked(&mut self, activity: ActivityId, answer: usize) -> Encoded {
        let (variable, point) = self.picked(activity, answer);
        self.record(|solver| solver.lies_at(variable, point, CONCLUSIONS))
    }

    fn record(&mut self, encode: impl FnOnce(&mut Self) -> Next) -> Encoded {
        let first = self.questions.len();
        let entry = encode(self);
        Encoded { entry, questions: first..self.questions.len(), absent: Vec::new() }
    }

    fn formula(
        &mut self,
        formula: &Formula,
        context: Context,
        (yes, no): Exits,
        absent: &mut Vec<Span>,
    ) -> Next {
        match formula {
            Formula::All(parts) => parts
                .iter()
                .rfold(yes, |rest, part| self.formula(part, context, (rest, no), absent)),
            Formula::Any(parts) => parts
                .iter()
                .rfold(no, |rest, part| self.formula(part, context, (yes, rest), absent)),
            Formula::IsNothing(place) => {
                let variable = self.place(place);
                let scale = &self.variables[variable].scale;
                let Range { start, end } = scale.present();
                let something = start + i128::from(matches!(scale, Scale::Text(_)));
                self.ask(variable, [(something..end, no), (scale.missing().start..something, yes)])
            }
            Formula::Compare(left, comparison, right) => {
                match (self.term(left, context), self.term(right, context)) {
                    (Term::Absent(span), _) | (_, Term::Absent(span)) => {
                        absent.push(span);
                        Next::Conclude(Verdict::Absent(span))
                    }
                    (left, right) => self.comparison(left, *comparison, right, (yes, no)),
                }
            }
        }
    }

    fn term(&mut self, read: &Read, Context { activity, ending }: Context) -> Term {
        Term::Variable(match &read.operand {
            Operand::Literal(value) => return Term::Known(value.clone()),
            Operand::Place(place) => self.place(place),
            Operand::Size(list) => self.count(Subject::Size(*list)),
            Operand::IsEmpty(list) => return Term::LiesAt(self.count(Subject::Size(*list)), 0),
            &Operand::LoopCount(begin) => match self.passes {
                Some((own, passes)) if own == begin => return Term::Known(Value::Integer(passes)),
                _ => self.count(Subject::LoopCount(begin)),
            },
            Operand::Occurrence | Operand::TaskId | Operand::Now => self.opaque(read.ty),
            Operand::Outcome(outcome) => match (ending.tells(outcome), outcome) {
                (Told::Exactly(value), _) => return Term::Known(value),
                (Told::Absent, _) => return Term::Absent(read.span),
                (Told::Open, Outcome::Event(EventValue::Name)) => self.event_name(activity),
                (Told::Open, &Outcome::Picked(answer)) => {
                    let (variable, point) = self.picked(activity, answer);
                    return Term::LiesAt(variable, point);
                }
                (Told::Open, _) => match self.stored_in(activity, outcome, read.ty) {
                    Some(place) => self.place(&place),
                    None => self.typed(Subject::Outcome(activity, outcome.clone()), read.ty),
                },
            },
        })
    }

    /// The attribute that holds the same value as an outcome, when the split is evaluated.
    fn stored_in(&self, activity: ActivityId, outcome: &Outcome, ty: Type) -> Option<Place> {
        let place = match (&self.workflow.activities[activity].work, outcome) {
            (Work::Call(call), Outcome::Result(wanted)) => {
                call.outputs.iter().find_map(|output| match output {
                    Output::Value { path, to } if path == wanted => Some(*to),
                    _ => None,
                })
            }
            // The name of the event has a variable with fewer values.
            (Work::Wait(wait), Outcome::Event(wanted)) if *wanted != EventValue::Name => {
                wait.outputs.iter().find(|(value, _)| value == wanted).map(|&(_, to)| to)
            }
            (Work::Wait(wait), Outcome::Reply) => wait.reply,
            _ => None,
        };
        place.filter(|it| it.index.is_none() && self.workflow.attributes[it.attribute].ty == ty)
    }

    fn comparison(
        &mut self,
        left: Term,
        comparison: Comparison,
        right: Term,
        exits: Exits,
    ) -> Next {
        let exit = |order| if comparison.holds(order) { exits.0 } else { exits.1 };
        match (left, right) {
            (Term::Known(left), Term::Known(right)) => exit(compare(&left, &right)),
            (Term::Variable(variable), Term::Known(value)) => {
                let parts = self.variables[variable].scale.divide(&value);
                self.ask(variable, parts.map(|(order, interval)| (interval, exit(order))))
            }
            (Term::Variable(left), Term::Variable(right)) if left <= right => {
                self.relation(left, right, exit)
            }
            (Term::LiesAt(variable, point), other) => {
                let [yes, no] = [true, false].map(|value| {
                    self.comparison(
                        Term::Known(Value::Bool(value)),
                        comparison,
                        other.clone(),
                        exits,
                    )
                });
                self.lies_at(variable, point, (yes, no))
            }
            (Term::Absent(span), _) => Next::Conclude(Verdict::Absent(span)),
            (left, right) => self.comparison(right, mirror(comparison), left, exits),
        }
    }

    fn relation(
        &mut self,
        left: VariableId,
        right: VariableId,
        exit: impl Fn(Option<Ordering>) -> Next,
    ) -> Next {
        let [(ordered, unordered), (other_ordered, other_unordered)] =
            [left, right].map(|variable| {
                let scale = &self.variables[variable].scale;
                (scale.ordered(), scale.unordered())
            });
        let compared = if left == right {
            exit(Some(Ordering::Equal))
        } else {
            let relation = self.variable(Subject::Relation(left, right), |_| Scale::Integer(0..3));
            let compared = self.ask(
                relation,
                [0, 1, 2].map(|at| (at..at + 1, exit(Some(RELATIONS[at as usize])))),
            );
            self.ask(right, [(other_ordered, compared), (other_unordered, exit(None))])
        };
        self.ask(left, [(ordered, compared), (unordered, exit(None))])
    }

    fn lies_at(&mut self, variable: VariableId, point: i128, (yes, no): Exits) -> Next {
        let Range { start, end } = self.variables[variable].scale.present();
        self.ask(variable, [(point..point + 1, yes), (point + 1..end, no), (start..point, no)])
    }

    fn ask<const N: usize>(
        &mut self,
        variable: VariableId,
        answers: [(Interval, Next); N],
    ) -> Next {
        let mut merged: Vec<(Interval, Next)> = Vec::with_capacity(N);
        for (interval, next) in answers {
            let touches =
                |other: &Interval| other.end == interval.start || other.start == interval.end;
            match merged.iter_mut().find(|(other, same)| *same == next && touches(other)) {
                _ if interval.is_empty() => {}
                Some((other, _)) => {
                    *other = other.start.min(interval.start)..other.end.max(interval.end);
                }
                None => merged.push((interval, next)),
            }
        }
        Next::Ask(self.questions.push(Question { variable, answers: merged }))
    }
}

/// The comparison that says the same with its operands swapped.
fn mirror(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Less => Comparison::Greater,
        Comparison::LessOrEqual => Comparison::GreaterOrEqual,
        Comparison::Greater => Comparison::Less,
        Comparison::GreaterOrEqual => Comparison::LessOrEqual,
        Comparison::Equal | Comparison::NotEqual => comparison,
    }
}
