//! What activities do, as it was written.

use workflow_core::diagnostic::Span;
use workflow_core::model::{EventValue, LocalizedText};

use super::{Condition, Reference, Text};

pub(crate) enum Work<'a> {
    Start,
    End,
    Route,
    LoopBegin {
        end: Text<'a>,
        tests_first: bool,
        /// Missing only if it could not be read.
        condition: Option<Condition<'a>>,
    },
    LoopEnd {
        begin: Text<'a>,
    },
    Call(Box<Call<'a>>),
    Wait(Box<Wait<'a>>),
    Subflow(Box<Subflow<'a>>),
    /// Work with errors in it, which have been reported.
    Unreadable {
        may_wait: bool,
    },
}

pub(crate) struct Call<'a> {
    pub interface: Option<&'a str>,
    pub method: Text<'a>,
    /// In the order of the signature.
    pub arguments: Vec<Tree<'a>>,
    pub result: Option<Tree<'a>>,
}

/// A parameter or a result, with the data that each of its values is mapped to.
pub(crate) enum Tree<'a> {
    Leaf { ty: Option<Text<'a>>, data: Option<Reference<'a>>, span: Span },
    Struct(Struct<'a>),
}

pub(crate) struct Struct<'a> {
    pub ty: Option<Text<'a>>,
    pub fields: Vec<(Text<'a>, Tree<'a>)>,
    pub span: Span,
}

impl Tree<'_> {
    /// Whether anything in it is mapped.
    pub(crate) fn is_mapped(&self) -> bool {
        match self {
            Self::Leaf { data, .. } => data.is_some(),
            Self::Struct(record) => record.fields.iter().any(|(_, field)| field.is_mapped()),
        }
    }
}

pub(crate) struct Wait<'a> {
    /// The list of a parallel activity.
    pub each: Option<Text<'a>>,
    pub task: Option<Task<'a>>,
    pub until: Until<'a>,
    pub deadline: Option<Deadline<'a>>,
}

/// What ends a wait, other than its deadline.
pub(crate) enum Until<'a> {
    Events { events: Vec<Event<'a>>, needs_all: bool, outputs: Vec<(EventValue, Reference<'a>)> },
    TaskClosed(Span),
    Choice { answers: Vec<Answer<'a>>, many: bool },
    Reply { ty: Option<Text<'a>>, to: Option<Reference<'a>> },
}

pub(crate) struct Event<'a> {
    pub class: Text<'a>,
    pub kind: Text<'a>,
    pub key: Option<Reference<'a>>,
    pub each: Option<Text<'a>>,
    pub fields: Vec<(Text<'a>, Reference<'a>)>,
}

pub(crate) struct Answer<'a> {
    pub name: Text<'a>,
    pub text: LocalizedText,
    pub to: Option<Reference<'a>>,
    pub picked: Option<Text<'a>>,
    pub not_picked: Option<Text<'a>>,
}

pub(crate) struct Deadline<'a> {
    pub duration: Duration<'a>,
    pub completes: bool,
    pub handler: Option<Call<'a>>,
    pub expired: Option<Reference<'a>>,
    pub expiry_time: Option<Reference<'a>>,
    pub reminders: Vec<Reminder<'a>>,
}

pub(crate) struct Duration<'a> {
    pub amount: Setting<'a>,
    /// The milliseconds in one unit of the amount.
    pub unit: u64,
}

/// A value that is either given or taken from the data.
#[derive(Clone, Copy)]
pub(crate) enum Setting<'a> {
    Literal(Text<'a>),
    Mapped(Reference<'a>),
}

pub(crate) struct Reminder<'a> {
    pub id: Option<Text<'a>>,
    pub lead: Duration<'a>,
    pub notification: Notification<'a>,
}

pub(crate) struct Subflow<'a> {
    pub child: Text<'a>,
    pub is_synchronous: bool,
    pub inputs: Vec<Mapping<'a>>,
    pub outputs: Vec<Mapping<'a>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Mapping<'a> {
    pub from: Reference<'a>,
    pub to: Reference<'a>,
}

pub(crate) struct Message<'a> {
    pub text: LocalizedText,
    /// Where each translation stands.
    pub spans: Vec<Span>,
    pub parameters: Vec<Reference<'a>>,
}

#[derive(Default)]
pub(crate) struct Task<'a> {
    pub subject: Option<Message<'a>>,
    pub actions: Vec<Action<'a>>,
    pub priority: Option<Setting<'a>>,
    pub allows_deadline_override: bool,
    pub allows_forwarding: bool,
    pub administration_sid: Option<&'a str>,
    pub initial_comment: Option<Reference<'a>>,
    pub business_objects: Vec<(Text<'a>, Reference<'a>)>,
    pub question: Option<Message<'a>>,
    pub allocation: Option<Allocation<'a>>,
}

pub(crate) struct Action<'a> {
    pub page: Option<&'a str>,
    pub is_principal: bool,
    pub opens_modal: bool,
    pub caption: Option<Message<'a>>,
    pub parameters: Vec<(Text<'a>, Reference<'a>)>,
    pub each: Option<Text<'a>>,
}

pub(crate) struct Notification<'a> {
    pub delivery_mechanism: Option<&'a str>,
    pub subject: Option<Message<'a>>,
    pub body: Option<Message<'a>>,
    pub actions: Vec<Action<'a>>,
    pub allocation: Option<Allocation<'a>>,
}

pub(crate) enum Allocation<'a> {
    Target(&'a str),
    Function(Box<Call<'a>>),
    /// A rule set. The targets of its inputs are attributes of its own classes.
    Rules {
        name: Text<'a>,
        class: Option<&'a str>,
        inputs: Vec<Mapping<'a>>,
    },
}
