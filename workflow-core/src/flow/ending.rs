//! The ways in which an activity can end, and what each tells its transitions.

use crate::lean::LeanIterator;
use crate::model::{
    ActivityId, EventValue, Formula, Outcome, TransitionId, Value, Wait, Work, Workflow,
};

/// One way in which an activity ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Its work is done.
    Done,
    /// Its method failed.
    Failure,
    /// An event completed the wait. It can be `late` if the deadline does not end the wait.
    Event { late: bool },
    /// The deadline completed the wait.
    Deadline,
    /// The wait only repeats events over lists, and they are empty.
    Vacuous,
}

/// What an [`Ending`] tells of an [`Outcome`].
pub enum Told {
    Exactly(Value),
    /// It has no value, so reading it fails.
    Absent,
    Open,
}

impl Ending {
    pub fn all(workflow: &Workflow, activity: ActivityId) -> Vec<Self> {
        match &workflow.activities[activity].work {
            Work::Wait(wait) if wait.each.is_none() => Self::of_wait(wait),
            Work::Call(_) if Self::Failure.candidates(workflow, activity).next().is_some() => {
                vec![Self::Done, Self::Failure]
            }
            _ => vec![Self::Done],
        }
    }

    /// The endings of a wait, or of one occurrence of a parallel one.
    pub fn of_wait(wait: &Wait) -> Vec<Self> {
        let completes = wait.deadline.as_ref().map(|deadline| deadline.completes);
        let all_repeat = wait.triggers.iter().all(|trigger| trigger.each.is_some());
        let endings = [
            (!wait.triggers.is_empty()).then_some(Self::Event { late: completes == Some(false) }),
            (completes == Some(true)).then_some(Self::Deadline),
            (wait.needs_all && all_repeat).then_some(Self::Vacuous),
        ];
        endings.into_iter().flatten().collect_vec()
    }

    /// The transitions that the split tries, in order, with their conditions.
    pub fn candidates(
        self,
        workflow: &Workflow,
        activity: ActivityId,
    ) -> impl Iterator<Item = (TransitionId, Option<&Formula>)> {
        let outgoing = workflow.graph.nodes[activity].outgoing.iter();
        outgoing
            .map(|&id| (id, workflow.conditions[id].as_ref().map(|condition| &condition.formula)))
            .filter(move |&(_, formula)| self.tries(formula))
    }

    /// Whether a transition with this condition is a candidate.
    pub fn tries(self, formula: Option<&Formula>) -> bool {
        self != Self::Failure || formula.is_some_and(Formula::handles_failure)
    }

    pub fn tells(self, outcome: &Outcome) -> Told {
        let flag = |value| Told::Exactly(Value::Bool(value));
        match (self, outcome) {
            (_, Outcome::Failed) => flag(self == Self::Failure),
            (Self::Failure, Outcome::Result(_)) => Told::Absent,
            (Self::Event { late: true }, _) => Told::Open,
            (_, Outcome::DeadlineExpired) => flag(self == Self::Deadline),
            (Self::Deadline | Self::Vacuous, outcome) => match outcome {
                Outcome::Event(EventValue::Name) => Told::Exactly(Value::String(String::new())),
                Outcome::Event(_) | Outcome::Reply => Told::Absent,
                Outcome::Picked(_) => flag(false),
                _ => Told::Open,
            },
            _ => Told::Open,
        }
    }
}
