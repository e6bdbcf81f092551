//! Data objects, their types and values, and the ways to refer to them.

use super::{ActivityId, LocalizedText};
use crate::diagnostic::Span;
use crate::table::id;

id! {
    /// A data object of a workflow.
    pub ObjectId
}
id! {
    /// An attribute of any data object of a workflow.
    pub AttributeId
}

/// A record of attributes, or a list of such records. A list starts empty.
#[derive(Clone, Debug)]
pub struct DataObject {
    /// The name in references.
    pub name: String,
    /// The name for people.
    pub display_name: LocalizedText,
    /// What it holds.
    pub description: LocalizedText,
    /// Whether it is a list.
    pub is_list: bool,
    /// The attributes, in the declared order.
    pub attributes: Vec<AttributeId>,
}

/// One typed value of a data object.
///
/// The run-time information that a definition reads is a data object too, with input attributes.
#[derive(Clone, Debug)]
pub struct Attribute {
    /// The data object.
    pub object: ObjectId,
    /// The name in references.
    pub name: String,
    /// The name for people.
    pub display_name: LocalizedText,
    /// The type.
    pub ty: Type,
    /// Where the first value comes from.
    pub origin: Origin,
    /// Whether it is part of the result of the process.
    pub is_output: bool,
    /// The name in the source.
    pub span: Span,
}

/// Where an attribute's first value comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    /// It has none until something writes it.
    Unset,
    /// Whoever starts the process supplies it.
    Input,
    /// It starts with this value. In a list, each new item does.
    Initial(Value),
    /// It has this value for good, and each read of it has become an [`Operand::Literal`].
    Constant(Value),
}

/// The type of an attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Type {
    /// True or false.
    Bool,
    /// A whole number.
    Integer(Integer),
    /// A 32-bit floating-point number.
    Float,
    /// A 64-bit floating-point number.
    Double,
    /// A number with two decimal places.
    Money,
    /// One character.
    Char,
    /// Text.
    String,
    /// A day.
    Date,
    /// A day and a time, in UTC.
    DateTime,
}

/// The width and sign of a whole number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Integer {
    /// 8, 16, 32 or 64.
    pub bits: u8,
    /// Whether it can be negative.
    pub signed: bool,
}

impl Integer {
    /// The values that it can hold.
    pub fn range(self) -> std::ops::RangeInclusive<i128> {
        let count = 1_i128 << self.bits;
        if self.signed { -count / 2..=count / 2 - 1 } else { 0..=count - 1 }
    }

    /// Whether `other` can hold each of its values.
    pub fn fits(self, other: Self) -> bool {
        let (own, other) = (self.range(), other.range());
        other.contains(own.start()) && other.contains(own.end())
    }
}

impl Type {
    /// The type of loop counts, list sizes and occurrence counts.
    pub const INT32: Self = Self::Integer(Integer { bits: 32, signed: true });
    /// The type of task ids and of an event's output data.
    pub const INT64: Self = Self::Integer(Integer { bits: 64, signed: true });

    /// Whether each value of this type is also a value of `other`.
    pub fn widens_to(self, other: Self) -> bool {
        match (self, other) {
            (Self::Integer(own), Self::Integer(other)) => own.fits(other),
            (Self::Integer(own), Self::Float) => own.bits <= 16,
            (Self::Integer(own), Self::Double | Self::Money) => own.bits <= 32,
            (Self::Float, Self::Double) => true,
            _ => self == other,
        }
    }

    /// Whether a value of this type may be passed as `other`. An integer that does not fit is an
    /// error at run time.
    pub fn converts_to(self, other: Self) -> bool {
        self.widens_to(other) || matches!((self, other), (Self::Integer(_), Self::Integer(_)))
    }

    /// The blank value: zero, false, the empty text or the first day of year 1.
    pub fn zero(self) -> Value {
        match self {
            Self::Bool => Value::Bool(false),
            Self::Integer(_) => Value::Integer(0),
            Self::Float | Self::Double => Value::Float(0.0),
            Self::Money => Value::Money(0),
            Self::Char => Value::Char('\0'),
            Self::String => Value::String(String::new()),
            Self::Date => Value::Date(Date::ZERO),
            Self::DateTime => Value::DateTime(Date::ZERO, 0),
        }
    }
}

