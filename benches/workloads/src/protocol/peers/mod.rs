//! The same workload with the peers.

mod with_smlang;
mod with_statig;

use super::{Event, Input};

use crate::suite::Workload;

pub fn add_to(workload: &mut Workload<'_, Input, Event>) {
    workload
        .peer::<with_statig::Machine>("statig", Event::clone)
        .peer::<with_smlang::Machine>("smlang", with_smlang::translate);
}
