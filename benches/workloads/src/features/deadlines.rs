//! The firmware's charger: two timers, a cancelled block and an interrupt.

#[path = "../../../../examples/firmware/src/bin/by-hand/machine.rs"]
mod by_hand;

mod generated {
    workflow_runtime::include_workflow!("../../workflows/charger.xml");
}

use by_hand::Charger;
use fastrand::Rng;
use generated::{Event, Host, Input, Instance};
use workflow_runtime::Time;

use crate::contender::Contender;
use crate::suite::Suite;
use crate::tally::Tally;

/// A turn of the firmware's main loop: `run`, `raise` and `next_deadline`.
type Turn = (Time, Event);

pub fn add_to(suite: &mut Suite) {
    let mut workload = suite.endless("deadlines", |rng| {
        let mut now = 0;
        let turns = (0..64).map(|_| {
            now += rng.u64(..52);
            (Time::from_millis(now), any_event(rng))
        });
        ((), turns.collect())
    });
    workload.ours::<Instance>().by_hand::<Charger, Charger>();
}

fn any_event(rng: &mut Rng) -> Event {
    match rng.u8(..32) {
        0 => Event::HwFault,
        1..5 => Event::HwReset,
        5..10 => Event::CellInserted,
        _ => Event::AdcSample { millivolts: rng.u16(3000..4250) },
    }
}

struct Board<'a> {
    now: Time,
    tally: &'a mut Tally,
}

impl Host for Board<'_> {
    type Error = !;

    fn now(&mut self) -> Time {
        self.now
    }

    fn enable_charger(&mut self) -> Result<(), !> {
        self.tally.call::<1>();
        Ok(())
    }

    fn disable_charger(&mut self) -> Result<(), !> {
        self.tally.call::<2>();
        Ok(())
    }

    fn cut_power(&mut self) -> Result<(), !> {
        self.tally.call::<3>();
        Ok(())
    }
}

macro_rules! contender {
    ($machine:ty, $new:expr) => {
        impl Contender for $machine {
            type Input = ();
            type Event = Turn;

            #[inline]
            fn start((): (), _: &mut Tally) -> Self {
                $new
            }

            #[inline]
            fn deliver(&mut self, (now, event): &Turn, tally: &mut Tally) {
                let board = &mut Board { now: *now, tally };
                // A failure would show in the checksum.
                let _ = self.run(board);
                if self.raise(*event, board).is_err() {
                    tally.refuse();
                }
                tally.call_with::<4>(self.next_deadline().map_or(0, |due| due.as_millis() as u32));
            }

            #[inline]
            fn is_complete(&self) -> bool {
                false
            }
        }
    };
}

contender!(Instance, Instance::new(Input {}));
contender!(Charger, Charger::new());
