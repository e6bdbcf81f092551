//! Puts steps where they are jumped to, so that a run of them becomes straight-line code.

use std::mem::take;

use workflow_core::lean::{LeanIterator, LeanVec};
use workflow_core::table::Table;

use super::super::Lowering;
use super::super::code::{Block, CallKind, Stmt, Update, for_each_block};
use super::super::machine::{Cursor, Kind, Label};
use super::reachable;

/// How many simple statements are copied to each place that jumps to them.
const COPIED: usize = 4;
/// How many steps are looked through for them, which ends the search in a cycle.
const FORWARDED: usize = 12;
/// How deep inlined splits nest.
const DEPTH: usize = 4;
/// How many steps one function takes in.
const STEPS: usize = 1024;

impl<'m> Lowering<'m> {
    /// Replaces each call of a step that only does something simple by what it does.
    pub(super) fn forward_trivial_steps(&mut self) {
        let functions = &mut self.machine.functions;
        let trivial = functions.map(|function| {
            let is_trivial = function.kind == Kind::Step
                && function.parked.is_empty()
                && matches!(&function.body[..], [simple @ .., Stmt::Return | Stmt::Call(_, CallKind::Tail)] if simple.iter().all(is_simple));
            is_trivial.then(|| (function.body.clone(), function.cursor))
        });
        for function in functions.values_mut() {
            let cursor = function.cursor;
            for_each_block(&mut function.body, &mut |block| {
                let is_forwarded = |stmt: &Stmt<'_>| matches!(stmt, Stmt::Call(label, _) if trivial[*label].is_some());
                if !block.iter().any(is_forwarded) {
                    return;
                }
                for stmt in take(block) {
                    let Stmt::Call(mut label, how) = stmt else {
                        block.push(stmt);
                        continue;
                    };
                    let (start, mut rest) = (block.len(), Some(stmt));
                    for _ in 0..FORWARDED {
                        let Some((body, own_cursor)) = &trivial[label] else { break };
                        let needs_item =
                            matches!(own_cursor, Cursor::Item(_)) && *own_cursor != cursor;
                        let Some((last, simple)) = body.split_last() else { break };
                        if needs_item || block.len() - start + simple.len() > COPIED {
                            break;
                        }
                        block.extend_from_slice(simple);
                        let Stmt::Call(next, _) = *last else {
                            rest = (how == CallKind::Tail).then_some(Stmt::Return);
                            break;
                        };
                        (label, rest) = (next, Some(Stmt::Call(next, how)));
                    }
                    block.push_all(rest);
                }
            });
        }
    }

    /// Replaces each function that makes one host call and rests, and that has one caller besides
    /// `retry`, by its body. A large machine has little else, and each item costs rustc time.
    pub(super) fn copy_lone_calls(&mut self) {
        let (_, calls) = reachable(&mut self.machine, Vec::new());
        let mut uses = calls.filled(0);
        for &(callee, _) in calls.values().flatten() {
            uses[callee] += 1;
        }
        let mut bodies = calls.filled(Vec::new());
        for label in calls.ids().filter(|&label| uses[label] == 2) {
            let function = &mut self.machine.functions[label];
            if let [Stmt::Host(call), Stmt::Observe(_), Stmt::Set(Cursor::Lane(_), _), Stmt::Return] =
                &function.body[..]
                && call.is_plain()
            {
                bodies[label] = take(&mut function.body);
                bodies[label].pop();
            }
        }
        for (caller, calls) in calls.iter() {
            if calls.iter().all(|&(callee, _)| bodies[callee].is_empty()) {
                continue;
            }
            for_each_block(&mut self.machine.functions[caller].body, &mut |block| {
                for stmt in take(block) {
                    match stmt {
                        Stmt::Call(label, how) if !bodies[label].is_empty() => {
                            block.extend_from_slice(&bodies[label]);
                            block.push_all((how == CallKind::Tail).then_some(Stmt::Return));
                        }
                        _ => block.push(stmt),
                    }
                }
            });
        }
    }

    /// Moves each step that only one other jumps to into that one.
    pub(super) fn merge_steps(&mut self) {
        let (roots, entered) = (self.roots(), self.entered_later());
        let (seen, calls) = reachable(&mut self.machine, roots);
        let mut uses = self.machine.functions.map(|_| 0_usize);
        for &(callee, how) in calls.values().flatten() {
            uses[callee] += if how == CallKind::Tail { 1 } else { 2 };
        }
        for &label in entered.iter().chain(self.machine.entries.values()) {
            uses[label] += 2;
        }
        let mut is_free = uses.map(|&uses| uses == 1);
        let mut heads = seen.ids().rev().filter(|&id| seen[id] && !is_free[id]).collect_vec();
        while let Some(head) = heads.pop() {
            self.merge_into(head, &mut is_free, &mut heads);
        }
    }

    fn merge_into(
        &mut self,
        head: Label,
        is_free: &mut Table<Label, bool>,
        heads: &mut Vec<Label>,
    ) {
        let mut parked = take(&mut self.machine.functions[head].parked);
        let mut current = take(&mut self.machine.functions[head].body);
        let (mut body, mut budget) = (Vec::new(), STEPS);
        while let Some(&Stmt::Call(next, CallKind::Tail)) = current.last() {
            if !is_free[next] || parked.len() >= self.limits.calls || budget == 0 {
                break;
            }
            is_free[next] = false;
            budget -= 1;
            current.pop();
            let step = &mut self.machine.functions[next];
            if let Some(state) = step.parked.pop() {
                parked.push(state);
                body.push_all(
                    (!current.is_empty()).then(|| Stmt::Before(state, take(&mut current))),
                );
            }
            current.append(&mut step.body);
        }
        let skips = !body.is_empty();
        body.append(&mut current);
        self.inline_branches(&mut body, DEPTH, is_free, heads);
        let function = &mut self.machine.functions[head];
        (function.body, function.parked, function.skips) = (body, parked, skips);
    }

    /// Inlines the steps that `block` jumps to from inside a split. `retry` could not get there, so
    /// a step that can fail stays a function, as does one that is too deep.
    fn inline_branches(
        &mut self,
        block: &mut Block<'m>,
        depth: usize,
        is_free: &mut Table<Label, bool>,
        heads: &mut Vec<Label>,
    ) {
        while let Some(&Stmt::Call(next, CallKind::Tail)) = block.last() {
            if !std::mem::replace(&mut is_free[next], false) {
                break;
            }
            let step = &mut self.machine.functions[next];
            if depth == 0 || !step.parked.is_empty() || block.len() > STEPS {
                heads.push(next);
                break;
            }
            block.pop();
            block.append(&mut step.body);
        }
        for stmt in block {
            stmt.for_each_block(&mut |inner| {
                self.inline_branches(inner, depth.saturating_sub(1), is_free, heads)
            });
        }
    }
}

fn is_simple(stmt: &Stmt<'_>) -> bool {
    matches!(stmt, Stmt::Set(..) | Stmt::Observe(_) | Stmt::Slot(_, Update::Increment))
}
