//! The calls between two waits are one transition's action.

use crate::contender::Contender;
use crate::protocol::{Event, Input, Steps};
use crate::tally::{Tally, actions};

pub type Machine = StateMachine<Context>;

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

impl Contender for Machine {
    type Input = Input;
    type Event = Events;

    #[inline]
    fn start(_: Input, _: &mut Tally) -> Self {
        Self::new(Context { length: 0 })
    }

    #[inline]
    fn deliver(&mut self, event: &Events, host: &mut Tally) {
        if self.process_event(host, *event).is_err() {
            host.refuse();
        }
    }

    #[inline]
    fn is_complete(&self) -> bool {
        false
    }
}
