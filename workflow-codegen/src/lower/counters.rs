//! The counters of loops.

use workflow_core::map::Groups;
use workflow_core::model::{ActivityId, Scope, ScopeId, Structure};

use super::Lowering;
use super::machine::{Class, Content, Live, Name, SlotKind};

impl Lowering<'_> {
    /// Gives a counter to each loop whose count is read.
    pub(super) fn declare_counters(&mut self) {
        let structure = &self.workflow.structure;
        for &begin in &self.workflow.counted_loops {
            let depth = loops_of_branch(structure, structure.activity_scopes[begin]).count();
            let slot = self.slot(self.cursor(self.starts[begin]), SlotKind::LoopCount, depth);
            self.machine.counters.insert(begin, slot);
        }
    }

    /// Records in which states each counter is live: those of its own branch inside the loop.
    pub(super) fn note_counters(&mut self) {
        let machine = &mut self.machine;
        let mut live = Groups::new();
        for (id, state) in machine.states.iter().filter(|(_, state)| state.class != Class::Passing)
        {
            for begin in loops_of_branch(&self.workflow.structure, state.scope) {
                let counter = machine.counters.get(&begin);
                if counter.is_some_and(|&slot| machine.slots[slot].cursor == state.cursor) {
                    live.push(begin, id);
                }
            }
        }
        for (begin, states) in live {
            let (name, slot) = (Name::new(begin, "count"), machine.counters[&begin]);
            machine.contents.push(Content { name, slot, live: Live::In(states) });
        }
    }
}

/// The loop-begins of the loops around `scope` that lie in the same branch.
fn loops_of_branch(structure: &Structure, scope: ScopeId) -> impl Iterator<Item = ActivityId> {
    structure.enclosing(scope).map_while(|scope| match structure.scopes[scope] {
        Scope::Loop { begin, .. } => Some(begin),
        _ => None,
    })
}
