//! Waits, the events that end them, and their deadlines.

use super::{Call, EventId, EventValue, Notification, ObjectId, Place, Read, Task, Value};

/// An activity that rests until events arrive or its deadline passes.
#[derive(Clone, Debug)]
pub struct Wait {
    /// The list for each of whose items a parallel activity runs this wait. The outgoing
    /// transitions of such an activity read no [`super::Outcome`].
    pub each: Option<ObjectId>,
    /// The task of a manual activity or a decision.
    pub task: Option<Task>,
    /// The events. A timer has none; a decision has its own, with the task id as key.
    pub triggers: Vec<Trigger>,
    /// Whether every trigger has to match, instead of one. Never so for a timer.
    pub needs_all: bool,
    /// What is stored from each accepted event. Each value widens to its destination.
    pub outputs: Vec<(EventValue, Place)>,
    /// What the answers to a multiple-choice question store, in the order of the answers.
    pub choices: Vec<ChoiceOutput>,
    /// Where the answer to a free-text question goes. It widens to its destination.
    pub reply: Option<Place>,
    /// The time limit.
    pub deadline: Option<Deadline>,
}

/// An event that a wait or an interrupt accepts.
#[derive(Clone, Debug)]
pub struct Trigger {
    /// The event.
    pub event: EventId,
    /// The value that the event's key has to have; any will do if there is none.
    pub key: Option<Read>,
    /// The list that has one key in each item, read through [`super::Index::Each`]. Never on an
    /// interrupt.
    pub each: Option<ObjectId>,
    /// The event fields that are stored, by name. Each has the type of its destination.
    pub fields: Vec<(String, Place)>,
}

/// What one answer of a multiple-choice question stores.
#[derive(Clone, Debug)]
pub struct ChoiceOutput {
    /// The position of the answer.
    pub answer: usize,
    /// The destination.
    pub to: Place,
    /// The value if the answer is picked.
    pub picked: Option<Value>,
    /// The value if it is not.
    pub not_picked: Option<Value>,
}

/// The time limit of a wait.
#[derive(Clone, Debug)]
pub struct Deadline {
    /// When it passes.
    pub due: Due,
    /// Whether it completes the activity. Always so for a timer.
    pub completes: bool,
    /// Called when it passes.
    pub handler: Option<Call>,
    /// The boolean attribute that tells whether it has passed.
    pub expired: Option<Place>,
    /// The date-time attribute that tells when it passed.
    pub expiry_time: Option<Place>,
    /// Notifications ahead of it.
    pub reminders: Vec<Reminder>,
}

/// When a deadline passes.
#[derive(Clone, Debug)]
pub enum Due {
    /// This long after the wait opened.
    After(Duration),
    /// At this date and time.
    At(Read),
}

impl Due {
    /// The number or the moment that is read for it.
    pub fn amount(&self) -> &Read {
        let (Self::After(Duration { amount, .. }) | Self::At(amount)) = self;
        amount
    }
}

/// A length of time.
#[derive(Clone, Debug)]
pub struct Duration {
    /// An integer; a literal where the definition gives the number itself.
    pub amount: Read,
    /// The milliseconds in one unit of the amount: 1 or 1,000.
    pub unit: u64,
}

/// A notification ahead of a deadline.
#[derive(Clone, Debug)]
pub struct Reminder {
    /// The id in the definition, which is unique within the deadline.
    pub id: Option<String>,
    /// How long before the deadline it is due.
    pub lead: Duration,
    /// What is sent.
    pub notification: Notification,
}
