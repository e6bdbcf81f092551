//! Shapes the `match` of `raise`, now that the states have their numbers.

use std::mem::take;

use workflow_core::table::Groups;

use super::super::Lowering;
use super::super::code::{CallKind, Delivery, Stmt};
use super::super::machine::{Entry, Kind};

/// So many states are told apart by a jump table, not by comparisons.
const MANY_STATES: usize = 3;
/// How many states a page has.
const PAGE: usize = 128;

impl<'m> Lowering<'m> {
    pub(super) fn shape_deliveries(&mut self) {
        let (deliver, is_large) = (self.machine.entries[&Entry::Deliver], self.machine.is_large());
        let body = &mut self.machine.functions[deliver].body;
        let position = usize::from(matches!(body[0], Stmt::Route(..)));
        let Stmt::Deliver(deliveries, rare) = &mut body[position] else { return };
        let mut waits = self.machine.states.filled(false);
        deliveries.iter().filter_map(|it| it.root).for_each(|root| waits[root] = true);
        let count = waits.values().filter(|&&waits| waits).count();
        if count > self.limits.table {
            let deliveries = take(deliveries);
            self.machine.functions[deliver].body[position] = self.pages(deliveries);
        } else if count >= MANY_STATES && !is_large {
            // With a wildcard for these, the jump table would need a range check.
            rare.extend(self.machine.state_order.iter().filter(|&&state| !waits[state]));
        }
    }

    /// Moves the deliveries into a function for each page of states, so that an edit leaves most
    /// of them as they were. A jump table finds the page, however many there are.
    fn pages(&mut self, deliveries: Vec<Delivery<'m>>) -> Stmt<'m> {
        let positions = self.machine.state_positions();
        let (mut pages, mut calls) = (Groups::default(), Vec::new());
        for delivery in deliveries {
            pages.push(delivery.root.map_or(0, |root| positions[root] / PAGE), delivery);
        }
        for (page, deliveries) in pages {
            let label = self.function_of(Kind::Delivery, "deliver page");
            self.define(label, vec![Stmt::Deliver(deliveries, Vec::new()), Stmt::Refuse]);
            calls.push((page, vec![Stmt::Call(label, CallKind::Deliver)]));
        }
        Stmt::OnPage(PAGE, calls)
    }
}
