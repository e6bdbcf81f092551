//! One wait, three ordered conditions and a default, one call.

mod by_hand;
#[cfg(feature = "peers")]
mod peers;

use crate::contender::generated;
use crate::suite::Suite;
use crate::tally::host;

generated!("definitions/choice.xml");

host! {
    low, medium, high, extreme
}

pub fn add_to(suite: &mut Suite) {
    let mut workload = suite
        .workload("choice", |rng| (Input {}, vec![Event::SensorRead { value: rng.u32(..1000) }]));
    workload.ours::<Instance>().by_hand::<by_hand::Choice, by_hand::Choice>();
    #[cfg(feature = "peers")]
    peers::add_to(&mut workload);
}
