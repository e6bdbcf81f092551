//! Reads a snapshot, and refuses one that does not fit.

use core::cell::Cell;
use core::fmt;

use serde::de::{
    DeserializeSeed, Deserializer, EnumAccess, Error, MapAccess, SeqAccess, VariantAccess, Visitor,
};

use super::checksum::Checksum;
use super::target::{Blank, Fill, Grow, Load, Occupy, Scalar, Target};
use super::{FIELDS, FORMAT, Refusal, RestoreError, TAGS, Tag};
use crate::support::reflect::Field;
use crate::{Definition, Money, Value, Workflow};

/// Loads an instance from a snapshot.
///
/// `Deserialize` does the same. This also tells the reason for a refusal in formats whose errors
/// have no message, such as postcard.
pub fn restore<'de, W: Workflow + Fill + Blank, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<W, RestoreError<D::Error>> {
    let (mut instance, refusal) = (W::blank(), Cell::new(None));
    let snapshot = Snapshot {
        definition: W::definition(),
        instance: &mut instance,
        at: At { name: "", refusal: &refusal },
    };
    match deserializer.deserialize_struct("Snapshot", &FIELDS, snapshot) {
        Ok(()) => Ok(instance),
        Err(source) => Err(RestoreError { refusal: refusal.get(), source }),
    }
}

/// The field that is being read, and where the reason for a refusal goes.
#[derive(Clone, Copy)]
struct At<'a> {
    name: &'static str,
    refusal: &'a Cell<Option<Refusal>>,
}

impl At<'_> {
    fn refuse<E: Error>(self, refusal: Refusal) -> E {
        self.refusal.set(Some(refusal));
        E::custom(refusal)
    }

    fn refuse_name<E: Error>(self, refusal: Refusal, name: &str) -> E {
        self.refusal.set(Some(refusal));
        E::custom(format_args!("{refusal}: {name:?}"))
    }

    fn mismatch<E: Error>(self) -> E {
        self.refuse(Refusal::Mismatch(self.name))
    }
}

/// Reads a string and hands it to the function, which may refuse it.
struct Text<'a, F>(At<'a>, F);

impl<'de, T, F: FnOnce(&str) -> Result<T, Refusal>> DeserializeSeed<'de> for Text<'_, F> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl<T, F: FnOnce(&str) -> Result<T, Refusal>> Visitor<'_> for Text<'_, F> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        self.1(text).map_err(|refusal| match refusal {
            // The text is the user's data, which does not belong into logs.
            Refusal::Mismatch(_) => self.0.refuse(refusal),
            _ => self.0.refuse_name(refusal, text),
        })
    }
}

struct Snapshot<'a> {
    definition: &'static Definition,
    instance: &'a mut dyn Fill,
    at: At<'a>,
}

impl<'a> Snapshot<'a> {
    fn workflow(&self) -> Text<'a, impl FnOnce(&str) -> Result<(), Refusal> + use<>> {
        let own = self.definition.name();
        Text(self.at, move |name: &str| (name == own).ok_or(Refusal::OtherWorkflow))
    }

    fn check_format<E: Error>(&self, format: u32) -> Result<(), E> {
        (format == FORMAT).ok_or_else(|| self.at.refuse(Refusal::Format(format)))
    }

    fn finish<E: Error>(
        &self,
        header: Option<()>,
        version: Option<u32>,
        content: Option<Checksum>,
        stored: Option<u32>,
    ) -> Result<(), E> {
        match (header, version, content, stored) {
            (Some(()), Some(version), Some(content), Some(stored))
                if content.then(Checksum(version)).0 == stored =>
            {
                Ok(())
            }
            _ => Err(self.at.refuse(Refusal::Damaged)),
        }
    }
}

impl<'de> Visitor<'de> for Snapshot<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a workflow snapshot")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<(), A::Error> {
        let format = parts.next_element()?.map(|format| self.check_format(format)).transpose()?;
        let header = format.and(parts.next_element_seed(self.workflow())?);
        let version = parts.next_element()?;
        let content = parts.next_element_seed(Content::Record(self.instance, self.at))?;
        self.finish(header, version, content, parts.next_element()?)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut parts: A) -> Result<(), A::Error> {
        let (mut format, mut workflow, mut version, mut content, mut stored) =
            (None, None, None, None, None);
        let position = |name: &str| {
            FIELDS.iter().position(|&field| field == name).ok_or(Refusal::UnknownField)
        };
        while let Some(part) = parts.next_key_seed(Text(self.at, position))? {
            match part {
                0 => format = Some(self.check_format(parts.next_value()?)?),
                1 => workflow = Some(parts.next_value_seed(self.workflow())?),
                2 => version = Some(parts.next_value()?),
                3 if content.is_some() => return Err(self.at.refuse(Refusal::Damaged)),
                3 => {
                    content = Some(parts.next_value_seed(Content::Record(self.instance, self.at))?)
                }
                _ => stored = Some(parts.next_value()?),
            }
        }
        self.finish(format.and(workflow), version, content, stored)
    }
}

/// Reads into a target, and gives the checksum of what it has read.
enum Content<'a> {
    /// A value with its tag.
    Tagged(&'a mut dyn Load, At<'a>),
    /// The next item of a list.
    Item(&'a mut dyn Grow, At<'a>),
    List(&'a mut dyn Grow, At<'a>),
    Lanes(&'a mut dyn Occupy, At<'a>),
    Record(&'a mut dyn Fill, At<'a>),
}

