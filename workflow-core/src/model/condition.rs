//! The conditions of transitions and loops.

use std::cmp::Ordering;

use super::{Place, Read};
use crate::diagnostic::Span;

/// A formula and where it stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    /// What has to hold.
    pub formula: Formula,
    /// The condition in the source.
    pub span: Span,
}

/// A test on the data. It is evaluated from left to right, and only as far as needed.
#[derive(Clone, Debug, PartialEq)]
pub enum Formula {
    /// Each of two or more holds.
    All(Vec<Formula>),
    /// One of two or more holds.
    Any(Vec<Formula>),
    /// Two numbers, two texts (strings or characters), or two values of one type compare so.
    /// `not` and `isZero` are comparisons with a literal.
    Compare(Read, Comparison, Read),
    /// There is no such value, or it is the empty string. Reading it is no error.
    IsNothing(Place),
}

/// A comparison operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    /// `==`
    Equal,
    /// `!=`
    NotEqual,
    /// `<`
    Less,
    /// `<=`
    LessOrEqual,
    /// `>`
    Greater,
    /// `>=`
    GreaterOrEqual,
}

impl Comparison {
    /// Whether it holds for operands that compare so. Only NaN has no ordering.
    pub fn holds(self, ordering: Option<Ordering>) -> bool {
        let Some(ordering) = ordering else { return self == Self::NotEqual };
        match self {
            Self::Equal => ordering.is_eq(),
            Self::NotEqual => ordering.is_ne(),
            Self::Less => ordering.is_lt(),
            Self::LessOrEqual => ordering.is_le(),
            Self::Greater => ordering.is_gt(),
            Self::GreaterOrEqual => ordering.is_ge(),
        }
    }

    /// The operator as it is written.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::LessOrEqual => "<=",
            Self::Greater => ">",
            Self::GreaterOrEqual => ">=",
        }
    }
}

impl Formula {
    /// Whether `test` holds for any operand of a comparison in it.
    pub fn any_read(&self, test: &mut impl FnMut(&Read) -> bool) -> bool {
        match self {
            Self::All(parts) | Self::Any(parts) => parts.iter().any(|part| part.any_read(test)),
            Self::Compare(left, _, right) => test(left) || test(right),
            Self::IsNothing(_) => false,
        }
    }

    /// Whether it asks if the method failed, which makes its transition a candidate after a failure.
    pub fn handles_failure(&self) -> bool {
        let failed = super::Operand::Outcome(super::Outcome::Failed);
        self.any_read(&mut |read| read.operand == failed)
    }
}
