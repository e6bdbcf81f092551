//! Compares numbers of different types by their exact values.

use core::cmp::Ordering;

use crate::Money;

#[derive(Clone, Copy)]
pub enum Number {
    Cents(i128),
    Float(f64),
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Number {
            #[inline]
            fn from(value: $integer) -> Self {
                Self::Cents(i128::from(value).saturating_mul(100))
            }
        }
    )*};
}
integers!(i8, i16, i32, i64, i128, u8, u16, u32, u64);

impl From<Money> for Number {
    #[inline]
    fn from(amount: Money) -> Self {
        Self::Cents(amount.cents().into())
    }
}

impl From<f32> for Number {
    #[inline]
    fn from(value: f32) -> Self {
        Self::Float(value.into())
    }
}

impl From<f64> for Number {
    #[inline]
    fn from(value: f64) -> Self {
        Self::Float(value)
    }
}

impl PartialEq for Number {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl PartialOrd for Number {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match (*self, *other) {
            (Self::Cents(left), Self::Cents(right)) => Some(left.cmp(&right)),
            (Self::Float(left), Self::Float(right)) => left.partial_cmp(&right),
            (Self::Float(left), Self::Cents(right)) => compare(left, right),
            (Self::Cents(left), Self::Float(right)) => compare(right, left).map(Ordering::reverse),
        }
    }
}

/// Converting either side to the other's type would round, so this compares the whole cents and
/// then what is left of the float.
fn compare(float: f64, cents: i128) -> Option<Ordering> {
    const SCALE: i128 = 1 << 64;
    if float.is_nan() {
        return None;
    }
    let whole = float as i128;
    // Exact from a cent upwards, where a float has no bits below 2^-59.
    let fraction = ((float - whole as f64).clamp(-1.0, 1.0) * SCALE as f64) as i128 * 100;
    let own = whole.saturating_mul(100).saturating_add(fraction / SCALE);
    let rest = if own == 0 { float.partial_cmp(&0.0)? } else { (fraction % SCALE).cmp(&0) };
    Some(own.cmp(&cents).then(rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn different_types_compare_by_exact_value() {
        let money = |cents| Number::from(Money::from_cents(cents));
        assert!(Number::from(u64::MAX) > Number::from(-1_i8));
        assert!(Number::from(9_007_199_254_740_993_i64) > Number::from(9_007_199_254_740_992.0));
        assert!(Number::from(-0.25) == money(-25));
        assert!(Number::from(0.1) > money(10));
        assert!(Number::from(1e-300) > Number::from(0));
        assert!(Number::from(f64::NEG_INFINITY) < Number::from(i64::MIN));
        assert!(Number::from(f64::NAN).partial_cmp(&money(0)).is_none());
    }
}
