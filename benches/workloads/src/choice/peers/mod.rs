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
    let process = diagram(&[
        "start ?read low end",
        "?read medium end",
        "?read high end",
        "?read extreme end",
    ]);
    runner(tasks!(process, low, medium, high, extreme).exclusive("?read", |run| {
        let Event::SensorRead { value } = *run.next_event();
        match value {
            ..250 => "low",
            250..500 => "medium",
            500..750 => "high",
            _ => "extreme",
        }
        .into()
    }))
}
