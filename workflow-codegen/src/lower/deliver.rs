//! Gives a raised event to the waits that go on directly.

use std::mem::take;

use super::Lowering;
use super::code::{Arm, Block, Delivery, Stmt, Test};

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
        let is_event_first = arms.len() <= self.limits.matched_states
            && waits.values().all(|&count| count <= 1)
            && events.values().any(|&count| count >= MANY_EVENTS);

        let mut deliveries = Vec::new();
        for (event, arm) in arms {
            let root = (!is_event_first).then(|| self.root_state(&arm));
            let Arm { states, guard, body } = arm;
            let (state, lane) = (states[0], self.machine.states[states[0]].cursor);
            let guard = match root {
                Some(_) if self.follows_from_root(state) => guard,
                Some(_) => Test::all([Test::InOpenBlock(lane, state), guard]),
                None => Test::all([Test::In(lane, state), guard]),
            };
            deliveries.push(Delivery { root, event, guard, body });
        }
        Vec::from_iter((!deliveries.is_empty()).then(|| Stmt::Deliver(deliveries, Vec::new())))
    }
}