/// A value that is known while compiling.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// True or false.
    Bool(bool),
    /// A whole number of any width.
    Integer(i128),
    /// A finite number. One of type [`Type::Float`] is already rounded to 32 bits.
    Float(f64),
    /// An amount in hundredths.
    Money(i64),
    /// One character.
    Char(char),
    /// Text.
    String(String),
    /// A day.
    Date(Date),
    /// A day, and the seconds since its midnight.
    DateTime(Date, u32),
}

/// A valid day of the years 1 to 9999.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date {
    /// The year.
    pub year: i16,
    /// The month, from 1.
    pub month: i8,
    /// The day, from 1.
    pub day: i8,
}

impl Date {
    /// The date that stands for "none".
    pub const ZERO: Self = Self { year: 1, month: 1, day: 1 };
}

/// One value of the data: a plain attribute, or an attribute of one item of a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The attribute.
    pub attribute: AttributeId,
    /// The item, exactly if the attribute belongs to a list.
    pub index: Option<Index>,
    /// The reference in the source.
    pub span: Span,
}

/// Which item of a list is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Index {
    /// The one for the current pass of the loop with this loop-begin.
    Loop(ActivityId),
    /// The one for this occurrence of a parallel activity.
    Occurrence,
    /// Each in turn, in a list argument, a list transfer, a repeated action or a repeated event.
    Each,
}

/// A value that a condition or a mapping reads.
#[derive(Clone, Debug, PartialEq)]
pub struct Read {
    /// Where it comes from.
    pub operand: Operand,
    /// Its type. A literal has the type of its constant, or of what it is compared with if that
    /// can hold it; otherwise the widest of its kind.
    pub ty: Type,
    /// The reference in the source.
    pub span: Span,
}

/// Where a value comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Operand {
    /// A literal, or a constant attribute.
    Literal(Value),
    /// The data.
    Place(Place),
    /// The number of items of a list.
    Size(ObjectId),
    /// Whether a list has no items.
    IsEmpty(ObjectId),
    /// The finished passes of the loop with this loop-begin.
    LoopCount(ActivityId),
    /// The position of this occurrence of a parallel activity, from 0.
    Occurrence,
    /// The id of the activity's task.
    TaskId,
    /// The host's clock, as a date and time. It gives a child process its enactment time.
    Now,
    /// How the activity ended. Only the conditions of its outgoing transitions read this.
    Outcome(Outcome),
}

/// A fact about how an activity ended.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The method's result, or the field at this path in it.
    Result(Vec<String>),
    /// Whether the method failed.
    Failed,
    /// Something about the event that completed the wait.
    Event(EventValue),
    /// Whether the deadline has passed.
    DeadlineExpired,
    /// When the deadline passes or passed.
    ExpiryTime,
    /// Whether the answer at this position was picked.
    Picked(usize),
    /// The answer to a free-text question.
    Reply,
}

/// What every event can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum EventValue {
    /// `CLASS.TYPE`, as a string.
    Name,
    /// The secondary data, a 64-bit integer.
    OutputData,
    /// The user who raised it, a string.
    RaisedBy,
    /// When it was raised, a date and time.
    TimeRaised,
}

impl EventValue {
    /// The attribute of `Context_Event` that holds the value.
    pub fn name(self) -> &'static str {
        match self {
            Self::Name => "fullyQualifiedEventType",
            Self::OutputData => "outputData",
            Self::RaisedBy => "raisedByUserName",
            Self::TimeRaised => "timeRaised",
        }
    }

    /// The type of the value.
    pub fn ty(self) -> Type {
        match self {
            Self::Name | Self::RaisedBy => Type::String,
            Self::OutputData => Type::INT64,
            Self::TimeRaised => Type::DateTime,
        }
    }
}
