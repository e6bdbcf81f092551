//! Snapshots of instances, in any serde format and without a heap.
//!
//! Every value carries its type and every field its name, so that a format which does not describe
//! itself can still be checked, and a snapshot outlives edits of its definition.

mod checksum;
mod load;
mod save;
mod target;

use core::fmt;

pub use load::restore;
pub use save::save;
pub use target::{Blank, Fill, Load};

/// The version of the snapshot format.
const FORMAT: u32 = 1;
const FIELDS: [&str; 5] = ["format", "workflow", "version", "instance", "checksum"];

/// Implements serde's traits for a generated instance.
#[doc(hidden)]
#[macro_export]
macro_rules! __snapshots {
    ($instance:ty) => {
        impl $crate::support::serde::Serialize for $instance {
            fn serialize<S>(&self, serializer: S) -> Result<S::Ok, S::Error>
            where
                S: $crate::support::serde::Serializer,
            {
                $crate::support::save(self, serializer)
            }
        }

        impl<'de> $crate::support::serde::Deserialize<'de> for $instance {
            fn deserialize<D>(deserializer: D) -> Result<Self, D::Error>
            where
                D: $crate::support::serde::Deserializer<'de>,
            {
                $crate::restore(deserializer).map_err(|error| error.source)
            }
        }
    };
}

pub use __snapshots as snapshots;

/// The type of a stored value. Formats store its name or its position, so neither may change.
#[derive(Clone, Copy, PartialEq, serde::Deserialize)]
#[serde(variant_identifier, rename_all = "lowercase")]
enum Tag {
    Bool,
    Int,
    UInt,
    Float,
    Double,
    Money,
    Char,
    Text,
    Date,
    DateTime,
    States,
    List,
    Record,
}

const TAGS: [&str; 13] = [
    "bool", "int", "uint", "float", "double", "money", "char", "text", "date", "datetime",
    "states", "list", "record",
];

/// Why a snapshot that could be read was not accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// It has this format version, which this release does not know.
    Format(u32),
    /// It belongs to a workflow with another name.
    OtherWorkflow,
    /// Its content does not match its checksum.
    Damaged,
    /// A branch is at a step that this definition does not have.
    UnknownState,
    /// Its branches do not nest as those of this definition do.
    Nesting,
    /// It holds something that this definition has no place for.
    UnknownField,
    /// It lacks this, which the definition needs.
    Missing(&'static str),
    /// It holds this, which has no meaning where its branches are.
    Unused(&'static str),
    /// The value of this has another type, or exceeds its range or capacity.
    Mismatch(&'static str),
}

/// Why [`restore`] failed. `E` is the error of the serde format.
#[derive(Debug)]
#[non_exhaustive]
pub struct RestoreError<E> {
    /// The reason, unless the format itself could not read the snapshot.
    pub refusal: Option<Refusal>,
    /// The error of the format, which has the reason too if the format keeps messages.
    pub source: E,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the snapshot ")?;
        match self {
            Self::Format(format) => {
                write!(f, "has format {format}, but this release reads {FORMAT}")
            }
            Self::OtherWorkflow => f.write_str("belongs to another workflow"),
            Self::Damaged => f.write_str("is damaged: it does not match its checksum"),
            Self::UnknownState => f.write_str("is at a step that the definition does not have"),
            Self::Nesting => f.write_str("has branches that do not nest as the definition's do"),
            Self::UnknownField => {
                f.write_str("holds something that the definition has no place for")
            }
            Self::Missing(name) => write!(f, "lacks `{name}`"),
            Self::Unused(name) => write!(f, "holds `{name}`, which has no meaning where it is"),
            Self::Mismatch(name) => write!(f, "has a value that does not fit `{name}`"),
        }
    }
}

impl<E: fmt::Display> fmt::Display for RestoreError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.refusal {
            Some(refusal) => refusal.fmt(f),
            None => write!(f, "the snapshot cannot be read: {}", self.source),
        }
    }
}

impl<E: fmt::Debug + fmt::Display> core::error::Error for RestoreError<E> {}
