//! Shapes the `match` of `raise`, now that the states have their numbers.

use std::mem::take;

use super::super::Lowering;
use super::super::code::{Arm, CallKind, Stmt, Test};
use super::super::machine::{Cursor, Entry, Kind, Label, Name};
use crate::table::Groups;

/// So many states are told apart by a jump table, not by comparisons.
const MANY_STATES: usize = 3;
/// How many states a page has.
const PAGE: usize = 128;

impl<'m> Lowering<'m> {
    pub(super) fn shape_deliveries(&mut self) {
        let deliver = self.machine.entries[&Entry::Deliver];
        let mut arms = match self.machine.functions[deliver].body.first_mut() {
            Some(Stmt::Switch(Cursor::ROOT, arms)) if arms.len() >= MANY_STATES => take(arms),
            _ => return,
        };
        self.machine.functions[deliver].body[0] = if arms.len() > self.limits.table {
            self.pages(deliver, arms)
        } else {
            arms.extend((!self.machine.is_large()).then(|| self.remaining_states(&arms)));
            Stmt::Switch(Cursor::ROOT, arms)
        };
    }

    /// The arm for all other states. A wildcard would cost a range check before the jump table.
    fn remaining_states(&self, arms: &[Arm<'m>]) -> Arm<'m> {
        let mut states = self.machine.state_order.clone();
        states.retain(|state| !arms.iter().any(|arm| arm.states.contains(state)));
        Arm { states, guard: Test::Known(true), body: vec![Stmt::Rare] }
    }

    /// Moves the arms into a function for each page of states, so that an edit leaves most of them
    /// as they were. A jump table finds the page, however many there are.
    fn pages(&mut self, deliver: Label, arms: Vec<Arm<'m>>) -> Stmt<'m> {
        let positions = self.machine.state_positions();
        let (mut pages, mut calls) = (Groups::default(), Vec::new());
        arms.into_iter().for_each(|arm| pages.push(positions[arm.states[0]] / PAGE, arm));
        for (page, arms) in pages {
            let label = self.function_beside(deliver, Name::global("deliver page"));
            self.machine.functions[label].kind = Kind::Delivery;
            self.define(label, vec![Stmt::Switch(Cursor::ROOT, arms), Stmt::Refuse]);
            calls.push((page, vec![Stmt::Call(label, CallKind::Deliver)]));
        }
        Stmt::OnPage(PAGE, calls)
    }
}
