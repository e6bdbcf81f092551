//! smlang has no parallel regions, so the context keeps a bit for each branch.

use crate::fork::{Event, Input, Steps};
use crate::peers::on_smlang;
use crate::tally::Tally;

smlang::statemachine! {
    temporary_context: &mut Tally,
    derive_events: [Clone, Copy],
    transitions: {
        *Waiting + North [only_north] / north_and_join = Done,
        Waiting + North [awaits_north] / north = Waiting,
        Waiting + East [only_east] / east_and_join = Done,
        Waiting + East [awaits_east] / east = Waiting,
        Waiting + South [only_south] / south_and_join = Done,
        Waiting + South [awaits_south] / south = Waiting,
        Waiting + West [only_west] / west_and_join = Done,
        Waiting + West [awaits_west] / west = Waiting,
    },
}

pub struct Context {
    pending: u8,
}

macro_rules! branch {
    ($bit:literal, $only:ident, $awaits:ident, $handle:ident, $handle_and_join:ident) => {
        #[inline]
        fn $only(&self, _: &mut Tally) -> Result<bool, ()> {
            Ok(self.pending == $bit)
        }

        #[inline]
        fn $awaits(&self, _: &mut Tally) -> Result<bool, ()> {
            Ok(self.pending & $bit != 0)
        }

        #[inline]
        fn $handle(&mut self, host: &mut Tally) -> Result<(), ()> {
            self.pending &= !$bit;
            host.$handle();
            Ok(())
        }

        #[inline]
        fn $handle_and_join(&mut self, host: &mut Tally) -> Result<(), ()> {
            host.$handle();
            host.joined();
            Ok(())
        }
    };
}

impl StateMachineContext for Context {
    branch!(1, only_north, awaits_north, north, north_and_join);
    branch!(2, only_east, awaits_east, east, east_and_join);
    branch!(4, only_south, awaits_south, south, south_and_join);
    branch!(8, only_west, awaits_west, west, west_and_join);
}

pub fn translate(event: &Event) -> Events {
    match *event {
        Event::GateNorth => Events::North,
        Event::GateEast => Events::East,
        Event::GateSouth => Events::South,
        Event::GateWest => Events::West,
    }
}

on_smlang!(|_, _| Context { pending: 0b1111 }, complete: States::Done);
