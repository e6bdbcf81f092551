//! statig has no guards, so the choice is Rust.

use statig::prelude::*;

use crate::choice::{Event, Input, Steps};
use crate::peers::{on_statig, refuse};
use crate::tally::Tally;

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

on_statig!(Choice, |_, host| Choice { value: 0 }, complete: State::Done {});
