//! A workflow taken apart into single reads, writes and tests.
//!
//! This is the one place where the analyses learn what an activity does with the data, and when.

mod control;
mod work;

use super::Ending;
use crate::diagnostic::Span;
use crate::model::{
    ActivityId, EventId, Formula, InterruptId, ObjectId, Place, TransitionId, Value, Workflow,
};
use crate::table::{Table, id};

id! {
    /// A step of [`Steps`].
    pub StepId
}

/// The steps of a workflow. Each run follows a path through them, but not each path is a run.
pub struct Steps<'a> {
    pub all: Table<StepId, Step<'a>>,
    /// Where a run begins.
    pub start: StepId,
    /// Where it has completed, if it can.
    pub end: Option<StepId>,
}

pub struct Step<'a> {
    pub effect: Effect<'a>,
    /// The activity that it is a part of, or whose split it is a part of.
    pub activity: ActivityId,
    /// It follows any one of these steps, or all of them if it is an [`Effect::Join`].
    pub before: Vec<StepId>,
    pub after: Vec<StepId>,
}

pub enum Effect<'a> {
    None,
    Join,
    /// A condition of the AND split that follows the given step has come out, whichever way.
    Evaluated(StepId),
    /// Reads a value, and fails if there is none.
    Read(Place),
    /// Looks whether there is a value.
    Probe(Place),
    /// Only passed if there is a value.
    Found(Place),
    /// Reads the size of a list.
    Measure(ObjectId, Span),
    Write(Place, Written),
    /// Replaces the items of a list.
    Fill(ObjectId),
    /// Only passed if a comparison or an `isNothing` comes out so.
    Test {
        test: &'a Formula,
        holds: bool,
        ending: Ending,
    },
    /// Only passed if a list is empty, or if it is not.
    Empty(ObjectId, bool),
    /// Only passed if the answer at this position was picked, or if it was not.
    Picked(usize, bool),
    /// Only passed if this event completed the wait.
    Accept(EventId),
    /// The loop with this loop-begin is entered.
    Enter(ActivityId),
    /// A pass of the loop with this loop-begin has finished.
    Count(ActivityId),
    /// The activity's work is over, and its split comes next.
    Ends(Ending),
    /// The split has found no eligible transition.
    Stuck(Ending),
    Follow(TransitionId),
    Interrupt(InterruptId),
}

/// What a write stores.
pub enum Written {
    /// Whatever the outside world supplies.
    Anything,
    Exactly(Value),
    /// The name of the event that was accepted.
    EventName,
}

impl<'a> Steps<'a> {
    pub fn of(workflow: &'a Workflow) -> Self {
        control::build(workflow)
    }
}

/// Appends steps to a path.
struct Builder<'a> {
    workflow: &'a Workflow,
    steps: Table<StepId, Step<'a>>,
    activity: ActivityId,
}

impl<'a> Builder<'a> {
    /// A step that follows nothing yet.
    fn add(&mut self, effect: Effect<'a>) -> StepId {
        let activity = self.activity;
        self.steps.push(Step { effect, activity, before: Vec::new(), after: Vec::new() })
    }

    fn link(&mut self, from: StepId, to: StepId) {
        self.steps[from].after.push(to);
        self.steps[to].before.push(from);
    }

    fn then(&mut self, from: StepId, effect: Effect<'a>) -> StepId {
        let step = self.add(effect);
        self.link(from, step);
        step
    }

    /// A step that follows any of `paths`.
    fn merge(&mut self, paths: &[StepId]) -> StepId {
        if let [only] = paths {
            return *only;
        }
        let step = self.add(Effect::None);
        for &path in paths {
            self.link(path, step);
        }
        step
    }
}
