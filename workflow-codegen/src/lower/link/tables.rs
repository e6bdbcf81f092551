//! Shapes the `match` of `raise`, now that the states have their numbers.

use std::mem::take;

use workflow_core::lean::LeanVec;
use workflow_core::map::Groups;

use super::super::Lowering;
use super::super::code::{Arm, CallKind, Delivery, Stmt};
use super::super::machine::{Cursor, Entry, Kind, Name};

/// So many states are told apart by a jump table, not by comparisons.
const MANY_STATES: usize = 3;

impl<'m> Lowering<'m> {
    pub(super) fn shape_deliveries(&mut self) {
        let deliver = self.machine.entries[&Entry::Deliver];
        let mut body = take(&mut self.machine.functions[deliver].body);
        for stmt in &mut body {
            self.shape(stmt);
        }
        self.define(deliver, body);
    }

    fn shape(&mut self, stmt: &mut Stmt<'m>) {
        let Stmt::Deliver(deliveries, rare) = stmt else { return };
        let mut waits = self.machine.states.filled(false);
        deliveries.iter().filter_map(|it| it.root).for_each(|root| waits[root] = true);
        let count = waits.values().filter(|&&waits| waits).count();
        if count > self.limits.matched_states {
            *stmt = self.split_by_state(take(deliveries));
        } else if count >= MANY_STATES
            && !self.machine.is_large()
            && self.workflow.interrupts.is_empty()
        {
            // With a wildcard for these, the jump table would need a range check. An interrupt has
            // to tell them apart again.
            rare.push_all(self.machine.state_order.iter().copied().filter(|&state| !waits[state]));
        }
    }

    /// Moves the deliveries into a function for each state, so that an edit leaves most of them as
    /// they were. Each has one caller, so the optimizer puts them together again.
    fn split_by_state(&mut self, deliveries: Vec<Delivery<'m>>) -> Stmt<'m> {
        let (mut by_state, mut arms) = (Groups::new(), Vec::new());
        for mut delivery in deliveries {
            let Some(root) = delivery.root.take() else { continue };
            by_state.push(root, delivery);
        }
        for (root, deliveries) in by_state {
            let label =
                self.function_of(Kind::Delivery, self.machine.states[root].name.with("deliver"));
            self.define(label, vec![Stmt::Deliver(deliveries, Vec::new()), Stmt::Refuse]);
            arms.push(Arm::new(root, vec![Stmt::Call(label, CallKind::Deliver)]));
        }
        let label = self.function_of(Kind::Delivery, Name::global("deliver by state"));
        self.define(label, vec![Stmt::Switch(Cursor::ROOT, arms), Stmt::Refuse]);
        Stmt::Call(label, CallKind::Deliver)
    }
}
