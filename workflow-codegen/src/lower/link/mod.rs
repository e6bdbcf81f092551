//! Turns one function for each step into few functions of bounded size that never recurse.

mod cuts;
mod enter;
mod merge;
mod pieces;
mod routes;
mod tables;

use workflow_core::lean::{LeanIterator, LeanVec};
use workflow_core::table::Table;

use super::Lowering;
use super::code::{CallKind, DeliveryTable, Stmt, for_each_block};
use super::machine::{Class, Cursor, Entry, Label, Machine, Pass};

/// The calls in each function.
type Calls = Table<Label, Vec<(Label, CallKind)>>;

impl Lowering<'_> {
    pub(super) fn link(&mut self) {
        self.forward_trivial_steps();
        self.merge_steps();
        let mut resumed = self.tabulate_deliveries();
        resumed.push_all(self.parked_arms());
        let retry = self.entry(Entry::Advance(Pass::Parked));
        self.define_sweep(retry, Pass::Parked);
        let reach = self.reach();
        let dispatch = self.cut();
        self.complete_entries(&reach, &dispatch);
        self.machine.is_numbered = self.machine.is_large() && !self.has_snapshots;
        if self.machine.is_numbered && self.limits.copies_calls {
            self.copy_lone_calls();
        }
        self.shape_deliveries();

        let machine = &mut self.machine;
        let at_rest = machine.states.iter().filter(|(_, state)| state.class != Class::Parked);
        machine.state_order = at_rest.map(|(id, _)| id).chain(resumed).collect_vec();
        machine.state_order.order_by_key(|&state| {
            let state = &machine.states[state];
            let is_waiting = state.class == Class::Waiting;
            (
                state.class,
                is_waiting && !state.is_restless,
                is_waiting && state.cursor != Cursor::ROOT,
            )
        });
        let (emitted, _) = reachable(machine, Vec::new());
        machine.emitted = machine.functions.ids().filter(|&label| emitted[label]).collect_vec();
    }

    /// Makes `retry` take up each function in its parked states, and lists them in order.
    fn parked_arms(&mut self) -> Vec<super::StateId> {
        let mut all = Vec::new();
        for label in self.machine.functions.ids() {
            let states = self.machine.functions[label].parked.clone();
            if !states.is_empty() {
                all.extend_from_slice(&states);
                self.on_retry(states, Stmt::Call(label, CallKind::Retry));
            }
        }
        all
    }

    /// What can be called although no function calls it yet.
    fn roots(&mut self) -> Vec<Label> {
        let functions = &self.machine.functions;
        let mut roots =
            functions.ids().filter(|&label| !functions[label].parked.is_empty()).collect_vec();
        roots.push_all(self.entered_later());
        roots
    }

    /// What `retry` and the ends of branches will call, other than at parked states.
    fn entered_later(&mut self) -> Vec<Label> {
        let mut labels = self.forks.values().map(|fork| fork.settle).collect_vec();
        for arm in self.sweeps.iter_mut().flat_map(|(_, arms)| arms) {
            labels.push_all(calls_in(&mut arm.body).into_iter().map(|(label, _)| label));
        }
        labels
    }
}

fn calls_in(body: &mut Vec<Stmt<'_>>) -> Vec<(Label, CallKind)> {
    let mut calls = Vec::new();
    for_each_block(body, &mut |block| {
        for stmt in block {
            match stmt {
                Stmt::Call(label, how) => calls.push((*label, *how)),
                Stmt::DeliverByState(DeliveryTable { functions, otherwise, .. }) => {
                    calls.push_all(functions.iter().map(|&(_, label)| (label, CallKind::Tail)));
                    calls.push((*otherwise, CallKind::Tail));
                }
                _ => {}
            }
        }
    });
    calls
}

/// Which functions the entries and `roots` lead to, and the calls in those.
fn reachable(machine: &mut Machine<'_>, mut roots: Vec<Label>) -> (Table<Label, bool>, Calls) {
    let mut seen = machine.functions.map(|_| false);
    let mut calls: Calls = machine.functions.map(|_| Vec::new());
    roots.push_all(machine.entries.values().copied());
    while let Some(label) = roots.pop() {
        if !std::mem::replace(&mut seen[label], true) {
            calls[label] = calls_in(&mut machine.functions[label].body);
            roots.push_all(calls[label].iter().map(|&(callee, _)| callee));
        }
    }
    (seen, calls)
}
