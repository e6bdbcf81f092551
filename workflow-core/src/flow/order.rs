//! The order of values that are known while compiling.

use std::cmp::Ordering;

use crate::model::Value;

/// Compares as a condition does: numbers by their exact values, and characters as texts.
pub fn compare(left: &Value, right: &Value) -> Option<Ordering> {
    match (left, right) {
        (Value::Bool(left), Value::Bool(right)) => Some(left.cmp(right)),
        (Value::Date(left), Value::Date(right)) => Some(left.cmp(right)),
        (Value::DateTime(day, time), Value::DateTime(other_day, other_time)) => {
            Some((day, time).cmp(&(other_day, other_time)))
        }
        (Value::String(left), Value::String(right)) => Some(left.cmp(right)),
        (Value::Char(left), _) => compare(&Value::String(left.to_string()), right),
        (Value::Float(left), Value::Float(right)) => left.partial_cmp(right),
        (Value::Float(_), _) | (_, Value::Char(_)) => compare(right, left).map(Ordering::reverse),
        (_, Value::Float(right)) => compare_with_float(hundredths(left)?, *right),
        _ => Some(hundredths(left)?.cmp(&hundredths(right)?)),
    }
}

fn hundredths(value: &Value) -> Option<i128> {
    match *value {
        Value::Integer(whole) => Some(whole.saturating_mul(100)),
        Value::Money(hundredths) => Some(hundredths.into()),
        _ => None,
    }
}

fn compare_with_float(hundredths: i128, float: f64) -> Option<Ordering> {
    let rest = hundredths.saturating_sub((float as i128).saturating_mul(100));
    let fraction = if float.is_infinite() { float } else { float.fract() };
    // A fused multiply-add rounds only once, so the sign of its result is exact.
    fraction.mul_add(-100.0, rest as f64).partial_cmp(&0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_compare_by_their_exact_values() {
        let cases = [
            (Value::Integer((1 << 53) + 1), Value::Float(2f64.powi(53)), Ordering::Greater),
            (Value::Money(10), Value::Float(0.1), Ordering::Less),
            (Value::Money(-25), Value::Float(-0.25), Ordering::Equal),
            (Value::Money(300), Value::Integer(3), Ordering::Equal),
            (Value::Integer(u64::MAX.into()), Value::Float(f64::MAX), Ordering::Less),
            (Value::Integer(0), Value::Float(f64::NEG_INFINITY), Ordering::Greater),
            (Value::Char('b'), Value::String("ab".into()), Ordering::Greater),
        ];
        for (left, right, expected) in cases {
            assert_eq!(compare(&left, &right), Some(expected), "{left:?} and {right:?}");
            assert_eq!(compare(&right, &left), Some(expected.reverse()), "{right:?} and {left:?}");
        }
        assert_eq!(compare(&Value::Integer(0), &Value::Float(f64::NAN)), None);
    }
}
