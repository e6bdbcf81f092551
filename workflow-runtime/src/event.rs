//! What identifies an event, whatever the workflow.

use core::fmt;

/// Implemented by each generated `Event`.
pub trait Event {
    /// The class, type and key.
    fn id(&self) -> EventId<'_>;
}

/// The class, type and key of an event that is raised or awaited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EventId<'a> {
    /// The class: `HEARING`.
    pub class: &'a str,
    /// The type: `SCHEDULED`.
    pub kind: &'a str,
    /// The key. A wait without one accepts any.
    pub key: Option<Key<'a>>,
}

/// The key of an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key<'a> {
    /// An integer of any width.
    Integer(i128),
    /// A string.
    Text(&'a str),
}

impl EventId<'_> {
    /// Whether a wait for `self` takes `event`.
    pub fn accepts(&self, event: &EventId<'_>) -> bool {
        (self.class, self.kind) == (event.class, event.kind)
            && (self.key.is_none() || self.key == event.key)
    }
}

impl fmt::Display for EventId<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.class, self.kind)?;
        match self.key {
            Some(Key::Integer(key)) => write!(f, "({key})"),
            Some(Key::Text(key)) => write!(f, "({key:?})"),
            None => Ok(()),
        }
    }
}
