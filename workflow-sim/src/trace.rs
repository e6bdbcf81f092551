//! What an instance tells of its steps, and of the reasons for its choices.

use std::fmt;

use workflow_compiler::model::{AttributeId, Comparison, ObjectId, TransitionId, WorkflowId};

use crate::{Fault, Item, Site, Value};

/// One thing that happened. The last five are the observations of a generated machine.
#[derive(Debug)]
pub enum Trace<'a, E> {
    /// A branch has come to this activity, past its join.
    Entered(Site),
    /// A split has come to a verdict on a transition, by these tests in this order.
    Tested(WorkflowId, TransitionId, &'a Verdict, &'a [Finding]),
    /// The loop with this loop-begin has tested whether there is another pass.
    LoopTested(Site, &'a Verdict, &'a [Finding]),
    /// An attribute has got a value; in the item at this position, if it belongs to a list.
    Stored(WorkflowId, AttributeId, Option<usize>, &'a Value),
    /// A list has got new items.
    Replaced(WorkflowId, ObjectId, &'a [Item]),
    /// The activity's wait has taken the event.
    Accepted(Site),
    /// A branch has ended at this join or parallel activity, which still waits for others.
    Joining(Site),
    /// A branch at this activity has been cancelled.
    Cancelled(Site),
    /// The process, or a synchronous child, has reached its end.
    Completed(WorkflowId),
    /// A branch sets out on this transition.
    Followed(WorkflowId, TransitionId),
    /// The activity's method failed with this error, and a transition for failures takes over.
    Recovered(Site, &'a E),
    /// The activity's deadline has passed.
    Expired(Site),
    /// An interrupt has ended every branch, and the process continues at this activity.
    Interrupted(Site),
    /// No allocation strategy found anybody for the activity's task.
    Unassigned(Site),
}

/// Why a transition is taken or not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It has no condition, or its condition holds.
    Eligible,
    /// Its condition does not hold.
    Ineligible,
    /// Its condition cannot be evaluated.
    Failed(Fault),
    /// An earlier transition of the XOR split was eligible.
    NotReached,
    /// The method failed, and this transition does not mention `Context_Error`.
    NotForFailures,
}

/// One test of a condition, as it came out. It displays as `Case.urgency (3) >= 2 is true`.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// What was tested.
    pub left: Term,
    /// What it was compared with; nothing for `isNothing`.
    pub comparison: Option<(Comparison, Term)>,
    /// The result.
    pub holds: bool,
}

/// An operand of a test.
#[derive(Clone, Debug, PartialEq)]
pub struct Term {
    /// The reference as a condition spells it; none for a literal.
    pub name: Option<String>,
    /// The value, if it has one.
    pub value: Option<Value>,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { left, holds, .. } = self;
        match &self.comparison {
            Some((operator, right)) => write!(f, "{left} {} {right} is {holds}", operator.symbol()),
            None => write!(f, "isNothing of {left} is {holds}"),
        }
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = self.value.as_ref().map_or("unset".into(), Value::to_string);
        match &self.name {
            Some(name) => write!(f, "{name} ({value})"),
            None => f.write_str(&value),
        }
    }
}
