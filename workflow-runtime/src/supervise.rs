//! Lets a store watch every call that an instance makes to its host.

use crate::{Observation, Time};

/// A host together with something that watches it.
///
/// With the options `async` and `serde`, this is a `Host` of each workflow that `H` is one of.
#[derive(Debug)]
pub struct Supervised<H, S> {
    /// Does the work.
    pub host: H,
    /// Is told of it.
    pub supervisor: S,
}

/// Is told of each call to a [`Supervised`] host whose error is `E`.
pub trait Supervisor<E>: Send {
    /// The fallible host method with this name is about to be called with these arguments.
    fn calling(&mut self, method: &'static str, arguments: &[&dyn core::fmt::Debug]);

    /// Is awaited before that call is made, so that a run of quick calls can be interrupted.
    fn pause(&mut self) -> impl Future<Output = ()> + Send;

    /// That call has returned, with this error if it failed.
    fn returned(&mut self, error: Option<&E>);

    /// The host is about to observe this.
    fn observe(&mut self, observation: Observation<'_, E>);

    /// The instance has come to this point. The answer counts where the waypoint says so.
    fn passes(&mut self, waypoint: Waypoint) -> bool;
}

/// Where in its definition an instance is at work.
///
/// A step has the name that snapshots use for it, and the number of its occurrence. Together with
/// the children that were entered, that tells it from those of all other branches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Waypoint {
    /// The next call is that of this step.
    Call(&'static str, usize),
    /// The next call closes the task of a cancelled branch.
    Closing,
    /// What follows happens in the synchronous child of the activity with this id.
    EnterChild(&'static str),
    /// What follows happens in its parent again.
    LeaveChild,
    /// The timer that was set to this time fires.
    Timer(Time),
    /// `retry` has found a branch parked at this step, and takes it up if the answer is yes.
    Parked(&'static str, usize),
    /// `retry` is done with the parked branches, and acts as `run` if the answer is yes.
    Retried,
}
