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
    let mut process = diagram(&[
        "start +split a +join joined end",
        "+split b +join",
        "+split c +join",
        "+split d +join",
    ]);
    for branch in ["a", "b", "c", "d"] {
        process = process.task(branch, |run| match run.next_event() {
            Event::GateNorth => run.call(Steps::north),
            Event::GateEast => run.call(Steps::east),
            Event::GateSouth => run.call(Steps::south),
            Event::GateWest => run.call(Steps::west),
        });
    }
    runner(tasks!(process, joined))
}
