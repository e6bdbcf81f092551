//! statig has no parallel regions, so one state keeps a bit for each branch.

use statig::prelude::*;

use crate::fork::{Event, Input, Steps};
use crate::peers::{on_statig, refuse};
use crate::tally::Tally;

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

on_statig!(Fork, |_, host| Fork, complete: State::Done {});
