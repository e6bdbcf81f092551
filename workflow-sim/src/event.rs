//! Events, as they are raised and awaited.

use std::collections::{BTreeMap, BTreeSet};

use workflow_compiler::model::{EventId, EventValue, Program};

use crate::{Site, Value};

/// An event to raise. It carries what its kind in the model lists; a part that is left out counts
/// as unset.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    /// The kind.
    pub id: EventId,
    /// The key.
    pub key: Option<Value>,
    /// The event fields, by name.
    pub fields: BTreeMap<String, Value>,
    /// The secondary data, the user and the time.
    pub values: BTreeMap<EventValue, Value>,
    /// The answer, if it ends a decision.
    pub answer: Option<Answer>,
}

/// The answer to a decision.
#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    /// The positions of the choices that were picked.
    Picked(BTreeSet<usize>),
    /// The reply to a free-text question.
    Reply(Value),
}

/// An event that `raise` would accept.
#[derive(Clone, Debug, PartialEq)]
pub struct Awaited {
    /// The kind.
    pub id: EventId,
    /// The key that it must have; any will do if there is none.
    pub key: Option<Value>,
    /// The activity that waits, or the target of the interrupt.
    pub site: Site,
    /// Whether it would interrupt.
    pub interrupts: bool,
}

impl Event {
    /// An event that carries nothing but its key.
    pub fn new(id: EventId, key: Option<Value>) -> Self {
        Self { id, key, fields: BTreeMap::new(), values: BTreeMap::new(), answer: None }
    }

    pub(crate) fn matches(&self, id: EventId, key: &Option<Value>) -> bool {
        self.id == id && (key.is_none() || *key == self.key)
    }

    pub(crate) fn value(&self, program: &Program, value: EventValue) -> Option<Value> {
        match value {
            EventValue::Name => Some(Value::String(program.events[self.id].name())),
            _ => self.values.get(&value).cloned(),
        }
    }

    pub(crate) fn picks(&self, choice: usize) -> bool {
        matches!(&self.answer, Some(Answer::Picked(picked)) if picked.contains(&choice))
    }

    pub(crate) fn reply(&self) -> Option<Value> {
        if let Some(Answer::Reply(reply)) = &self.answer { Some(reply.clone()) } else { None }
    }
}
