//! The outside world, and what it is handed.

use workflow_compiler::model::{self, ActivityId, LocalizedText, MethodId, WorkflowId};

use crate::{Time, Trace, Value};

/// What the outside world does for a simulated workflow.
pub trait Host {
    /// Why a call can fail.
    type Error;

    /// Calls a business method or starts an asynchronous child. The result has the shape of the
    /// method's; parts that are left out store nothing.
    fn call(&mut self, method: MethodId, arguments: &[Value])
    -> Result<Option<Value>, Self::Error>;

    /// Calls an allocation function or a rule set, which tells whether anybody got the work.
    fn allocate(
        &mut self,
        method: MethodId,
        work: &Work<'_>,
        arguments: &[Value],
    ) -> Result<bool, Self::Error>;

    /// Picks the id for a task that shows it.
    fn reserve_task_id(&mut self) -> Result<i64, Self::Error>;

    /// Creates a task and returns its id.
    fn create_task(&mut self, task: &Task<'_>) -> Result<i64, Self::Error>;

    /// Gives a task to an allocation target, and tells whether anybody got it.
    fn assign_task(&mut self, task: i64, target: &str) -> Result<bool, Self::Error>;

    /// Closes a task whose wait has ended.
    fn close_task(&mut self, task: i64) -> Result<(), Self::Error>;

    /// Delivers a notification.
    fn notify(&mut self, notification: &Notification<'_>) -> Result<(), Self::Error>;

    /// The current time. It must not go backwards.
    fn now(&mut self) -> Time;

    /// Whether a call may succeed later, so that no transition for failures is taken.
    fn is_transient(&self, _error: &Self::Error) -> bool {
        false
    }

    /// Is told of each step.
    fn trace(&mut self, _trace: Trace<'_, Self::Error>) {}
}

/// An activity of any workflow of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Site {
    /// The workflow.
    pub workflow: WorkflowId,
    /// The activity.
    pub activity: ActivityId,
}

/// A text with the values for its placeholders.
#[derive(Clone, Debug)]
pub struct Message<'p> {
    /// The text, with placeholders such as `%1n`.
    pub text: &'p LocalizedText,
    /// The values; `%1` is the first.
    pub parameters: Vec<Value>,
}

/// One link to a page. A repeated action gives one for each item.
#[derive(Clone, Debug)]
pub struct Action<'p> {
    /// The page and the flags.
    pub definition: &'p model::Action,
    /// The text of the link.
    pub caption: Message<'p>,
    /// The page's parameters.
    pub parameters: Vec<(&'p str, Value)>,
}

/// Work for a person.
#[derive(Clone, Debug)]
pub struct Task<'p> {
    /// The activity that waits for it.
    pub site: Site,
    /// The flags and the allocation strategy.
    pub definition: &'p model::Task,
    /// The id to create it with, if one was reserved.
    pub reserved_id: Option<i64>,
    /// What is to be done.
    pub subject: Message<'p>,
    /// Links to pages.
    pub actions: Vec<Action<'p>>,
    /// The priority code.
    pub priority: Option<Value>,
    /// The first comment.
    pub initial_comment: Option<Value>,
    /// The type code and the id of each business object.
    pub business_objects: Vec<(&'p str, Value)>,
    /// The question, for a decision.
    pub question: Option<Message<'p>>,
}

/// Information for people that asks for no work.
#[derive(Clone, Debug)]
pub struct Notification<'p> {
    /// The activity that sends it.
    pub site: Site,
    /// The way of delivery and the allocation strategy.
    pub definition: &'p model::Notification,
    /// The subject.
    pub subject: Message<'p>,
    /// The body.
    pub body: Option<Message<'p>>,
    /// Links to pages.
    pub actions: Vec<Action<'p>>,
}

/// What an allocation function or a rule set has to find people for.
#[derive(Clone, Debug)]
pub enum Work<'p> {
    /// The task with this id is to be assigned.
    Task(i64),
    /// This notification is to be delivered.
    Notification(Notification<'p>),
}
