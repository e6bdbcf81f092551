//! What no peer has, against hand-written code alone.

mod deadlines;
mod lists;
mod subflows;
mod tasks;

use crate::suite::Suite;

pub fn add_to(suite: &mut Suite) {
    tasks::add_to(suite);
    deadlines::add_to(suite);
    lists::add_to(suite);
    subflows::add_to(suite);
}
