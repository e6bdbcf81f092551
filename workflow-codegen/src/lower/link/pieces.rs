//! Spreads long code over several functions: rustc's time for one grows faster than its length.

use std::mem::take;

use workflow_core::lean::LeanIterator;

use super::super::Lowering;
use super::super::code::{Arm, Block, CallKind, Stmt, Test};
use super::super::machine::{Cursor, Label};

impl<'m> Lowering<'m> {
    /// `stmts`, none of which returns, as part of the function `owner`.
    pub(in super::super) fn in_pieces(&mut self, owner: Label, stmts: Block<'m>) -> Block<'m> {
        self.shorten(stmts, |this, piece| this.piece(owner, piece))
    }

    /// `arms`, none of which returns, as part of the function `owner`.
    pub(in super::super) fn arms_in_pieces(
        &mut self,
        owner: Label,
        cursor: Cursor,
        arms: Vec<Arm<'m>>,
    ) -> Vec<Arm<'m>> {
        self.shorten(arms, |this, piece| Arm {
            states: piece.iter().flat_map(|arm| arm.states.iter().copied()).collect_vec(),
            guard: Test::Known(true),
            body: vec![this.piece(owner, vec![Stmt::Switch(cursor, piece)])],
        })
    }

    fn shorten<T>(
        &mut self,
        mut parts: Vec<T>,
        combine: impl Fn(&mut Self, Vec<T>) -> T,
    ) -> Vec<T> {
        let most = self.limits.parts;
        while parts.len() > most {
            let mut rest = take(&mut parts).into_iter();
            while rest.len() > 0 {
                parts.push(combine(self, rest.by_ref().take(most).collect_vec()));
            }
        }
        parts
    }

    fn piece(&mut self, owner: Label, body: Block<'m>) -> Stmt<'m> {
        let label = self.function_beside(owner, self.machine.functions[owner].name.with("part"));
        self.define(label, body);
        Stmt::Call(label, CallKind::Plain)
    }
}
