//! Gives a raised event to the waits that go on directly.

use std::mem::take;

use super::Lowering;
use super::code::{Arm, Block, Stmt};
use super::machine::Cursor;
use crate::model::EventId;
use crate::table::Groups;

/// So many events in one state are told apart by a jump table, not by comparisons.
const MANY_EVENTS: usize = 3;

impl<'m> Lowering<'m> {
    /// Matches on the root's state and then on the event, as the state is easier for a processor to
    /// predict. But where the event has to be looked up anyway, and leads to one wait, it comes first.
    pub(super) fn direct_deliveries(&mut self) -> Block<'m> {
        let (mut by_root, mut waits) = (Groups::default(), self.program.events.filled(0));
        for (event, arm) in take(&mut self.deliveries) {
            waits[event] += 1;
            by_root.push(self.root_state(&arm), (event, arm));
        }
        let by_root: Vec<_> = by_root.into_iter().collect();
        let is_event_first = waits.values().all(|&count| count <= 1)
            && by_root.iter().any(|(_, arms)| arms.len() >= MANY_EVENTS)
            && by_root.len() <= self.limits.table;
        if is_event_first {
            let arms = by_root.into_iter().flat_map(|(_, arms)| arms);
            return on_event(arms.map(|(event, arm)| (event, self.switches(vec![arm]))).collect());
        }
        let arms = by_root.into_iter().map(|(root, arms)| Arm::new(root, self.deliver_in(arms)));
        let arms: Vec<_> = arms.collect();
        Vec::from_iter((!arms.is_empty()).then_some(Stmt::Switch(Cursor::ROOT, arms)))
    }

    /// Selects among the waits that can be open in one state of the root.
    fn deliver_in(&self, waits: Vec<(EventId, Arm<'m>)>) -> Block<'m> {
        let mut by_event = Groups::default();
        waits.into_iter().for_each(|(event, arm)| by_event.push(event, arm));
        let arms = by_event.into_iter();
        on_event(arms.map(|(event, arms)| (event, self.switches_below_root(arms))).collect())
    }
}

pub fn on_event(arms: Vec<(EventId, Block<'_>)>) -> Block<'_> {
    Vec::from_iter((!arms.is_empty()).then_some(Stmt::OnEvent(arms)))
}
