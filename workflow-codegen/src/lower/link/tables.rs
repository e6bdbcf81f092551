//! Shapes the `match` of `raise`.

use std::mem::take;

use workflow_core::lean::LeanVec;
use workflow_core::map::Groups;

use super::super::Lowering;
use super::super::code::{Block, Delivery, DeliveryTable, Stmt};
use super::super::machine::{Class, Cursor, Entry, Kind, Name};

/// So many states are told apart by a jump table, not by comparisons.
const MANY_STATES: usize = 3;
/// So many waits share one function however large the rest of the machine is.
const FEW_WAITS: usize = 32;

impl<'m> Lowering<'m> {
    pub(super) fn shape_deliveries(&mut self) {
        let deliver = self.machine.entries[&Entry::Deliver];
        let mut body = take(&mut self.machine.functions[deliver].body);
        for position in 0..body.len() {
            let Stmt::Deliver(deliveries, rare) = &mut body[position] else { continue };
            let mut waits = self.machine.states.filled(false);
            deliveries.iter().filter_map(|it| it.root).for_each(|root| waits[root] = true);
            let count = waits.values().filter(|&&waits| waits).count();
            if count > FEW_WAITS && self.machine.states.len() > self.limits.matched_states {
                let (deliveries, rest) = (take(deliveries), body.split_off(position + 1));
                body[position] = Stmt::DeliverByState(self.split_by_state(deliveries, rest));
                body.push(Stmt::Refuse);
            } else if count >= MANY_STATES
                && !self.machine.is_large()
                && self.workflow.interrupts.is_empty()
            {
                // With a wildcard for these, the jump table would need a range check. An interrupt
                // has to tell them apart again.
                rare.push_all(waits.ids().filter(|&state| !waits[state]));
            }
            break;
        }
        self.define(deliver, body);
    }

    /// Moves the deliveries into a function for each state, so that an edit leaves most of them as
    /// they were. `rest` gets an event that they do not take, and ends with the refusal.
    fn split_by_state(
        &mut self,
        deliveries: Vec<Delivery<'m>>,
        mut rest: Block<'m>,
    ) -> DeliveryTable {
        let otherwise = self.function_of(Kind::Delivery, Name::global("deliver otherwise"));
        let refused = self.state(otherwise, Name::global("refused"), Class::Passing);
        rest.pop();
        rest.push_all([Stmt::Set(Cursor::ROOT, refused), Stmt::Return]);
        self.define(otherwise, rest);

        let (mut by_state, mut functions) = (Groups::new(), Vec::new());
        for mut delivery in deliveries {
            let Some(root) = delivery.root.take() else { continue };
            by_state.push(root, delivery);
        }
        for (root, deliveries) in by_state {
            let label =
                self.function_of(Kind::Delivery, self.machine.states[root].name.with("deliver"));
            self.define(label, vec![Stmt::Deliver(deliveries, Vec::new()), Stmt::goto(otherwise)]);
            functions.push((root, label));
        }
        DeliveryTable { functions, otherwise, refused }
    }
}
