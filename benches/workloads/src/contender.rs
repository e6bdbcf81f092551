//! What the harness asks of an implementation.

use std::marker::PhantomData;

use crate::tally::Tally;

/// One implementation of a workload.
pub trait Contender: 'static {
    type Input: Clone + 'static;
    type Event: Clone + 'static;

    /// Makes an instance and advances it to its first wait.
    fn start(input: Self::Input, host: &mut Tally) -> Self;

    /// Advances to the next wait, or tells the host that the event is refused.
    fn deliver(&mut self, event: &Self::Event, host: &mut Tally);

    fn is_complete(&self) -> bool;
}

/// Does nothing, to show how much of each figure is the harness.
pub struct Idle<I, E>(PhantomData<(I, E)>);

impl<I: Clone + 'static, E: Clone + 'static> Contender for Idle<I, E> {
    type Input = I;
    type Event = E;

    fn start(_: I, _: &mut Tally) -> Self {
        Self(PhantomData)
    }

    fn deliver(&mut self, _: &E, _: &mut Tally) {}

    fn is_complete(&self) -> bool {
        false
    }
}

/// Includes a definition as the module `generated`, and makes its `Instance` a [`Contender`].
macro_rules! generated {
    ($($arguments:tt)*) => {
        mod generated {
            workflow_runtime::include_workflow!($($arguments)*);
        }

        use generated::{Event, Input, Instance};

        impl $crate::contender::Contender for Instance {
            type Input = Input;
            type Event = Event;

            #[inline]
            fn start(input: Input, host: &mut $crate::tally::Tally) -> Self {
                let mut instance = Self::new(input);
                if instance.run(host).is_err() {
                    host.refuse();
                }
                instance
            }

            #[inline]
            fn deliver(&mut self, event: &Event, host: &mut $crate::tally::Tally) {
                if self.raise(*event, host).is_err() {
                    host.refuse();
                }
            }

            #[inline]
            fn is_complete(&self) -> bool {
                Instance::is_complete(self)
            }
        }
    };
}

pub(crate) use generated;
