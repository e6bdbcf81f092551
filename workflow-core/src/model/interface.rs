//! What workflows that are compiled together share with the outside: methods, structs and events.

use super::{EventValue, LocalizedText, Type};
use crate::table::id;

id! {
    /// A method of the host.
    pub MethodId
}
id! {
    /// A struct in a method's signature.
    pub RecordId
}
id! {
    /// A kind of event.
    pub EventId
}

/// A method of the host, with a signature that serves every call of it.
#[derive(Clone, Debug)]
pub struct Method {
    /// The qualified interface, if the definition names one.
    pub interface: Option<String>,
    /// The name of the method, the rule set or the child process.
    pub name: String,
    /// What it is for.
    pub purpose: Purpose,
    /// The parameters. The format has no names for them, so each is called after the attribute or
    /// struct of the first call. Names may repeat.
    pub parameters: Vec<Field>,
    /// The result, if any call uses it.
    pub result: Option<Shape>,
}

/// What a host method is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Purpose {
    /// The work of an automatic activity or of a deadline handler.
    Business,
    /// Allocates a task or delivers a notification.
    AllocationFunction,
    /// Likewise, by a rule set. Its inputs, if it has any, are one struct.
    AllocationRules,
    /// Starts an asynchronous child. Its inputs, if it has any, are one struct whose fields are
    /// called `Object.attribute`, or `Object` for a list.
    StartChild,
}

/// The type of a parameter, a result or a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// One value.
    Scalar(Type),
    /// A struct.
    Record(RecordId),
    /// A list of structs.
    List(RecordId),
}

/// A struct, with the union of the fields that are mapped anywhere.
#[derive(Clone, Debug)]
pub struct Record {
    /// The words of its name, without a package: `PermitKey`, `quote result`.
    pub name: String,
    /// The qualified type, if the definition names one.
    pub qualified_name: Option<String>,
    /// Whether the host returns it. No struct is both a result and an argument.
    pub is_result: bool,
    /// The fields, in the order of their first use.
    pub fields: Vec<Field>,
}

/// A named part of a struct or of a signature.
#[derive(Clone, Debug)]
pub struct Field {
    /// The name in the definition.
    pub name: String,
    /// The type.
    pub shape: Shape,
    /// Whether a call that does not map it passes nothing instead of the blank value. That is so
    /// for the inputs that a child process does not require.
    pub optional: bool,
}

/// A kind of event, with everything that any wait wants to know of it.
#[derive(Clone, Debug)]
pub struct Event {
    /// The class; `DECISION` for a decision.
    pub class: String,
    /// The type; `<workflow name>.<activity id>` for a decision.
    pub kind: String,
    /// The type of the key, if any wait matches on one. Each match attribute widens to it.
    pub key: Option<Type>,
    /// The event fields, in the order of their first use.
    pub fields: Vec<(String, Type)>,
    /// The values that are read or mapped, other than [`EventValue::Name`], sorted.
    pub values: Vec<EventValue>,
    /// The answer, if the event ends a decision.
    pub decision: Option<Decision>,
}

impl Event {
    /// `CLASS.TYPE`.
    pub fn name(&self) -> String {
        format!("{}.{}", self.class, self.kind)
    }
}

/// The answer that a decision's event carries.
#[derive(Clone, Debug)]
pub struct Decision {
    /// The name of the workflow.
    pub workflow: String,
    /// The name of the activity.
    pub activity: String,
    /// What can be answered.
    pub answer: Answer,
}

/// What can be answered to a question.
#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    /// Exactly one of these.
    One(Vec<Choice>),
    /// Any number of these.
    Many(Vec<Choice>),
    /// A value of this type.
    Free(Type),
}

impl Answer {
    /// The answers to pick from; none for a free one.
    pub fn choices(&self) -> &[Choice] {
        match self {
            Self::One(choices) | Self::Many(choices) => choices,
            Self::Free(_) => &[],
        }
    }

    /// Whether the two differ in nothing but their texts.
    pub fn has_form_of(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::One(left), Self::One(right)) | (Self::Many(left), Self::Many(right)) => {
                left.len() == right.len() && left.iter().zip(right).all(|(a, b)| a.name == b.name)
            }
            _ => self == other,
        }
    }
}

/// One answer of a multiple-choice question.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    /// The name in conditions.
    pub name: String,
    /// The text for people.
    pub text: LocalizedText,
}
