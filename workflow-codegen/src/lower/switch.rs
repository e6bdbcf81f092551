//! Finds the branches that are in certain states.

use workflow_core::lean::{LeanIterator, LeanVec};
use workflow_core::map::Groups;

use super::Lowering;
use super::code::{Arm, Block, Stmt};
use super::machine::{Cursor, StateId};

impl<'m> Lowering<'m> {
    /// The arms for each cursor, in branch order.
    pub(super) fn by_cursor(&self, mut arms: Vec<Arm<'m>>) -> Vec<(Cursor, Vec<Arm<'m>>)> {
        let cursor = |arm: &Arm<'_>| self.machine.states[arm.states[0]].cursor;
        arms.order_by_key(cursor);
        let mut groups = Vec::<(_, Vec<_>)>::new();
        for arm in arms {
            match groups.last_mut() {
                Some((last, group)) if *last == cursor(&arm) => group.push(arm),
                _ => groups.push((cursor(&arm), vec![arm])),
            }
        }
        groups
    }

    /// Runs each arm whose state a lane is in, in branch order.
    pub(super) fn switches(&self, arms: Vec<Arm<'m>>) -> Block<'m> {
        self.by_cursor(arms)
            .into_iter()
            .map(|(cursor, arms)| Stmt::Switch(cursor, arms))
            .collect_vec()
    }

    /// Like [`Self::switches`], for arms at waits. If they are in several lanes, the root tells
    /// which block is open, and only the lanes of that one are looked at.
    pub(super) fn switches_in_open_block(&self, arms: Vec<Arm<'m>>) -> Block<'m> {
        let lane = |arm: &Arm<'_>| self.machine.states[arm.states[0]].cursor;
        if arms.iter().all(|arm| lane(arm) == lane(&arms[0])) {
            return self.switches(arms);
        }
        let mut by_root = Groups::new();
        for arm in arms {
            by_root.push(self.root_state(&arm), arm);
        }
        let arm = |(root, arms)| Arm::new(root, self.switches_below_root(arms));
        vec![Stmt::Switch(Cursor::ROOT, by_root.into_iter().map(arm).collect_vec())]
    }

    /// The state that the root is in while the arm's wait is open.
    pub(super) fn root_state(&self, arm: &Arm<'m>) -> StateId {
        let fork = self.outermost_fork(self.machine.states[arm.states[0]].scope);
        fork.map_or(arm.states[0], |fork| self.forks[&fork].open)
    }

    /// Like [`Self::switches`], where the root is known to be in the state that the arms need.
    fn switches_below_root(&self, arms: Vec<Arm<'m>>) -> Block<'m> {
        let mut body = Vec::new();
        for (cursor, mut arms) in self.by_cursor(arms) {
            match arms.pop_if(|arm| self.follows_from_root(arm.states[0])) {
                Some(only) => body.push_all(only.guard.then(only.body)),
                None => body.push(Stmt::Switch(cursor, arms)),
            }
        }
        body
    }

    /// Whether a branch is in `state` whenever the root is in the state that it needs.
    pub(super) fn follows_from_root(&self, state: StateId) -> bool {
        self.machine.states[state].cursor == Cursor::ROOT || self.lasts_with_block.contains(&state)
    }

    /// Notes the waits that are open for as long as their block is, such as a time limit: the
    /// branch has no other state, and no join to end at.
    pub(super) fn note_lasting_waits(&mut self) {
        // A snapshot may come from a version whose block lacked the branch.
        if self.has_snapshots {
            return;
        }
        let structure = &self.workflow.structure;
        let mut states = structure.scopes.map(|_| 0);
        for state in self.machine.states.values() {
            states[self.branches.of[state.scope]] += 1;
        }
        for (id, state) in self.machine.states.iter() {
            let branch = self.branches.of[state.scope];
            let is_endless =
                self.branches.fork(branch).is_some_and(|fork| structure.joins[fork].is_none());
            if is_endless && self.branches.depth(branch) == 1 && states[branch] == 1 {
                self.lasts_with_block.insert(id);
            }
        }
    }
}
