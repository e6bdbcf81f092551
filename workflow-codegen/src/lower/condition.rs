//! Conditions, with what is known about how their activity ended filled in and folded.

use std::cmp::Ordering;

use workflow_core::model::{
    ActivityId, EventId, EventValue, Formula, MethodId, Operand, Outcome, Read, Value,
};

use super::Lowering;
use super::code::{EventPart, Fault, Site, Source, Subject, Term, Test};
use super::machine::{Label, SlotId};

/// How an activity ended, as far as the code at one place knows.
#[derive(Clone, Copy)]
pub enum Ending {
    /// Without failure, some time ago.
    Unknown,
    Returned(MethodId),
    /// The method failed at this site.
    Failed(Site),
    /// A wait is over, by this event if there is one.
    Waited(Option<EventId>, Option<Expiry>),
}

/// The deadline of a wait that is over.
#[derive(Clone, Copy)]
pub struct Expiry {
    pub time: SlotId,
    pub passed: Passed,
}

#[derive(Clone, Copy)]
pub enum Passed {
    Known(bool),
    Flag(SlotId),
}

impl<'m> Lowering<'m> {
    /// The test for `formula`. If it fails, `retry` continues at `at`.
    pub(super) fn test(
        &mut self,
        formula: &'m Formula,
        id: ActivityId,
        at: Label,
        ending: Ending,
    ) -> Test<'m> {
        match formula {
            Formula::All(parts) => {
                Test::all(parts.iter().map(|part| self.test(part, id, at, ending)))
            }
            Formula::Any(parts) => {
                Test::any(parts.iter().map(|part| self.test(part, id, at, ending)))
            }
            Formula::IsNothing(place) => Test::IsNothing(place),
            Formula::Compare(left, comparison, right) => {
                match (self.operand(left, id, at, ending), self.operand(right, id, at, ending)) {
                    (Ok(left), Ok(right)) => match known_ordering(&left, &right) {
                        Some(ordering) => Test::Known(comparison.holds(Some(ordering))),
                        None => Test::Compare(Box::new((left, *comparison, right))),
                    },
                    (Err(fault), _) | (_, Err(fault)) => {
                        Test::Fail(self.failure(id, at, ending), fault)
                    }
                }
            }
        }
    }

    fn failure(&mut self, id: ActivityId, at: Label, ending: Ending) -> Site {
        match ending {
            Ending::Failed(site) => Site { is_recovery: true, ..site },
            _ => self.site(id, at),
        }
    }

    fn operand(
        &mut self,
        read: &'m Read,
        id: ActivityId,
        at: Label,
        ending: Ending,
    ) -> Result<Term<'m>, Fault> {
        let source = match &read.operand {
            Operand::Literal(value) => Source::Literal(value.clone()),
            Operand::Outcome(outcome) => self.outcome(outcome, ending)?,
            _ if self.data[self.id].can_fail(read) => {
                Source::Read(Subject::Own, read, self.failure(id, at, ending))
            }
            _ => return Ok(self.read(id, at, read, read.ty)),
        };
        Ok(Term { source, ty: read.ty })
    }

    pub(super) fn outcome(
        &self,
        outcome: &'m Outcome,
        ending: Ending,
    ) -> Result<Source<'m>, Fault> {
        let flag = |value| Source::Literal(Value::Bool(value));
        Ok(match (outcome, ending) {
            (Outcome::Failed, _) => flag(matches!(ending, Ending::Failed(_))),
            (Outcome::Result(path), Ending::Returned(method)) => Source::Result(method, path),
            (Outcome::Event(value), Ending::Waited(Some(event), _)) => {
                self.event_value(event, *value)
            }
            (Outcome::Event(value), Ending::Waited(None, _)) => match value {
                EventValue::Name => Source::Literal(Value::String(String::new())),
                EventValue::OutputData => return Err(Fault::Unset("Context_Event.outputData")),
                EventValue::RaisedBy => return Err(Fault::Unset("Context_Event.raisedByUserName")),
                EventValue::TimeRaised => return Err(Fault::Unset("Context_Event.timeRaised")),
            },
            (Outcome::Picked(answer), Ending::Waited(Some(event), _)) => {
                Source::Event(event, EventPart::Picked(*answer))
            }
            (Outcome::Reply, Ending::Waited(Some(event), _)) => {
                Source::Event(event, EventPart::Reply)
            }
            (Outcome::Reply, Ending::Waited(None, _)) => {
                return Err(Fault::Unset("Context_Decision.value"));
            }
            (Outcome::DeadlineExpired, Ending::Waited(_, Some(expiry))) => match expiry.passed {
                Passed::Known(passed) => flag(passed),
                Passed::Flag(slot) => Source::Slot(slot),
            },
            (Outcome::ExpiryTime, Ending::Waited(_, Some(expiry))) => Source::Slot(expiry.time),
            (Outcome::Picked(_) | Outcome::DeadlineExpired, Ending::Waited(..)) => flag(false),
            // The value is gone, so the split that could not go on still cannot.
            _ => return Err(Fault::NoEligibleTransition),
        })
    }

    pub(super) fn event_value(&self, event: EventId, value: EventValue) -> Source<'m> {
        match value {
            EventValue::Name => Source::Literal(Value::String(self.program.events[event].name())),
            value => Source::Event(event, EventPart::Value(value)),
        }
    }
}

/// How two literals of one kind compare. Other constant comparisons are left to rustc.
fn known_ordering(left: &Term<'_>, right: &Term<'_>) -> Option<Ordering> {
    let (Source::Literal(left), Source::Literal(right)) = (&left.source, &right.source) else {
        return None;
    };
    match (left, right) {
        (Value::Bool(left), Value::Bool(right)) => Some(left.cmp(right)),
        (Value::Integer(left), Value::Integer(right)) => Some(left.cmp(right)),
        (Value::String(left), Value::String(right)) => Some(left.cmp(right)),
        _ => None,
    }
}
