//! Gives a raised event to the waits that go on directly.

use std::mem::take;

use super::Lowering;
use super::code::{Arm, Block, Delivery, Stmt, Test};
use super::machine::Cursor;

/// So many events in one state are told apart by a jump table, not by comparisons.
const MANY_EVENTS: usize = 3;

impl<'m> Lowering<'m> {
    /// Matches on the root's state and then on the event, as the state is easier for a processor to
    /// predict. But where the event has to be looked up anyway, and leads to one wait, it comes first.
    pub(super) fn direct_deliveries(&mut self) -> Block<'m> {
        let arms = take(&mut self.deliveries);
        let (mut waits, mut events) =
            (self.program.events.filled(0), self.machine.states.filled(0));
        for (event, arm) in &arms {
            waits[*event] += 1;
            events[self.root_state(arm)] += 1;
        }
        let is_event_first = arms.len() <= self.limits.table
            && waits.values().all(|&count| count <= 1)
            && events.values().any(|&count| count >= MANY_EVENTS);

        let mut deliveries = Vec::new();
        for (event, arm) in arms {
            let (root, state) = (self.root_state(&arm), arm.states[0]);
            let Arm { guard, body, .. } = arm;
            let is_open = match (self.follows_from_root(state), is_event_first) {
                (true, true) => Test::In(Cursor::ROOT, root),
                (true, false) => Test::Known(true),
                (false, _) => Test::In(self.machine.states[state].cursor, state),
            };
            let (root, guard) = ((!is_event_first).then_some(root), Test::all([is_open, guard]));
            deliveries.push(Delivery { root, event, guard, body });
        }
        Vec::from_iter((!deliveries.is_empty()).then(|| Stmt::Deliver(deliveries, Vec::new())))
    }
}