impl<'de> DeserializeSeed<'de> for Content<'_> {
    type Value = Checksum;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Checksum, D::Error> {
        match self {
            Self::Item(list, at) => Content::Tagged(list.grow().ok_or_else(|| at.mismatch())?, at)
                .deserialize(deserializer),
            Self::Tagged(..) => deserializer.deserialize_enum("Value", &TAGS, self),
            Self::List(..) | Self::Lanes(..) => deserializer.deserialize_seq(self),
            Self::Record(..) => deserializer.deserialize_map(self),
        }
    }
}

impl<'de> Visitor<'de> for Content<'_> {
    type Value = Checksum;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a part of a workflow snapshot")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, data: A) -> Result<Checksum, A::Error> {
        let Self::Tagged(place, at) = self else { return Err(Error::custom(Refusal::Damaged)) };
        let (tag, content) = data.variant()?;
        match (tag, place.target()) {
            (Tag::States, Target::Lanes(lanes)) => {
                content.newtype_variant_seed(Content::Lanes(lanes, at))
            }
            (Tag::List, Target::List(list)) => {
                content.newtype_variant_seed(Content::List(list, at))
            }
            (Tag::Record, Target::Record(record)) => {
                content.newtype_variant_seed(Content::Record(record, at))
            }
            (tag, Target::Value(place)) => scalar(tag, content, place, at),
            _ => Err(at.mismatch()),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Checksum, A::Error> {
        let mut sum = Checksum::EMPTY;
        match self {
            Self::List(list, at) => {
                while let Some(item) = items.next_element_seed(Content::Item(list, at))? {
                    sum = sum.then(item);
                }
            }
            Self::Lanes(lanes, at) => {
                lanes.clear();
                let mut occupy =
                    |name: &str| lanes.occupy(name).map(|()| Checksum::of(name.into()));
                while let Some(state) = items.next_element_seed(Text(at, &mut occupy))? {
                    sum = sum.then(state);
                }
                if !lanes.nests() {
                    return Err(at.refuse(Refusal::Nesting));
                }
            }
            _ => return Err(Error::custom(Refusal::Damaged)),
        }
        Ok(sum)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Checksum, A::Error> {
        let Self::Record(record, at) = self else { return Err(Error::custom(Refusal::Damaged)) };
        let mut outcome = Ok(Checksum::EMPTY);
        record.with_marks(&mut |record, marks| outcome = fields(&mut entries, record, marks, at));
        outcome
    }
}

fn fields<'de, A: MapAccess<'de>>(
    entries: &mut A,
    record: &mut dyn Fill,
    seen: &mut [bool],
    at: At<'_>,
) -> Result<Checksum, A::Error> {
    let (fields, mut sum, mut next) = (record.fields(), Checksum::EMPTY, 0);
    loop {
        // Fields usually come in their own order, so the search starts after the last one.
        let mut order =
            fields.iter().enumerate().skip(next).chain(fields.iter().enumerate().take(next));
        let find =
            |name: &str| order.find(|(_, field)| field.name() == name).ok_or(Refusal::UnknownField);
        let Some((index, field)) = entries.next_key_seed(Text(at, find))? else { break };
        let is_new = seen.get_mut(index).is_some_and(|seen| !core::mem::replace(seen, true));
        let place =
            record.open(index).filter(|_| is_new).ok_or_else(|| at.refuse(Refusal::Damaged))?;
        sum = sum.with(
            field.name(),
            entries.next_value_seed(Content::Tagged(place, At { name: field.name(), ..at }))?,
        );
        next = index + 1;
    }
    for (index, (&field, &is_seen)) in fields.iter().zip(&*seen).enumerate() {
        match (field, is_seen, record.get(index).is_some()) {
            (Field::Required(name) | Field::Progress(name), false, true) => {
                return Err(at.refuse(Refusal::Missing(name)));
            }
            (Field::Progress(name), true, false) => return Err(at.refuse(Refusal::Unused(name))),
            _ => {}
        }
    }
    Ok(sum)
}

fn scalar<'de, V: VariantAccess<'de>>(
    tag: Tag,
    content: V,
    place: &mut dyn Scalar,
    at: At<'_>,
) -> Result<Checksum, V::Error> {
    let mut set = |value: Value<'_>| {
        place.set(value).map(|()| Checksum::of(value)).ok_or(Refusal::Mismatch(at.name))
    };
    let value = match tag {
        Tag::Text => {
            return content.newtype_variant_seed(Text(at, |text: &str| set(Value::Text(text))));
        }
        Tag::Bool => Value::Bool(content.newtype_variant()?),
        Tag::Int => Value::Int(content.newtype_variant()?),
        Tag::UInt => Value::UInt(content.newtype_variant()?),
        Tag::Float => Value::Float(f32::from_bits(content.newtype_variant()?)),
        Tag::Double => Value::Double(f64::from_bits(content.newtype_variant()?)),
        Tag::Money => Value::Money(Money::from_cents(content.newtype_variant()?)),
        Tag::Char => Value::Char(content.newtype_variant()?),
        #[cfg(feature = "dates")]
        Tag::Date => Value::Date(content.newtype_variant()?),
        #[cfg(feature = "dates")]
        Tag::DateTime => Value::DateTime(content.newtype_variant()?),
        _ => return Err(at.mismatch()),
    };
    set(value).map_err(|refusal| at.refuse(refusal))
}
