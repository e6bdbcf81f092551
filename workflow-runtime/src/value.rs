//! A value of any of the data types.

use core::fmt;

use crate::Money;

/// A parameter of a message or of a link.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value<'a> {
    /// A `BOOLEAN`.
    Bool(bool),
    /// A signed integer of any width.
    Int(i64),
    /// An unsigned integer of any width.
    UInt(u64),
    /// A `FLOAT`.
    Float(f32),
    /// A `DOUBLE`.
    Double(f64),
    /// A `MONEY` amount.
    Money(Money),
    /// A `CHAR`.
    Char(char),
    /// A `STRING`.
    Text(&'a str),
    /// A `DATE`.
    #[cfg(feature = "dates")]
    Date(crate::Date),
    /// A `DATETIME`, in UTC.
    #[cfg(feature = "dates")]
    DateTime(crate::DateTime),
}

impl Value<'_> {
    /// Writes it as the format letter of a placeholder asks.
    pub(crate) fn write(&self, letter: Option<char>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self, letter) {
            #[cfg(feature = "dates")]
            (Self::DateTime(moment), Some('d')) => write!(f, "{}", moment.date()),
            #[cfg(feature = "dates")]
            (Self::DateTime(moment), Some('t')) => write!(f, "{:.0}", moment.time()),
            _ => write!(f, "{self}"),
        }
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => value.fmt(f),
            Self::Int(value) => value.fmt(f),
            Self::UInt(value) => value.fmt(f),
            Self::Float(value) => value.fmt(f),
            Self::Double(value) => value.fmt(f),
            Self::Money(value) => value.fmt(f),
            Self::Char(value) => value.fmt(f),
            Self::Text(value) => value.fmt(f),
            #[cfg(feature = "dates")]
            Self::Date(value) => value.fmt(f),
            #[cfg(feature = "dates")]
            Self::DateTime(value) => write!(f, "{} {:.0}", value.date(), value.time()),
        }
    }
}

macro_rules! conversions {
    ($($variant:ident: $($source:ty),+;)*) => {$($(
        impl<'a> From<$source> for Value<'a> {
            #[inline]
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        }
    )+)*};
}

conversions! {
    Bool: bool;
    Int: i8, i16, i32, i64;
    UInt: u8, u16, u32, u64;
    Float: f32;
    Double: f64;
    Money: Money;
    Char: char;
    Text: &'a str;
}

#[cfg(feature = "dates")]
conversions! {
    Date: crate::Date;
    DateTime: crate::DateTime;
}
