//! statig has no parallel regions, so one state keeps a bit for each branch.

use statig::blocking::InitializedStateMachine;
use statig::prelude::*;

use crate::contender::Contender;
use crate::fork::{Event, Input, Steps};
use crate::tally::Tally;

pub type Machine = InitializedStateMachine<Fork>;

pub struct Fork;

#[state_machine(initial = "State::waiting(0b1111)")]
impl Fork {
    #[state]
    fn waiting(pending: &mut u8, context: &mut Tally, event: &Event) -> Outcome<State> {
        match event {
            Event::GateNorth if *pending & 1 != 0 => {
                *pending &= !1;
                context.north();
            }
            Event::GateEast if *pending & 2 != 0 => {
                *pending &= !2;
                context.east();
            }
            Event::GateSouth if *pending & 4 != 0 => {
                *pending &= !4;
                context.south();
            }
            Event::GateWest if *pending & 8 != 0 => {
                *pending &= !8;
                context.west();
            }
            _ => return refuse(context),
        }
        if *pending != 0 {
            return Handled;
        }
        context.joined();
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
        Fork.uninitialized_state_machine().init_with_context(host)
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
