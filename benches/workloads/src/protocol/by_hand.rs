use super::{Event, Input, Steps};
use crate::contender::Contender;
use crate::tally::Tally;

pub struct Connection {
    state: State,
    length: u16,
}

#[derive(Clone, Copy)]
enum State {
    Closed,
    Opening,
    Open,
    Closing,
}

impl Contender for Connection {
    type Input = Input;
    type Event = Event;

    #[inline]
    fn start(_: Input, _: &mut Tally) -> Self {
        Self { state: State::Closed, length: 0 }
    }

    #[inline]
    fn deliver(&mut self, event: &Event, host: &mut Tally) {
        self.state = match (self.state, event) {
            (State::Closed, Event::UserOpen) => {
                host.send_syn();
                State::Opening
            }
            (State::Opening, Event::PeerAck) => {
                host.connected();
                State::Open
            }
            (State::Open, &Event::PeerData { length }) => {
                self.length = length;
                if length == 0 {
                    host.keep_alive();
                } else {
                    host.receive(length);
                    host.send_ack();
                }
                return;
            }
            (State::Open, Event::UserClose) => {
                host.flush();
                host.send_fin();
                State::Closing
            }
            (State::Open, Event::PeerFin) => {
                host.send_fin();
                State::Closing
            }
            (State::Closing, Event::PeerAck) => {
                host.release();
                State::Closed
            }
            (State::Opening | State::Open | State::Closing, Event::PeerReset) => {
                host.report_reset();
                host.release();
                State::Closed
            }
            _ => return host.refuse(),
        };
    }

    #[inline]
    fn is_complete(&self) -> bool {
        false
    }
}
