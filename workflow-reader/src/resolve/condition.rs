//! Resolves conditions, and checks that their operands can be compared.

use workflow_core::diagnostic::{Code, Diagnostic, Span};
use workflow_core::lean::LeanIterator;
use workflow_core::model::{
    Activity, Comparison, Condition, EventValue, Formula, Operand, Outcome, Read, TransitionId,
    Type, Value,
};
use workflow_core::table::Id;

use super::graph::Flow;
use super::outcome::Source;
use super::reference::{CONTEXTS, DEADLINE, DECISION, ERROR, EVENT, RESULT, Site};
use super::{Resolver, literal};
use crate::definition::{self as written, Reference, Test, Text};

/// The dots of a path that are tried as the end of an object's name, which may contain some.
const DOTS_IN_A_NAME: usize = 8;

/// An operand, before a literal has been given the type of the other side.
pub(super) enum Term<'a> {
    Read(Read),
    Literal { text: Text<'a>, own_type: Type },
}

impl Term<'_> {
    fn ty(&self) -> Type {
        match self {
            Self::Read(read) => read.ty,
            Self::Literal { own_type, .. } => *own_type,
        }
    }
}

impl<'a> Resolver<'_, '_, 'a> {
    pub(super) fn transition_conditions(
        &mut self,
        flow: &Flow,
        activities: &[Option<Activity>],
    ) -> Vec<Option<Condition>> {
        let transitions = &self.definition.transitions;
        let resolve = |(index, transition): (usize, &written::Transition<'a>)| {
            let condition = transition.condition.as_ref()?;
            let (site, source) =
                self.surroundings(TransitionId::from_index(index), flow, activities);
            // Left out, the condition would count as true.
            self.condition(condition, site, source).or_else(|| {
                self.report.add_consequence();
                None
            })
        };
        transitions.iter().enumerate().map(resolve).collect_vec()
    }

    pub(super) fn condition(
        &mut self,
        condition: &written::Condition<'a>,
        site: Site,
        source: Source<'_>,
    ) -> Option<Condition> {
        Some(Condition {
            formula: self.formula(&condition.formula, site, source)?,
            span: condition.span,
        })
    }

    fn formula(
        &mut self,
        formula: &written::Formula<'a>,
        site: Site,
        source: Source<'_>,
    ) -> Option<Formula> {
        let mut all = |parts: &[written::Formula<'a>]| {
            let parts = parts.iter().map(|part| self.formula(part, site, source)).collect_vec();
            parts.into_iter().collect::<Option<_>>()
        };
        match formula {
            written::Formula::All(parts) => all(parts).map(Formula::All),
            written::Formula::Any(parts) => all(parts).map(Formula::Any),
            written::Formula::Test(test) => self.test(*test, site, source),
        }
    }

    fn test(&mut self, test: Test<'a>, site: Site, source: Source<'_>) -> Option<Formula> {
        let operand = match test {
            Test::Compare(left, comparison, right) => {
                let (left, right) = (self.term(left, site, source), self.term(right, site, source));
                return self.compare(left?, comparison, right?);
            }
            Test::Not(operand) | Test::IsZero(operand) | Test::IsNothing(operand) => operand,
        };
        let term = self.term(operand, site, source)?;
        let ty = term.ty();
        let read = self.typed(term, ty)?;
        match test {
            Test::IsNothing(_) => Some(is_nothing(read, source)),
            Test::Not(_) if ty != Type::Bool => {
                self.report.fail(self.data.mismatch(&read, Type::Bool))
            }
            _ => Some(is_blank(read)),
        }
    }

    fn compare(
        &mut self,
        left: Term<'_>,
        comparison: Comparison,
        right: Term<'_>,
    ) -> Option<Formula> {
        let (left_type, right_type) = (left.ty(), right.ty());
        let (left, right) = (self.typed(left, right_type)?, self.typed(right, left_type)?);
        if family(left.ty) != family(right.ty) {
            let message = format!("cannot compare {} with {}", left.ty, right.ty);
            let error = Diagnostic::new(Code::TypeMismatch, right.span, message)
                .label(right.span, format!("this is {}", right.ty))
                .label(left.span, format!("this is {}", left.ty));
            return self.report.fail(match (&right.operand, left.ty) {
                (Operand::Literal(_), Type::String) => {
                    error.help("a string is written in double quotes")
                }
                _ => error,
            });
        }
        if left.ty == Type::Bool && !matches!(comparison, Comparison::Equal | Comparison::NotEqual)
        {
            let message = format!(
                "BOOLEAN values have no order, so `{}` does not apply",
                comparison.symbol()
            );
            return self.report.fail(Diagnostic::new(Code::TypeMismatch, left.span, message));
        }
        Some(Formula::Compare(left, comparison, right))
    }

