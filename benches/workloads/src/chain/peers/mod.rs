//! The same workload with the peers.

mod with_smlang;
mod with_statig;

use super::{Event, Input, Steps};
use crate::bpmn::{diagram, runner, tasks};
use crate::cases::Case;
use crate::suite::Workload;
use crate::tally::Tally;

pub fn add_to(workload: &mut Workload<'_, Input, Event>) {
    workload
        .peer::<with_statig::Machine>("statig", Event::clone)
        .peer::<with_smlang::Machine>("smlang", with_smlang::translate)
        .engine("snurr", with_snurr());
}

fn with_snurr() -> impl Fn(&'static Case<Input, Event>) -> Tally {
    let links: String = (0..32).map(|link| format!("link{link} ")).collect();
    runner(tasks! {
            diagram(&[&format!("start {links} end")]),
            link0, link1, link2, link3, link4, link5, link6, link7, link8, link9, link10,
            link11, link12, link13, link14, link15, link16, link17, link18, link19, link20, link21,
            link22, link23, link24, link25, link26, link27, link28, link29, link30, link31
    })
}
