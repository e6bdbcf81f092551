//! What a workflow hands to people: tasks and notifications.

use crate::{Actions, ActivityRef, LocalizedText, Message};

/// Work for a person, from a manual activity or a decision.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Task<'a> {
    /// The activity that waits for it.
    pub activity: ActivityRef,
    /// The id to create it with, if its texts or links show that id. It is from `reserve_task_id`.
    pub reserved_id: Option<i64>,
    /// What is to be done.
    pub subject: Message<'a>,
    /// The allocation target, if the strategy is to name one.
    pub target: Option<&'static str>,
    /// Links to pages of the application.
    pub actions: Actions<'a>,
    /// The priority code, such as `TP1`.
    pub priority: Option<&'a str>,
    /// Whether the deadline may be changed.
    pub allows_deadline_override: bool,
    /// Whether the task may be passed on.
    pub allows_forwarding: bool,
    /// The security identifier of those who may administer it.
    pub administration_sid: Option<&'static str>,
    /// The first comment of its history.
    pub initial_comment: Option<&'a str>,
    /// The cases, people and other things that it concerns.
    pub business_objects: &'a [BusinessObject],
    /// The question, for a decision.
    pub question: Option<Question<'a>>,
}

impl Task<'_> {
    /// A task with nothing filled in.
    #[inline]
    pub const fn new(activity: ActivityRef) -> Self {
        Self {
            activity,
            subject: Message { text: LocalizedText::new(&[]), parameters: &[] },
            reserved_id: None,
            target: None,
            actions: Actions(&[]),
            priority: None,
            allows_deadline_override: false,
            allows_forwarding: false,
            administration_sid: None,
            initial_comment: None,
            business_objects: &[],
            question: None,
        }
    }
}

/// Something that a task concerns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BusinessObject {
    /// The type code, such as `BOT1`.
    pub kind: &'static str,
    /// The id.
    pub id: i64,
}

/// What a decision asks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Question<'a> {
    /// The question.
    pub text: Message<'a>,
    /// What can be answered.
    pub answers: AnswerForm<'a>,
}

/// What can be answered to a [`Question`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnswerForm<'a> {
    /// Exactly one of these.
    One(&'a [Choice]),
    /// Any number of these.
    Many(&'a [Choice]),
    /// A value that the person types.
    FreeText,
}

/// One answer of a multiple-choice question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    /// The name in the definition.
    pub name: &'static str,
    /// The text for people.
    pub text: LocalizedText,
}

/// Information for people that asks for no work.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Notification<'a> {
    /// The activity that sends it.
    pub activity: ActivityRef,
    /// The subject.
    pub subject: Message<'a>,
    /// The body.
    pub body: Option<Message<'a>>,
    /// The allocation target that it is for, if the strategy is to name one.
    pub target: Option<&'static str>,
    /// The code for the way of delivery, such as `DM1`.
    pub delivery_mechanism: Option<&'static str>,
    /// Links to pages of the application.
    pub actions: Actions<'a>,
}

/// What an allocation function or a rule set has to find people for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Work<'a> {
    /// The task with this id is to be assigned.
    Task(i64),
    /// This notification is to be delivered.
    Notification(Notification<'a>),
}
