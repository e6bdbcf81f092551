//! One wait, and then 32 calls in a row.

mod by_hand;
#[cfg(feature = "peers")]
mod peers;

use crate::contender::generated;
use crate::suite::Suite;
use crate::tally::host;

generated!("definitions/chain.xml");

host! {
    link0, link1, link2, link3, link4, link5, link6, link7, link8, link9, link10,
    link11, link12, link13, link14, link15, link16, link17, link18, link19, link20, link21,
    link22, link23, link24, link25, link26, link27, link28, link29, link30, link31
}

pub fn add_to(suite: &mut Suite) {
    let mut workload = suite.workload("chain", |_| (Input {}, vec![Event::ChainPulled]));
    workload.ours::<Instance>().by_hand::<by_hand::Chain, by_hand::Chain>();
    #[cfg(feature = "peers")]
    peers::add_to(&mut workload);
}
