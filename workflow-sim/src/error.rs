//! Why a call on an instance stopped.

use std::fmt;

use crate::Site;

/// Why `run`, `raise`, `retry` or `abort` stopped. `E` is the host's error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error<E> {
    /// Nothing awaits the event.
    NotAwaited,
    /// A host call of this activity failed.
    Host(Site, E),
    /// The data does not let this activity go on.
    Fault(Site, Fault),
    /// The call has used up [`Instance::step_limit`](crate::Instance::step_limit), at this
    /// activity. `run` goes on from there.
    StepLimit(Site),
}

/// A failure that is not the host's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// No outgoing transition is eligible.
    NoEligibleTransition,
    /// The value with this name is missing.
    Unset(String),
    /// The list with this name has no item for the current pass or occurrence.
    IndexOutOfRange(String),
    /// The value with this name does not fit the type that it is passed as.
    Overflow(String),
}

impl<E: fmt::Display> fmt::Display for Error<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotAwaited => f.write_str("nothing awaits the event"),
            Self::Host(_, error) => error.fmt(f),
            Self::Fault(_, fault) => fault.fmt(f),
            Self::StepLimit(_) => f.write_str("the call has used up its steps"),
        }
    }
}

impl<E: fmt::Debug + fmt::Display> std::error::Error for Error<E> {}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoEligibleTransition => f.write_str("no outgoing transition is eligible"),
            Self::Unset(name) => write!(f, "`{name}` has no value"),
            Self::IndexOutOfRange(list) => write!(f, "`{list}` has no item at this index"),
            Self::Overflow(name) => write!(f, "`{name}` does not fit the type it is passed as"),
        }
    }
}
