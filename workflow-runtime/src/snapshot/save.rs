//! Writes a snapshot.

use serde::ser::{Error, SerializeMap, SerializeSeq, SerializeStruct};
use serde::{Serialize, Serializer};

use super::checksum::Checksum;
use super::{FIELDS, FORMAT, TAGS, Tag};
use crate::support::reflect::{Lanes, Record, View, entries, items, states};
use crate::{Value, Workflow};

#[doc(hidden)]
pub fn save<W: Workflow + Record, S: Serializer>(
    instance: &W,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let (definition, [format, workflow, version, content, sum]) = (W::definition(), FIELDS);
    let checksum = checksum(View::Record(instance)).then(Checksum(definition.version()));
    let mut snapshot = serializer.serialize_struct("Snapshot", FIELDS.len())?;
    snapshot.serialize_field(format, &FORMAT)?;
    snapshot.serialize_field(workflow, definition.name())?;
    snapshot.serialize_field(version, &definition.version())?;
    snapshot.serialize_field(content, &Fields(instance))?;
    snapshot.serialize_field(sum, &checksum.0)?;
    snapshot.end()
}

/// The names of the states of the lanes that are not idle.
fn busy(lanes: &dyn Lanes) -> impl Iterator<Item = &'static str> + Clone {
    states(lanes).filter(|&(index, _)| index != 0).map(|(_, name)| name)
}

fn checksum(view: View<'_>) -> Checksum {
    let empty = Checksum::EMPTY;
    match view {
        View::Nothing => empty,
        View::Value(value) => Checksum::of(value),
        View::Lanes(lanes) => {
            busy(lanes).map(|name| Checksum::of(name.into())).fold(empty, Checksum::then)
        }
        View::List(list) => items(list).map(checksum).fold(empty, Checksum::then),
        View::Record(record) => {
            entries(record).fold(empty, |sum, (field, view)| sum.with(field.name(), checksum(view)))
        }
    }
}

struct Fields<'a>(&'a dyn Record);

impl Serialize for Fields<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(entries(self.0).count()))?;
        entries(self.0).try_for_each(|(field, view)| map.serialize_entry(field.name(), &view))?;
        map.end()
    }
}

/// A sequence whose length is counted first, as compact formats need.
struct Sequence<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Sequence<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut sequence = serializer.serialize_seq(Some(self.0.clone().count()))?;
        self.0.clone().try_for_each(|item| sequence.serialize_element(&item))?;
        sequence.end()
    }
}

impl Serialize for View<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        fn tagged<S: Serializer>(
            serializer: S,
            tag: Tag,
            value: impl Serialize,
        ) -> Result<S::Ok, S::Error> {
            serializer.serialize_newtype_variant("Value", tag as u32, TAGS[tag as usize], &value)
        }
        match *self {
            Self::Nothing => Err(S::Error::custom("a running child process is missing")),
            Self::Lanes(lanes) => tagged(serializer, Tag::States, Sequence(busy(lanes))),
            Self::List(list) => tagged(serializer, Tag::List, Sequence(items(list))),
            Self::Record(record) => tagged(serializer, Tag::Record, Fields(record)),
            Self::Value(Value::Bool(value)) => tagged(serializer, Tag::Bool, value),
            Self::Value(Value::Int(value)) => tagged(serializer, Tag::Int, value),
            Self::Value(Value::UInt(value)) => tagged(serializer, Tag::UInt, value),
            // As bits, since JSON has no NaN and its readers may round.
            Self::Value(Value::Float(value)) => tagged(serializer, Tag::Float, value.to_bits()),
            Self::Value(Value::Double(value)) => tagged(serializer, Tag::Double, value.to_bits()),
            Self::Value(Value::Money(value)) => tagged(serializer, Tag::Money, value.cents()),
            Self::Value(Value::Char(value)) => tagged(serializer, Tag::Char, value),
            Self::Value(Value::Text(value)) => tagged(serializer, Tag::Text, value),
            #[cfg(feature = "dates")]
            Self::Value(Value::Date(value)) => tagged(serializer, Tag::Date, value),
            #[cfg(feature = "dates")]
            Self::Value(Value::DateTime(value)) => tagged(serializer, Tag::DateTime, value),
        }
    }
}
