//! The values of a type, numbered in their order, so that any comparison is about intervals.

use std::cmp::Ordering;
use std::ops::Range;
use std::rc::Rc;

use workflow_core::flow::compare;
use workflow_core::model::{Date, Type, Value};

/// Consecutive points of a scale.
pub(super) type Interval = Range<i128>;

const DAYS: i128 = 3_652_059;
/// A time can lie between two seconds, which is all that a literal can name.
const TICKS_A_SECOND: i128 = 2;
const TICKS_A_DAY: i128 = 86_400 * TICKS_A_SECOND;
const SURROGATES: Interval = 0xD800..0xE000;

#[derive(Clone, Debug)]
pub(super) enum Scale {
    Bool,
    Integer(Interval),
    Money,
    Float,
    Double,
    Char,
    /// Sorted texts. If there can be others, some of these stand for them.
    Text(Rc<[String]>),
    Date,
    DateTime,
}

impl Scale {
    /// The scale of a type, where `texts` are those that strings are compared with.
    pub fn of(ty: Type, texts: impl FnOnce() -> Rc<[String]>) -> Self {
        match ty {
            Type::Bool => Self::Bool,
            Type::Integer(integer) => {
                let (first, last) = integer.range().into_inner();
                Self::Integer(first..last + 1)
            }
            Type::Money => Self::Money,
            Type::Float => Self::Float,
            Type::Double => Self::Double,
            Type::Char => Self::Char,
            Type::String => Self::Text(texts()),
            Type::Date => Self::Date,
            Type::DateTime => Self::DateTime,
        }
    }

    /// The points of the values that have an order.
    pub fn ordered(&self) -> Interval {
        let symmetric = |infinity: i128| -infinity..infinity + 1;
        match self {
            Self::Bool => 0..2,
            Self::Integer(range) => range.clone(),
            Self::Money => i64::MIN.into()..i128::from(i64::MAX) + 1,
            Self::Float => symmetric(f32::INFINITY.to_bits().into()),
            Self::Double => symmetric(f64::INFINITY.to_bits().into()),
            Self::Char => 0..char::MAX as i128 + 1 - (SURROGATES.end - SURROGATES.start),
            Self::Text(texts) => 0..texts.len() as i128,
            Self::Date => 0..DAYS,
            Self::DateTime => 0..DAYS * TICKS_A_DAY,
        }
    }

    /// The point of NaN, or nothing if there is no such value.
    pub fn unordered(&self) -> Interval {
        let end = self.ordered().end;
        end..end + i128::from(matches!(self, Self::Float | Self::Double))
    }

    /// The points of all values.
    pub fn present(&self) -> Interval {
        self.ordered().start..self.unordered().end
    }

    /// The point that stands for having no value.
    pub fn missing(&self) -> Interval {
        let start = self.ordered().start;
        start - 1..start
    }

    /// The value at one of the [`Self::present`] points.
    pub fn value(&self, point: i128) -> Value {
        let signed = |magnitude: f64| Value::Float(if point < 0 { -magnitude } else { magnitude });
        match self {
            Self::Bool => Value::Bool(point == 1),
            Self::Integer(_) => Value::Integer(point),
            Self::Money => Value::Money(point as i64),
            Self::Float => signed(f32::from_bits(point.unsigned_abs() as u32).into()),
            Self::Double => signed(f64::from_bits(point.unsigned_abs() as u64)),
            Self::Char => {
                let gap =
                    if point < SURROGATES.start { 0 } else { SURROGATES.end - SURROGATES.start };
                Value::Char(char::from_u32((point + gap) as u32).unwrap_or_default())
            }
            Self::Text(texts) => Value::String(texts[point as usize].clone()),
            Self::Date => Value::Date(date(point)),
            Self::DateTime => {
                let seconds = point % TICKS_A_DAY / TICKS_A_SECOND;
                Value::DateTime(date(point / TICKS_A_DAY), seconds as u32)
            }
        }
    }

    /// The points of all values, by how they compare with `value`. Some intervals may be empty.
    pub fn divide(&self, value: &Value) -> [(Option<Ordering>, Interval); 4] {
        let Range { start, end } = self.ordered();
        let equal = match (self, value) {
            (Self::Integer(_), &Value::Integer(point)) => {
                point.clamp(start, end)..point.saturating_add(1).clamp(start, end)
            }
            (_, Value::Float(float)) if float.is_nan() => {
                return [(None, self.present()), (None, 0..0), (None, 0..0), (None, 0..0)];
            }
            _ => {
                let order = |point| compare(&self.value(point), value);
                let first = first_where(start..end, |point| order(point) != Some(Ordering::Less));
                first..first + i128::from(first < end && order(first) == Some(Ordering::Equal))
            }
        };
        [
            (Some(Ordering::Equal), equal.clone()),
            (Some(Ordering::Greater), equal.end..end),
            (Some(Ordering::Less), start..equal.start),
            (None, self.unordered()),
        ]
    }

    /// A point of `interval` that reads well: near zero, and a whole number if there is one.
    pub fn example(&self, interval: &Interval) -> i128 {
        let plainest = if matches!(self, Self::Char) { 'a' as i128 } else { 0 };
        let nearest = plainest.clamp(interval.start, interval.end - 1);
        let rounder = match self {
            Self::Float | Self::Double => match self.value(nearest) {
                Value::Float(float) => {
                    let whole = Value::Float(float.abs().ceil().copysign(float));
                    self.divide(&whole)[0].1.start
                }
                _ => nearest,
            },
            Self::DateTime => nearest + nearest % TICKS_A_SECOND,
            _ => nearest,
        };
        if interval.contains(&rounder) { rounder } else { nearest }
    }
}

/// The first point at which `holds` is true, given that it stays true from there on.
fn first_where(mut range: Interval, holds: impl Fn(i128) -> bool) -> i128 {
    while range.start < range.end {
        let middle = range.start + (range.end - range.start) / 2;
        range = if holds(middle) { range.start..middle } else { middle + 1..range.end };
    }
    range.start
}

/// The date that lies a number of days after the first day of year 1.
fn date(days: i128) -> Date {
    let days_through = |year: i128| year * 365 + year / 4 - year / 100 + year / 400;
    let year = first_where(days / 366..days / 365 + 1, |year| days_through(year) > days);
    let february = days_through(year) - days_through(year - 1) - 337;
    let (mut month, mut day) = (1, days - days_through(year - 1));
    for length in [31, february, 31, 30, 31, 30, 31, 31, 30, 31, 30] {
        if day < length {
            break;
        }
        (month, day) = (month + 1, day - length);
    }
    Date { year: year as i16, month, day: day as i8 + 1 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn days_follow_the_calendar() {
        assert_eq!(date(0), Date::ZERO);
        assert_eq!(date(719_162), Date { year: 1970, month: 1, day: 1 });
        assert_eq!(date(730_178), Date { year: 2000, month: 2, day: 29 });
        assert_eq!(date(DAYS - 1), Date { year: 9999, month: 12, day: 31 });
    }

    #[test]
    fn a_literal_that_a_type_cannot_hold_equals_none_of_its_values() {
        let equal = |scale: Scale, value| scale.divide(&value)[0].1.clone();
        assert_eq!(equal(Scale::Integer(0..256), Value::Float(2.5)), 3..3);
        assert_eq!(equal(Scale::Integer(0..256), Value::Integer(300)), 256..256);
        assert_eq!(equal(Scale::Money, Value::Integer(2)), 200..201);
        assert!(equal(Scale::Float, Value::Float(0.1)).is_empty());
        assert_eq!(equal(Scale::Double, Value::Float(-0.0)), 0..1);
    }
}
