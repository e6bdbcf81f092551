//! statig has no guards, so the choice is Rust.

use statig::blocking::InitializedStateMachine;
use statig::prelude::*;

use crate::choice::{Event, Input, Steps};
use crate::contender::Contender;
use crate::tally::Tally;

pub type Machine = InitializedStateMachine<Choice>;

pub struct Choice {
    value: u32,
}

#[state_machine(initial = "State::reading()")]
impl Choice {
    #[state]
    fn reading(&mut self, context: &mut Tally, event: &Event) -> Outcome<State> {
        let Event::SensorRead { value } = *event;
        self.value = value;
        match value {
            ..250 => context.low(),
            250..500 => context.medium(),
            500..750 => context.high(),
            _ => context.extreme(),
        }
        Transition(State::done())
    }

    #[state]
    fn done(context: &mut Tally) -> Outcome<State> {
        refuse(context)
    }
}

#[inline]
fn refuse(host: &mut Tally) -> Outcome<State> {
    host.refuse();
    Handled
}

impl Contender for Machine {
    type Input = Input;
    type Event = Event;

    #[inline]
    fn start(_: Input, host: &mut Tally) -> Self {
        Choice { value: 0 }.uninitialized_state_machine().init_with_context(host)
    }

    #[inline]
    fn deliver(&mut self, event: &Event, host: &mut Tally) {
        self.handle_with_context(event, host);
    }

    #[inline]
    fn is_complete(&self) -> bool {
        matches!(self.state(), State::Done {})
    }
}
