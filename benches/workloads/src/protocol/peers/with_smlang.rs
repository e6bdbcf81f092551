//! The calls between two waits are one transition's action.

use crate::peers::on_smlang;
use crate::protocol::{Event, Input, Steps};
use crate::tally::{Tally, actions};

smlang::statemachine! {
    temporary_context: &mut Tally,
    derive_events: [Clone, Copy],
    transitions: {
        *Closed + Connect / send_syn = Opening,
        Opening + Ack / connected = Open,
        Open + Data(u16) / data = Open,
        Open + Close / close = Closing,
        Open + Fin / send_fin = Closing,
        Closing + Ack / release = Closed,
        Opening | Open | Closing + Reset / reset = Closed,
    },
}

pub struct Context {
    length: u16,
}

impl StateMachineContext for Context {
    actions!(send_syn, connected, send_fin, release);

    #[inline]
    fn data(&mut self, host: &mut Tally, length: u16) -> Result<(), ()> {
        self.length = length;
        if length == 0 {
            host.keep_alive();
        } else {
            host.receive(length);
            host.send_ack();
        }
        Ok(())
    }

    #[inline]
    fn close(&mut self, host: &mut Tally) -> Result<(), ()> {
        host.flush();
        host.send_fin();
        Ok(())
    }

    #[inline]
    fn reset(&mut self, host: &mut Tally) -> Result<(), ()> {
        host.report_reset();
        host.release();
        Ok(())
    }
}

pub fn translate(event: &Event) -> Events {
    match *event {
        Event::UserOpen => Events::Connect,
        Event::UserClose => Events::Close,
        Event::PeerAck => Events::Ack,
        Event::PeerData { length } => Events::Data(length),
        Event::PeerFin => Events::Fin,
        Event::PeerReset => Events::Reset,
    }
}

on_smlang!(|_, _| Context { length: 0 });
