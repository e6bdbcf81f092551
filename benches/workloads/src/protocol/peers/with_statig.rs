//! A superstate handles the reset for the three states that have a peer.

use statig::prelude::*;

use crate::peers::{on_statig, refuse};
use crate::protocol::{Event, Input, Steps};
use crate::tally::Tally;

pub struct Connection {
    length: u16,
}

#[state_machine(initial = "State::closed()")]
impl Connection {
    #[state]
    fn closed(context: &mut Tally, event: &Event) -> Outcome<State> {
        let Event::UserOpen = event else { return refuse(context) };
        context.send_syn();
        Transition(State::opening())
    }

    #[state(superstate = "linked")]
    fn opening(context: &mut Tally, event: &Event) -> Outcome<State> {
        let Event::PeerAck = event else { return Super };
        context.connected();
        Transition(State::open())
    }

    #[state(superstate = "linked")]
    fn open(&mut self, context: &mut Tally, event: &Event) -> Outcome<State> {
        match *event {
            Event::PeerData { length } => {
                self.length = length;
                if length == 0 {
                    context.keep_alive();
                } else {
                    context.receive(length);
                    context.send_ack();
                }
                Handled
            }
            Event::UserClose => {
                context.flush();
                context.send_fin();
                Transition(State::closing())
            }
            Event::PeerFin => {
                context.send_fin();
                Transition(State::closing())
            }
            _ => Super,
        }
    }

    #[state(superstate = "linked")]
    fn closing(context: &mut Tally, event: &Event) -> Outcome<State> {
        let Event::PeerAck = event else { return Super };
        context.release();
        Transition(State::closed())
    }

    #[superstate]
    fn linked(context: &mut Tally, event: &Event) -> Outcome<State> {
        let Event::PeerReset = event else { return refuse(context) };
        context.report_reset();
        context.release();
        Transition(State::closed())
    }
}

on_statig!(Connection, |_, host| Connection { length: 0 });
