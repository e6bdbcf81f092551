//! Breaks cycles and long chains of calls, so that nothing recurses and rustc stays within limits.
//!
//! A jump that is cut leaves a state behind and returns to the dispatch loop of its branch.

use workflow_core::lean::{LeanIterator, LeanVec};
use workflow_core::map::{Groups, Map, Set};
use workflow_core::model::ScopeId;
use workflow_core::table::Table;

use super::super::Lowering;
use super::super::code::{Arm, CallKind, Stmt, for_each_block};
use super::super::machine::{Class, Cursor, Kind, Label, Name};
use super::{Calls, reachable};

/// The dispatch loops, and who has to run them.
pub struct Dispatch {
    pub loops: Map<ScopeId, Label>,
    /// Whether each function can return at a cut.
    pub is_needed_after: Table<Label, bool>,
}

impl<'m> Lowering<'m> {
    pub(super) fn cut(&mut self) -> Dispatch {
        let roots = self.roots();
        let (_, calls) = reachable(&mut self.machine, roots);
        let cuts = self.find_cuts(&calls);
        let mut arms = Groups::new();
        let (mut marks, mut cut_callers) = (Map::new(), Vec::new());
        for (caller, calls) in calls.iter() {
            let is_cut = |callee| callee == caller || cuts.contains(&(caller, callee));
            if !calls.iter().any(|&(callee, how)| how == CallKind::Tail && is_cut(callee)) {
                continue;
            }
            let mut body = std::mem::take(&mut self.machine.functions[caller].body);
            for_each_block(&mut body, &mut |block| match block.last() {
                Some(&Stmt::Call(callee, CallKind::Tail)) if is_cut(callee) => {
                    block.pop();
                    if callee == caller {
                        self.machine.functions[caller].repeats = true;
                        return block.push(Stmt::Repeat);
                    }
                    let arms = arms.or_default(self.branch(callee));
                    let mark = marks.or_insert_with(callee, || self.defer(callee, arms));
                    block.push_all([mark.clone(), Stmt::Return]);
                    cut_callers.push(caller);
                }
                _ => {}
            });
            self.define(caller, body);
        }

        let mut callers = calls.map(|_| Vec::new());
        for (caller, calls) in calls.iter() {
            calls
                .iter()
                .filter(|call| call.1 == CallKind::Tail)
                .for_each(|call| callers[call.0].push(caller));
        }
        let mut is_needed_after = calls.map(|_| false);
        while let Some(label) = cut_callers.pop() {
            if !std::mem::replace(&mut is_needed_after[label], true) {
                cut_callers.extend_from_slice(&callers[label]);
            }
        }
        let loops = arms.into_iter().map(|(branch, arms)| {
            let label = self.function_in(branch, Name::global("dispatch"));
            let cursor = self.cursor(label);
            let arms = self.arms_in_pieces(label, cursor, arms);
            self.define(label, vec![Stmt::Dispatch(cursor, arms)]);
            (branch, label)
        });
        Dispatch { loops: loops.collect(), is_needed_after }
    }

    /// The statement that leaves `callee` to the dispatch loop, which gets the `arms` for that.
    fn defer(&mut self, callee: Label, arms: &mut Vec<Arm<'m>>) -> Stmt<'m> {
        let (cursor, expected) =
            (self.cursor(callee), self.machine.functions[callee].expects.clone());
        let mut mark = |restore: Option<Stmt<'m>>| {
            let name = self.machine.functions[callee].name.with("next");
            let state = self.state(callee, name, Class::Passing);
            let body = restore.into_iter().chain([Stmt::Call(callee, CallKind::Plain)]);
            arms.push(Arm::new(state, body.collect_vec()));
            Stmt::Set(cursor, state)
        };
        // The mark overwrites the cursor, so there is one for each state that has to come back.
        if expected.is_empty() {
            return mark(None);
        }
        let arm = |state| Arm::new(state, vec![mark(Some(Stmt::Set(cursor, state)))]);
        Stmt::Switch(cursor, expected.into_iter().map(arm).collect_vec())
    }

    /// The jumps, as caller and callee, that close a cycle or would nest too deeply.
    fn find_cuts(&self, calls: &Calls) -> Set<(Label, Label)> {
        let most = self.limits.height;
        let mut cuts = Set::new();
        // A function has no height while it is on the path.
        let mut heights = calls.map(|_| None::<usize>);
        let mut seen = calls.map(|_| false);
        for root in calls.ids() {
            let mut path =
                Vec::from_iter((!std::mem::replace(&mut seen[root], true)).then_some((root, 0)));
            while let Some((label, next)) = path.pop() {
                if let Some(&(callee, _)) = calls[label].get(next) {
                    path.push((label, next + 1));
                    path.push_all(
                        (!std::mem::replace(&mut seen[callee], true)).then_some((callee, 0)),
                    );
                    continue;
                }
                let function = &self.machine.functions[label];
                let can_cut =
                    function.kind == Kind::Step && matches!(function.cursor, Cursor::Lane(_));
                let is_wide = calls[label].len() > self.limits.jumps;
                let mut height = 1;
                for &(callee, how) in calls[label].iter().filter(|call| call.0 != label) {
                    if can_cut
                        && how == CallKind::Tail
                        && (is_wide || heights[callee].is_none_or(|h| h >= most))
                    {
                        cuts.insert((label, callee));
                    } else {
                        height = height.max(heights[callee].unwrap_or(0) + 1);
                    }
                }
                heights[label] = Some(height);
            }
        }
        cuts
    }
}
