//! Lets a store watch every call that an instance makes to its host.

use crate::{ActivityRef, Observation};

/// A host together with something that watches it.
///
/// With the options `async` and `serde`, this is a `Host` of each workflow that `H` is one of.
/// With it, `retry` does not go on to act as `run`, so that events can come before the timers.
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

    /// Whether `retry` is to take up the next parked branch, which stands at this activity.
    fn takes_up(&mut self, activity: Option<ActivityRef>) -> bool;
}
