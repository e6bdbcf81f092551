//! Events and waits in the form that all definitions have in common.

use std::{fmt, iter};

use serde::de::DeserializeOwned;
use serde::de::value::{MapAccessDeserializer, MapDeserializer};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Map, Value, json};
use uuid::Uuid;
use workflow_runtime::{Event, EventId, Key, Time};

use crate::{Error, Result};

/// An event whose class and type are only known at run time, such as one from a webhook.
///
/// ```
/// use workflow_store::AnyEvent;
///
/// let paid = AnyEvent::new("INVOICE", "PAID").key(7).field("cents", 1250);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct AnyEvent {
    class: String,
    kind: String,
    fields: Map<String, Value>,
}

impl AnyEvent {
    /// An event of this class and type.
    pub fn new(class: impl Into<String>, kind: impl Into<String>) -> Self {
        Self { class: class.into(), kind: kind.into(), fields: Map::new() }
    }

    /// Sets the key: an integer or a string.
    #[must_use]
    pub fn key(self, key: impl Into<Value>) -> Self {
        self.field("key", key)
    }

    /// Sets a field, by its name in the generated `Event`.
    #[must_use]
    pub fn field(mut self, name: impl Into<String>, value: impl Into<Value>) -> Self {
        self.fields.insert(name.into(), value.into());
        self
    }
}

impl Event for AnyEvent {
    fn id(&self) -> EventId<'_> {
        let key = match self.fields.get("key") {
            Some(Value::String(text)) => Some(Key::Text(text)),
            Some(Value::Number(number)) => number.as_i128().map(Key::Integer),
            _ => None,
        };
        EventId { class: &self.class, kind: &self.kind, key }
    }
}

impl Serialize for AnyEvent {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([(Address::from(self.id()).event, &self.fields)])
    }
}

/// The class, type and key of an event or a wait, as the index has them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Address {
    /// `CLASS.TYPE`
    pub event: String,
    /// Empty if there is none. A text is quoted, so that it differs from a number.
    pub key: String,
}

impl Address {
    /// A longer key is indexed by its hash, since PostgreSQL limits the size of an entry.
    const LONGEST_KEY: usize = 256;

    /// Whether a wait at this address takes the event at that one.
    pub fn accepts(&self, event: &Self) -> bool {
        self.event == event.event && (self.key.is_empty() || self.key == event.key)
    }
}

impl From<EventId<'_>> for Address {
    fn from(id: EventId<'_>) -> Self {
        let key = match id.key {
            None => String::new(),
            Some(Key::Integer(key)) => key.to_string(),
            Some(Key::Text(key)) if key.len() > Self::LONGEST_KEY => {
                format!("#{}", Uuid::new_v5(&Uuid::nil(), key.as_bytes()))
            }
            Some(Key::Text(key)) => Value::from(key).to_string(),
        };
        Self { event: [id.class, id.kind].join("."), key }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.key.as_str() {
            "" => f.write_str(&self.event),
            key => write!(f, "{}({key})", self.event),
        }
    }
}

/// An event on its way to instances of any definition.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Envelope {
    pub address: Address,
    pub fields: Value,
    pub id: Option<String>,
    keep_until: Option<u64>,
    #[serde(default)]
    pub route: Route,
}

/// Where an event has been.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Route {
    #[default]
    Raised,
    /// It was offered to several instances, so one that holds it cannot pass it on.
    Shared,
    /// The one instance that held it had no use for it. Its id is claimed already.
    PassedOn,
}

impl Envelope {
    pub fn new(event: &(impl Event + Serialize)) -> Result<Self> {
        let address = Address::from(event.id());
        let (fields, route) = (json!({}), Route::Raised);
        let mut envelope = Self { address, fields, id: None, keep_until: None, route };
        if envelope.address.event.len() > 1024 || envelope.address.event.contains('\0') {
            return Err(envelope.refusal("its name is too long or has a NUL character"));
        }
        // A unit variant is only its name.
        if let Value::Object(tagged) =
            serde_json::to_value(event).map_err(|e| envelope.refusal(e))?
        {
            envelope.fields = tagged.into_values().next().unwrap_or(envelope.fields);
        }
        Ok(envelope)
    }

    /// The event as one definition's `Event`, which takes the fields that it knows.
    pub fn open<E: DeserializeOwned>(&self) -> serde_json::Result<E> {
        let name = self.address.event.as_str();
        let tagged = MapDeserializer::new(iter::once((name, &self.fields)));
        // A unit variant is only its name.
        E::deserialize(MapAccessDeserializer::new(tagged))
            .or_else(|error| E::deserialize(json!(name)).map_err(|_| error))
    }

    pub fn keep_until(&mut self, time: Time) {
        self.keep_until = Some(time.as_millis());
    }

    pub fn routed(&self, route: Route) -> Self {
        Self { route, ..self.clone() }
    }

    pub fn is_to_be_kept(&self) -> bool {
        self.keep_until.is_some()
    }

    /// When the time to keep it ends, unless it is over at `now`.
    pub fn expiry(&self, now: Time) -> Option<Time> {
        self.keep_until.map(Time::from_millis).filter(|&expiry| expiry > now)
    }

    pub fn refusal(&self, reason: impl ToString) -> Error {
        Error::Event {
            event: self.to_string().escape_debug().to_string(),
            reason: reason.to_string(),
        }
    }
}

impl fmt::Display for Envelope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.address.fmt(f)?;
        self.id.iter().try_for_each(|id| write!(f, " with id {id}"))
    }
}
