//! Makes the machines of statig and smlang contenders, each under the name `Machine`.

use statig::Outcome;

use crate::tally::Tally;

/// A statig state's answer to an event that it does not await.
#[inline]
pub fn refuse<State>(host: &mut Tally) -> Outcome<State> {
    host.refuse();
    Outcome::Handled
}

/// Takes the shared storage, how an instance starts, and the state in which it is complete.
macro_rules! on_statig {
    ($storage:ty, |$input:pat_param, $host:ident| $start:expr $(, complete: $done:pat)?) => {
        pub type Machine = statig::blocking::InitializedStateMachine<$storage>;

        impl $crate::contender::Contender for Machine {
            type Input = Input;
            type Event = Event;

            #[inline]
            fn start($input: Input, $host: &mut Tally) -> Self {
                $start.uninitialized_state_machine().init_with_context($host)
            }

            #[inline]
            fn deliver(&mut self, event: &Event, host: &mut Tally) {
                self.handle_with_context(event, host);
            }

            #[inline]
            fn is_complete(&self) -> bool {
                false $(|| matches!(self.state(), $done))?
            }
        }
    };
}

/// Takes how an instance starts, the state in which it is complete, and, for a machine whose
/// automatic steps need a `Tick` each, the states in which it rests.
macro_rules! on_smlang {
    (|$input:pat_param, $host:pat_param| $start:expr $(, complete: $done:pat $(, resting: $rest:pat)?)?) => {
        pub type Machine = StateMachine<Context>;

        #[inline]
        fn pump(_machine: &mut Machine, _host: &mut Tally) {
            $($(while !matches!(_machine.state(), $done | $rest) {
                if _machine.process_event(_host, Events::Tick).is_err() {
                    return _host.refuse();
                }
            })?)?
        }

        impl $crate::contender::Contender for Machine {
            type Input = Input;
            type Event = Events;

            #[inline]
            fn start($input: Input, host: &mut Tally) -> Self {
                let $host = &mut *host;
                let mut machine = Self::new($start);
                pump(&mut machine, host);
                machine
            }

            #[inline]
            fn deliver(&mut self, event: &Events, host: &mut Tally) {
                match self.process_event(host, *event) {
                    Ok(_) => pump(self, host),
                    Err(_) => host.refuse(),
                }
            }

            #[inline]
            fn is_complete(&self) -> bool {
                false $(|| matches!(self.state(), $done))?
            }
        }
    };
}

pub(crate) use {on_smlang, on_statig};