    /// A literal takes the type of the other side if that can hold it.
    fn typed(&mut self, term: Term<'_>, other: Type) -> Option<Read> {
        let (text, own_type) = match term {
            Term::Read(read) => return Some(read),
            Term::Literal { text, own_type } => (text, own_type),
        };
        let ty = match (other, own_type) {
            (Type::Date | Type::DateTime, _) if own_type != Type::Bool => other,
            (Type::Char, Type::String) if text.value.chars().count() == 1 => other,
            // A whole number compares exactly, so it must not be rounded to a float.
            (Type::Float | Type::Double, Type::Integer(_)) => {
                match literal::parse(text.value, other) {
                    Some(Value::Float(rounded)) if text.value.parse() == Ok(rounded as i128) => {
                        other
                    }
                    _ => own_type,
                }
            }
            _ if family(other) == Type::Double && family(own_type) == Type::Double => {
                literal::parse(text.value, other).map_or(own_type, |_| other)
            }
            _ => own_type,
        };
        Some(Read {
            operand: Operand::Literal(literal::value(text, ty, self.report)?),
            ty,
            span: text.span,
        })
    }

    pub(super) fn term(
        &mut self,
        operand: written::Operand<'a>,
        site: Site,
        source: Source<'_>,
    ) -> Option<Term<'a>> {
        let text = match operand {
            written::Operand::Quoted(text) => {
                return Some(Term::Literal { text, own_type: Type::String });
            }
            written::Operand::Bare(text) => text,
        };
        if let Some(own_type) = literal::own_type(text.value) {
            return Some(Term::Literal { text, own_type });
        }
        let is_data = |it: &Reference<'_>| {
            self.data.has_object(it.object.value)
                || CONTEXTS.contains(&it.object.value)
                || !self.shared.interface.events.has(text.value)
        };
        let Some(reference) = self.split_path(text).filter(is_data) else {
            let message = format!("`{text}` is neither a literal nor an attribute");
            let help = format!("write `\"{text}\"` for a string, or `Object.attribute` for data");
            return self
                .report
                .fail(Diagnostic::new(Code::InvalidCondition, text.span, message).help(help));
        };
        let (operand, ty) = match (reference.object.value, reference.attribute.value) {
            (RESULT | ERROR | EVENT | DEADLINE | DECISION, _) => {
                return self.outcome(reference, source).map(Term::Read);
            }
            (_, "size()") => {
                (Operand::Size(self.data.list(reference.object, self.report)?), Type::INT32)
            }
            (_, "isEmpty()") => {
                (Operand::IsEmpty(self.data.list(reference.object, self.report)?), Type::Bool)
            }
            _ => return self.data.read(reference, site, self.report).map(Term::Read),
        };
        Some(Term::Read(Read { operand, ty, span: text.span }))
    }

    /// Cuts `Object.attribute` or `List[index].attribute` in two.
    pub(super) fn split_path(&self, path: Text<'a>) -> Option<Reference<'a>> {
        let mut dots =
            path.value.match_indices('.').map(|(at, _)| at).take(DOTS_IN_A_NAME).peekable();
        let first = *dots.peek()?;
        let ends_object = |&at: &usize| {
            let name = &path.value[..at];
            self.data.has_object(name) || CONTEXTS.contains(&name) || name.ends_with(']')
        };
        let dot = dots.find(ends_object).unwrap_or(first);
        let part = |start: usize, end: usize| {
            // An offset in the value is one in the source unless something was escaped or trimmed.
            let is_verbatim = (path.span.end - path.span.start) as usize == path.value.len();
            let offset = path.span.start as usize;
            let span = if is_verbatim {
                Span::new(path.span.file, offset + start..offset + end)
            } else {
                path.span
            };
            Text { value: &path.value[start..end], span }
        };
        Some(Reference { object: part(0, dot), attribute: part(dot + 1, path.value.len()) })
    }
}

/// The same for all types that can be compared with one another.
fn family(ty: Type) -> Type {
    match ty {
        Type::Integer(_) | Type::Float | Type::Double | Type::Money => Type::Double,
        Type::Char | Type::String => Type::String,
        Type::Bool | Type::Date | Type::DateTime => ty,
    }
}

fn equals(read: Read, value: Value) -> Formula {
    let literal = Read { operand: Operand::Literal(value), ..read };
    Formula::Compare(read, Comparison::Equal, literal)
}

fn is_blank(read: Read) -> Formula {
    let zero = read.ty.zero();
    equals(read, zero)
}

/// Only a place can be asked whether it has a value. For the rest, that follows from other facts.
fn is_nothing(read: Read, source: Source<'_>) -> Formula {
    let span = read.span;
    let outcome = |outcome, ty| Read { operand: Operand::Outcome(outcome), ty, span };
    let is_missing = match (&read.operand, source) {
        (Operand::Place(place), _) => return Formula::IsNothing(*place),
        (Operand::Outcome(Outcome::Event(value)), _) if *value != EventValue::Name => {
            Some(is_blank(outcome(Outcome::Event(EventValue::Name), Type::String)))
        }
        (Operand::Outcome(Outcome::Reply), Source::Decision(wait))
            if wait.deadline.as_ref().is_some_and(|it| it.completes) =>
        {
            Some(equals(outcome(Outcome::DeadlineExpired, Type::Bool), Value::Bool(true)))
        }
        _ => None,
    };
    match (is_missing, (read.ty == Type::String).then(|| is_blank(read))) {
        (Some(is_missing), Some(is_empty)) => Formula::Any(vec![is_missing, is_empty]),
        (Some(test), None) | (None, Some(test)) => test,
        (None, None) => {
            is_blank(Read { operand: Operand::Literal(Value::Bool(true)), ty: Type::Bool, span })
        }
    }
}
