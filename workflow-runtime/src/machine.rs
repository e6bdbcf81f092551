//! The traits through which generic code drives any generated workflow.

use core::fmt::Debug;

use crate::{ActivityRef, Definition, Error, Event, EventId, Time};

/// Where an instance is in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// It has not run yet.
    New,
    /// It is under way, and no branch is parked.
    Running,
    /// A step failed, and its branch waits for `retry`. Other branches may still be under way.
    Parked,
    /// It has reached its end activity.
    Complete,
    /// It was aborted.
    Aborted,
}

/// What any generated `Instance` can tell without a host.
pub trait Workflow: Clone + Debug + PartialEq + Send + Sync + 'static {
    /// What an instance starts with.
    type Input;
    /// What can be raised.
    type Event: Event;

    /// The name, version and activities.
    fn definition() -> &'static Definition;

    /// An instance that has not run yet.
    fn new(input: Self::Input) -> Self;

    /// Where the instance is in its life.
    fn status(&self) -> Status;

    /// When `run` next has a reminder or a deadline to fire.
    fn next_deadline(&self) -> Option<Time>;

    /// Visits each activity at which a branch waits or is parked, also in synchronous children.
    fn for_each_active(&self, visit: &mut dyn FnMut(ActivityRef));

    /// Visits each event that `raise` would accept now. The same one may come more than once.
    fn for_each_awaited(&self, visit: &mut dyn FnMut(EventId<'_>));
}

macro_rules! machine {
    ($(#[$meta:meta])* $name:ident -> $outcome:ty) => {
        $(#[$meta])*
        pub trait $name<H>: Workflow {
            /// The host's error.
            type HostError;

            /// Advances every branch until it waits, and fires what is due.
            fn run(&mut self, host: &mut H) -> $outcome;

            /// Delivers an event and advances the branches that it releases.
            fn raise(&mut self, event: Self::Event, host: &mut H) -> $outcome;

            /// Takes up the parked branches, and then acts as `run`.
            fn retry(&mut self, host: &mut H) -> $outcome;

            /// Ends every branch and closes the open tasks.
            fn abort(&mut self, host: &mut H) -> $outcome;

            /// Whether the host expects the failed call to succeed later.
            fn is_transient(host: &H, error: &Self::HostError) -> bool;
        }
    };
}

machine! {
    /// A workflow that `H` is a host for.
    Machine -> Result<(), Error<Self::HostError>>
}

machine! {
    /// A workflow with the option `async` that `H` is a host for.
    AsyncMachine -> impl Future<Output = Result<(), Error<Self::HostError>>> + Send
}

machine! {
    /// A workflow with the option `async(local)` that `H` is a host for.
    LocalMachine -> impl Future<Output = Result<(), Error<Self::HostError>>>
}
