//! Why a call on an instance did not go through.

use core::fmt;

use crate::ActivityRef;

/// Why `run`, `raise`, `retry` or `abort` stopped. `E` is the host's error.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error<E> {
    /// Nothing awaits the event. The instance is unchanged.
    NotAwaited,
    /// A step failed, and its branch is parked until `retry`. If the call was a `raise`, the
    /// event was accepted. The one exception is [`Cause::IndexOutOfRange`] for a list item that the
    /// event would be stored in: that wait stays open.
    Failed {
        /// The activity of the step.
        activity: ActivityRef,
        /// What went wrong.
        cause: Cause<E>,
    },
}

/// What went wrong in a step.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Cause<E> {
    /// The host returned this error.
    Host(E),
    /// No outgoing transition is eligible.
    NoEligibleTransition,
    /// The attribute with this name (`Case.id`) has no value.
    Unset(&'static str),
    /// The list with this name has no item for the current pass or occurrence.
    IndexOutOfRange(&'static str),
    /// The value with this name does not fit the type that it is passed as.
    Overflow(&'static str),
}

impl<E> Error<E> {
    /// The activity whose step failed.
    pub fn activity(&self) -> Option<ActivityRef> {
        match self {
            Self::NotAwaited => None,
            Self::Failed { activity, .. } => Some(*activity),
        }
    }

    /// The host's own error, if that is the cause.
    pub fn host_error(&self) -> Option<&E> {
        match self {
            Self::Failed { cause: Cause::Host(error), .. } => Some(error),
            _ => None,
        }
    }
}

impl<E: fmt::Display> fmt::Display for Error<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotAwaited => f.write_str("nothing awaits this event"),
            Self::Failed { activity, cause } => write!(f, "activity `{activity}` failed: {cause}"),
        }
    }
}

impl<E: fmt::Display> fmt::Display for Cause<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Host(error) => error.fmt(f),
            Self::NoEligibleTransition => f.write_str("no outgoing transition is eligible"),
            Self::Unset(attribute) => write!(f, "`{attribute}` has no value"),
            Self::IndexOutOfRange(list) => write!(f, "`{list}` has no item at this index"),
            Self::Overflow(value) => write!(f, "`{value}` does not fit the type it is passed as"),
        }
    }
}

#[cfg(feature = "defmt")]
impl<E: defmt::Format> defmt::Format for Error<E> {
    fn format(&self, f: defmt::Formatter<'_>) {
        match self {
            Self::NotAwaited => defmt::write!(f, "not awaited"),
            Self::Failed { activity, cause } => {
                defmt::write!(f, "{=str} failed: {}", activity.id(), cause)
            }
        }
    }
}

// The message already has the host's error, so it is no `source` as well. That also admits host
// errors that are not `Error` themselves, such as `Box<dyn Error>` and `String`.
impl<E: fmt::Debug + fmt::Display> core::error::Error for Error<E> {}
