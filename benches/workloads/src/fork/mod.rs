//! Four parallel waits with a handler each, released in any order, and one call at the join.

mod by_hand;
#[cfg(feature = "peers")]
mod peers;

use crate::contender::generated;
use crate::suite::Suite;
use crate::tally::host;

generated!("definitions/fork.xml");

host! {
    north, east, south, west, joined
}

pub fn add_to(suite: &mut Suite) {
    let mut workload = suite.workload("fork", |rng| {
        let mut events = vec![Event::GateNorth, Event::GateEast, Event::GateSouth, Event::GateWest];
        rng.shuffle(&mut events);
        (Input {}, events)
    });
    workload.ours::<Instance>().by_hand::<by_hand::Fork, by_hand::Retrying>();
    #[cfg(feature = "peers")]
    peers::add_to(&mut workload);
}
