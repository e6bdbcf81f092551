use super::{Event, Input, Steps};
use crate::contender::Contender;
use crate::tally::Tally;

/// A bit for each branch that still waits.
pub struct Fork {
    pending: u8,
}

/// The bits of the waiting branches, those of the failed ones, and how far the join has got.
pub type Retrying = [u8; 3];

impl Contender for Fork {
    type Input = Input;
    type Event = Event;

    #[inline]
    fn start(_: Input, _: &mut Tally) -> Self {
        Self { pending: 0b1111 }
    }

    #[inline]
    fn deliver(&mut self, event: &Event, host: &mut Tally) {
        match event {
            Event::GateNorth if self.pending & 1 != 0 => {
                self.pending &= !1;
                host.north();
            }
            Event::GateEast if self.pending & 2 != 0 => {
                self.pending &= !2;
                host.east();
            }
            Event::GateSouth if self.pending & 4 != 0 => {
                self.pending &= !4;
                host.south();
            }
            Event::GateWest if self.pending & 8 != 0 => {
                self.pending &= !8;
                host.west();
            }
            _ => return host.refuse(),
        }
        if self.pending == 0 {
            host.joined();
        }
    }

    #[inline]
    fn is_complete(&self) -> bool {
        self.pending == 0
    }
}
