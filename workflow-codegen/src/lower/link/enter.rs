//! Completes each call into a branch with what may have to follow it: the branch's dispatch loop,
//! and the joins of the blocks around it.

use workflow_core::lean::LeanVec;
use workflow_core::table::Table;

use super::super::Lowering;
use super::super::code::{Block, CallKind, Stmt, for_each_block};
use super::super::machine::Label;
use super::cuts::Dispatch;
use super::reachable;

/// For each function, the depth of the outermost branch that may have to go on after it.
type Reach = Table<Label, usize>;

impl<'m> Lowering<'m> {
    pub(super) fn reach(&mut self) -> Reach {
        if self.forks.is_empty() {
            return Table::default();
        }
        let roots = self.roots();
        let (_, calls) = reachable(&mut self.machine, roots);
        let mut callers = calls.map(|_| Vec::new());
        let mut leaves = Vec::new();
        for (label, calls) in calls.iter() {
            for &(callee, _) in calls {
                callers[callee].push(label);
            }
            for_each_block(&mut self.machine.functions[label].body, &mut |block| {
                if let Some(&Stmt::Leave(depth)) = block.last() {
                    leaves.push((depth, label));
                }
            });
        }
        // Outermost first, so that each function is settled by the first depth that gets to it.
        leaves.order_by(|left, right| right.cmp(left));
        let mut reach = calls.map(|_| usize::MAX);
        while let Some((depth, label)) = leaves.pop() {
            if reach[label] == usize::MAX {
                reach[label] = depth;
                leaves.push_all(callers[label].iter().map(|&caller| (depth, caller)));
            }
        }
        reach
    }

    pub(super) fn complete_entries(&mut self, reach: &Reach, dispatch: &Dispatch) {
        let is_entry = |stmt: &Stmt<'_>| {
            matches!(stmt, Stmt::Call(_, CallKind::Start | CallKind::Enter | CallKind::Retry))
        };
        for label in self.machine.functions.ids() {
            let mut body = std::mem::take(&mut self.machine.functions[label].body);
            for_each_block(&mut body, &mut |block| {
                if block.iter().any(is_entry) {
                    for stmt in std::mem::take(block) {
                        match stmt {
                            Stmt::Call(callee, how) if is_entry(&stmt) => {
                                self.enter(callee, how, reach, dispatch, block)
                            }
                            stmt => block.push(stmt),
                        }
                    }
                }
            });
            self.define(label, body);
        }
    }

    /// If `label` does nothing but cancel a block: its effects, and where the parent goes on. A
    /// caller outside the block can go there at once, instead of leaving a state for the join.
    fn cancel_to(&self, label: Label) -> Option<(&[Stmt<'m>], Label)> {
        let body = |label| &self.machine.functions[label].body[..];
        let [effects @ .., Stmt::Set(_, state), Stmt::Leave(_)] = body(label) else { return None };
        let [Stmt::Observe(_), Stmt::Clear(_)] = effects else { return None };
        let fork = self.forks.get(&self.machine.states[*state].name.activity?)?;
        let Stmt::Switch(_, arms) = body(fork.settle).first()? else { return None };
        match arms.iter().find(|arm| arm.states == [*state])?.body[..] {
            [Stmt::Call(target, CallKind::Tail)] => Some((effects, target)),
            _ => None,
        }
    }

    fn enter(
        &self,
        mut label: Label,
        mut how: CallKind,
        reach: &Reach,
        dispatch: &Dispatch,
        block: &mut Block<'m>,
    ) {
        let mut outermost = usize::MAX;
        if let Some((effects, target)) = self.cancel_to(label).filter(|_| how == CallKind::Enter) {
            block.extend_from_slice(effects);
            label = target;
        }
        loop {
            let branch = self.branch(label);
            block.push(Stmt::Call(
                label,
                if how == CallKind::Retry { CallKind::Resume } else { CallKind::Plain },
            ));
            if dispatch.is_needed_after[label] {
                block.push(Stmt::Call(dispatch.loops[&branch], CallKind::Plain));
            }
            let Some(fork) = self.branches.fork(branch).filter(|_| how != CallKind::Start) else {
                return;
            };
            outermost = outermost.min(reach[label]);
            if outermost >= self.branches.depth(branch) {
                return;
            }
            (label, how) = (self.forks[&fork].settle, CallKind::Enter);
        }
    }
}
