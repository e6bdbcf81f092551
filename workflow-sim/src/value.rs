//! Values whose type is known only while running.

use std::cmp::Ordering;
use std::fmt;

use workflow_compiler::model::{self, Program, Shape, Type};

use crate::{Date, DateTime, Money};

/// The value of an attribute, an argument or a result. It displays with its texts in quotes.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// A `BOOLEAN`.
    Bool(bool),
    /// An integer of any width.
    Integer(i128),
    /// A `FLOAT`.
    Float(f32),
    /// A `DOUBLE`.
    Double(f64),
    /// A `MONEY` amount.
    Money(Money),
    /// A `CHAR`.
    Char(char),
    /// A `STRING`.
    String(String),
    /// A `DATE`.
    Date(Date),
    /// A `DATETIME`, in UTC.
    DateTime(DateTime),
    /// The fields of a struct, by their names in the definition.
    Record(Vec<(String, Value)>),
    /// A list of structs.
    List(Vec<Value>),
}

impl Value {
    /// The value of a literal of type `ty`.
    pub fn literal(literal: &model::Value, ty: Type) -> Self {
        let date = |date: model::Date| Date::constant(date.year, date.month, date.day);
        match *literal {
            model::Value::Bool(value) => Self::Bool(value),
            model::Value::Integer(value) => Self::Integer(value),
            model::Value::Float(value) if ty == Type::Float => Self::Float(value as f32),
            model::Value::Float(value) => Self::Double(value),
            model::Value::Money(cents) => Self::Money(Money::from_cents(cents)),
            model::Value::Char(value) => Self::Char(value),
            model::Value::String(ref value) => Self::String(value.clone()),
            model::Value::Date(day) => Self::Date(date(day)),
            model::Value::DateTime(day, seconds) => Self::DateTime(
                DateTime::from(date(day)) + std::time::Duration::from_secs(seconds.into()),
            ),
        }
    }

    /// What stands for a value of `shape` that nothing maps.
    pub(crate) fn blank(program: &Program, shape: Shape) -> Self {
        match shape {
            Shape::Scalar(ty) => Self::literal(&ty.zero(), ty),
            Shape::List(_) => Self::List(Vec::new()),
            Shape::Record(record) => Self::Record(
                (program.records[record].fields.iter().filter(|field| !field.optional))
                    .map(|field| (field.name.clone(), Self::blank(program, field.shape)))
                    .collect(),
            ),
        }
    }

    /// The part that these field names lead to.
    pub fn at(&self, path: &[String]) -> Option<&Self> {
        path.iter().try_fold(self, |value, name| match value {
            Self::Record(fields) => fields.iter().find(|field| field.0 == *name).map(|it| &it.1),
            _ => None,
        })
    }

    /// The number, if it is an integer.
    pub(crate) fn integer(&self) -> Option<i128> {
        if let Self::Integer(value) = *self { Some(value) } else { None }
    }

    /// The same value in a type that can hold it.
    pub(crate) fn widened(self, ty: Type) -> Self {
        match (self, ty) {
            (Self::Integer(value), Type::Float) => Self::Float(value as f32),
            (Self::Integer(value), Type::Double) => Self::Double(value as f64),
            (Self::Integer(value), Type::Money) => {
                Self::Money(Money::from_cents((value as i64).saturating_mul(100)))
            }
            (Self::Float(value), Type::Double) => Self::Double(value.into()),
            (value, _) => value,
        }
    }

    /// The order of two numbers, two texts or two values of one type.
    pub(crate) fn compare(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Bool(own), Self::Bool(other)) => Some(own.cmp(other)),
            (Self::Date(own), Self::Date(other)) => Some(own.cmp(other)),
            (Self::DateTime(own), Self::DateTime(other)) => Some(own.cmp(other)),
            (Self::Char(_) | Self::String(_), _) => Some(self.text()?.cmp(&other.text()?)),
            _ => match (self.float(), other.float()) {
                (Some(own), Some(other)) => own.partial_cmp(&other),
                (Some(own), None) => compare_exactly(own, other.cents()?),
                (None, Some(other)) => compare_exactly(other, self.cents()?).map(Ordering::reverse),
                (None, None) => Some(self.cents()?.cmp(&other.cents()?)),
            },
        }
    }

    fn text(&self) -> Option<String> {
        match self {
            Self::Char(value) => Some(value.to_string()),
            Self::String(value) => Some(value.clone()),
            _ => None,
        }
    }

    fn float(&self) -> Option<f64> {
        match *self {
            Self::Float(value) => Some(value.into()),
            Self::Double(value) => Some(value),
            _ => None,
        }
    }

    fn cents(&self) -> Option<i128> {
        match *self {
            Self::Integer(value) => Some(value.saturating_mul(100)),
            Self::Money(amount) => Some(amount.cents().into()),
            _ => None,
        }
    }
}

/// Compares in decimal, where a float has at most 1,074 places and so prints without rounding.
fn compare_exactly(float: f64, cents: i128) -> Option<Ordering> {
    if !float.is_finite() || (float < 0.0) != (cents < 0) {
        return float.partial_cmp(&(cents as f64));
    }
    let (whole, hundredths) = (cents.unsigned_abs() / 100, cents.unsigned_abs() % 100);
    let own = format!("{:01400.1074}", float.abs());
    let order = own.cmp(&format!("{whole:0325}.{hundredths:02}{:01072}", 0));
    Some(if cents < 0 { order.reverse() } else { order })
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => value.fmt(f),
            Self::Integer(value) => value.fmt(f),
            Self::Float(value) => value.fmt(f),
            Self::Double(value) => value.fmt(f),
            Self::Money(value) => value.fmt(f),
            Self::Char(value) => write!(f, "{:?}", value.to_string()),
            Self::String(value) => write!(f, "{value:?}"),
            Self::Date(value) => value.fmt(f),
            Self::DateTime(value) => value.fmt(f),
            Self::Record(fields) => {
                let fields = fields.iter().map(|(name, value)| format!("{name}: {value}"));
                write!(f, "{{{}}}", Vec::from_iter(fields).join(", "))
            }
            Self::List(items) => {
                write!(f, "[{}]", Vec::from_iter(items.iter().map(Self::to_string)).join(", "))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_compare_by_exact_value() {
        let money = |cents| Value::Money(Money::from_cents(cents));
        let cases = [
            (Value::Double(0.1), money(10), Ordering::Greater),
            (Value::Double(-0.1), money(-10), Ordering::Less),
            (Value::Float(-0.25), money(-25), Ordering::Equal),
            (Value::Double(-0.0), Value::Integer(0), Ordering::Equal),
            (Value::Double(1e-300), Value::Integer(0), Ordering::Greater),
            (Value::Integer((1 << 53) + 1), Value::Double(2_f64.powi(53)), Ordering::Greater),
            (Value::Integer(3), money(299), Ordering::Greater),
        ];
        for (left, right, order) in cases {
            assert_eq!(left.compare(&right), Some(order), "{left} and {right}");
        }
        assert_eq!(Value::Double(f64::NAN).compare(&money(0)), None);
    }
}
