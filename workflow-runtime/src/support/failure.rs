//! The error inside a machine. It holds numbers instead of names, so that it fits a register and a
//! program that never looks at its errors links no names.

use super::{Ids, Names};
use crate::{Cause, Definition, Error};

/// The numbers are the positions of the workflow and of its activity. `F` is [`Fault`], or
/// `!` in a program that has none, whose error paths then vanish with those of the host.
pub enum Failure<E, F> {
    Host(u16, u16, E),
    Fault(u16, u16, F),
}

/// The numbers are positions among the definition's fault subjects.
#[derive(Clone, Copy)]
pub enum Fault {
    NoEligibleTransition,
    Unset(u16),
    IndexOutOfRange(u16),
    Overflow(u16),
}

impl From<!> for Fault {
    fn from(never: !) -> Self {
        never
    }
}

/// Whether a wait took the event.
pub type Acceptance<F> = Result<bool, Failure<!, F>>;

/// Adds one wait's answer to those so far. The first failure stands.
#[inline]
pub fn note<F>(all: &mut Acceptance<F>, one: Acceptance<F>) {
    if let Ok(taken) = *all {
        *all = one.map(|also| taken || also);
    }
}

#[inline]
pub fn is_taken<F>(acceptance: &Acceptance<F>) -> bool {
    !matches!(acceptance, Ok(false))
}

#[inline]
pub fn accepted<E, F>(acceptance: Acceptance<F>) -> Result<bool, Failure<E, F>> {
    acceptance.map_err(|failure| match failure {
        Failure::Fault(workflow, activity, fault) => Failure::Fault(workflow, activity, fault),
    })
}

/// Ends a delivery that nothing took. That is no [`Failure`], or every step could return one.
#[inline(always)]
pub fn refuse<E>(is_refused: &mut bool) -> Result<(), E> {
    *is_refused = true;
    Ok(())
}

#[inline(always)]
pub fn report<E>(
    outcome: Result<(), Failure<E, impl Into<Fault>>>,
    workflows: &[&'static Definition],
) -> Result<(), Error<E>> {
    let (workflow, activity, cause) = match outcome {
        Ok(()) => return Ok(()),
        Err(Failure::Host(workflow, activity, error)) => (workflow, activity, Ok(error)),
        Err(Failure::Fault(workflow, activity, fault)) => (workflow, activity, Err(fault.into())),
    };
    // The position is always in range. Saying so without indexing keeps panic code out.
    let definition = workflows.get(usize::from(workflow)).copied().unwrap_or(&UNKNOWN);
    let subject =
        |index: u16| definition.fault_subjects.get(usize::from(index)).copied().unwrap_or("");
    let cause = match cause {
        Ok(error) => Cause::Host(error),
        Err(Fault::NoEligibleTransition) => Cause::NoEligibleTransition,
        Err(Fault::Unset(index)) => Cause::Unset(subject(index)),
        Err(Fault::IndexOutOfRange(index)) => Cause::IndexOutOfRange(subject(index)),
        Err(Fault::Overflow(index)) => Cause::Overflow(subject(index)),
    };
    Err(Error::Failed { activity: definition.activity(activity), cause })
}

static UNKNOWN: Definition = Definition {
    name: "",
    version: 0,
    names: || &Names { activity_ids: Ids::NONE, activity_names: &[], transition_ids: Ids::NONE },
    transition_ends: &[],
    fault_subjects: &[],
};
