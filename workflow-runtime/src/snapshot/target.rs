//! The places that a snapshot is loaded into.

#![allow(missing_docs)]

use super::Refusal;
use crate::support::reflect::{Record, State, StateRow};
use crate::{Money, Time, Value};

pub trait Blank {
    /// A value to load into.
    fn blank() -> Self;
}

pub trait Load {
    fn target(&mut self) -> Target<'_>;
}

pub enum Target<'a> {
    Value(&'a mut dyn Scalar),
    Lanes(&'a mut dyn Occupy),
    List(&'a mut dyn Grow),
    Record(&'a mut dyn Fill),
}

pub trait Scalar {
    /// None if the value does not fit.
    fn set(&mut self, value: Value<'_>) -> Option<()>;
}

pub trait Occupy {
    fn clear(&mut self);
    /// Puts the state with this name into its lane.
    fn occupy(&mut self, name: &str) -> Result<(), Refusal>;
    /// Whether each branch lies in an open block, and each open block has a branch.
    fn nests(&self) -> bool;
}

pub trait Grow {
    /// Appends a blank item, unless the list is full.
    fn grow(&mut self) -> Option<&mut dyn Load>;
}

pub trait Fill: Record {
    /// Gives the field at this position a value, to be overwritten.
    fn open(&mut self, field: usize) -> Option<&mut dyn Load>;
    /// Lends one cleared mark for each field.
    fn with_marks(&mut self, fill: &mut dyn FnMut(&mut dyn Fill, &mut [bool]));
}

impl<R: Fill> Load for R {
    fn target(&mut self) -> Target<'_> {
        Target::Record(self)
    }
}

impl<R: Fill + Blank> Load for Option<R> {
    fn target(&mut self) -> Target<'_> {
        Target::Record(self.insert(R::blank()))
    }
}

impl<S: State, const N: usize> Load for [S; N] {
    fn target(&mut self) -> Target<'_> {
        Target::Lanes(self)
    }
}

impl<S: State, const N: usize> Occupy for [S; N] {
    fn clear(&mut self) {
        if let Some(idle) = S::TABLE.first() {
            self.fill(idle.state);
        }
    }

    fn occupy(&mut self, name: &str) -> Result<(), Refusal> {
        let &StateRow { state, lane, .. } =
            S::TABLE.iter().find(|row| row.name == name).ok_or(Refusal::UnknownState)?;
        *self.get_mut(lane).filter(|lane| lane.index() == 0).ok_or(Refusal::Nesting)? = state;
        Ok(())
    }

    fn nests(&self) -> bool {
        let rows = || self.iter().filter_map(|state| S::TABLE.get(state.index()));
        rows().all(|&StateRow { state, parent, is_forked, is_tentative, .. }| {
            (is_tentative || parent.is_none_or(|parent| self.contains(&parent)))
                && (!is_forked || rows().any(|row| row.parent == Some(state)))
        })
    }
}

macro_rules! scalars {
    ($($ty:ty = $blank:expr, |$value:ident| $convert:expr;)*) => {$(
        impl Blank for $ty {
            fn blank() -> Self {
                $blank
            }
        }

        impl Load for $ty {
            fn target(&mut self) -> Target<'_> {
                Target::Value(self)
            }
        }

        impl Scalar for $ty {
            fn set(&mut self, $value: Value<'_>) -> Option<()> {
                *self = $convert?;
                Some(())
            }
        }
    )*};
}

macro_rules! only {
    ($variant:ident, $value:ident) => {
        if let Value::$variant(value) = $value { Some(value) } else { None }
    };
}

/// An integer loads into any type that can hold it, so that an edit may widen one.
fn integer<T: TryFrom<i128>>(value: Value<'_>) -> Option<T> {
    only!(Int, value).map(i128::from).or(only!(UInt, value).map(i128::from))?.try_into().ok()
}

scalars! {
    i8 = 0, |value| integer(value);
    i16 = 0, |value| integer(value);
    i32 = 0, |value| integer(value);
    i64 = 0, |value| integer(value);
    u8 = 0, |value| integer(value);
    u16 = 0, |value| integer(value);
    u32 = 0, |value| integer(value);
    u64 = 0, |value| integer(value);
    bool = false, |value| only!(Bool, value);
    char = '\0', |value| only!(Char, value);
    f32 = 0.0, |value| only!(Float, value);
    f64 = 0.0, |value| only!(Double, value).or(only!(Float, value).map(f64::from));
    Money = Money::default(), |value| only!(Money, value);
    Time = Time::default(), |value| only!(UInt, value).map(Time::from_millis);
}

#[cfg(feature = "dates")]
scalars! {
    crate::Date = crate::Date::default(), |value| only!(Date, value);
    crate::DateTime = crate::DateTime::default(), |value| only!(DateTime, value);
}

#[cfg(any(feature = "alloc", feature = "heapless"))]
macro_rules! storage {
    ([$($size:tt)*] $text:ty, $list:ty) => {
        impl<$($size)*> Blank for $text {
            fn blank() -> Self {
                Self::new()
            }
        }

        impl<$($size)*> Load for $text {
            fn target(&mut self) -> Target<'_> {
                Target::Value(self)
            }
        }

        impl<$($size)*> Scalar for $text {
            fn set(&mut self, value: Value<'_>) -> Option<()> {
                *self = crate::support::storage::Text::copy_of(only!(Text, value)?)?;
                Some(())
            }
        }

        impl<T: Load + Blank, $($size)*> Load for $list {
            fn target(&mut self) -> Target<'_> {
                Target::List(self)
            }
        }

        impl<T: Load + Blank, $($size)*> Grow for $list {
            fn grow(&mut self) -> Option<&mut dyn Load> {
                crate::support::storage::List::add(self, T::blank()).then_some(())?;
                Some(self.last_mut()?)
            }
        }
    };
}
#[cfg(feature = "alloc")]
storage!([] alloc::string::String, alloc::vec::Vec<T>);
#[cfg(feature = "heapless")]
storage!([const N: usize] heapless::String<N>, heapless::Vec<T, N>);
