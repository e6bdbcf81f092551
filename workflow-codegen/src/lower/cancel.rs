//! The clean-up that cancels, interrupts and `abort` share.

use std::ops::Range;

use workflow_core::lean::{LeanIterator, LeanVec};
use workflow_core::map::Map;
use workflow_core::model::{ActivityId, Operand};

use super::Lowering;
use super::branches::Branches;
use super::code::{Block, CallKind, Observation, Source, Stmt, Term, Test};
use super::fork::Exit;
use super::machine::{Class, Cursor, Fixed, Label, Name};
use super::split::Going;

impl<'m> Lowering<'m> {
    /// The function that closes whatever is open at `cursor`.
    pub(super) fn closer(&mut self, cursor: Cursor) -> Label {
        let position = self.closers_before(cursor);
        if let Some(&(_, label)) = self.closers.get(position).filter(|it| it.0 == cursor) {
            return label;
        }
        let label = self.function_in(Branches::root(), Name::global("close open work"));
        self.machine.functions[label].cursor = cursor;
        self.closers.insert(position, (cursor, label));
        label
    }

    fn closers_before(&self, cursor: Cursor) -> usize {
        self.closers.partition_point(|&(other, _)| other < cursor)
    }

    /// Adds to what has to be closed at `cursor`.
    pub(super) fn on_close(&mut self, cursor: Cursor, stmts: Block<'m>) {
        let label = self.closer(cursor);
        self.machine.functions[label].body.push_all(stmts);
    }

    /// Makes `at` a step that runs `closers`. They park nothing, so it parks itself beforehand.
    pub(super) fn close(&mut self, at: &mut Label, closers: Vec<Label>) {
        if closers.is_empty() {
            return;
        }
        self.step(at, self.machine.functions[*at].name.clone(), |this, at| {
            let calls =
                closers.into_iter().map(|closer| Stmt::Call(closer, CallKind::Plain)).collect_vec();
            let mut body = vec![Stmt::Set(this.cursor(at), this.parked(at))];
            body.push_all(this.in_pieces(at, calls));
            body
        });
    }

    fn closers_of(&self, lanes: Range<usize>) -> Vec<Label> {
        let before = |lane| self.closers_before(Cursor::Lane(lane));
        self.closers[before(lanes.start)..before(lanes.end)]
            .iter()
            .map(|&(_, label)| label)
            .collect_vec()
    }

    /// Ends the block of `fork`, and tells its parent to go on at `target`.
    pub(super) fn cancel(&mut self, fork: ActivityId, target: ActivityId) -> Block<'m> {
        let block = &self.branches.blocks[&fork];
        let (lanes, depth) = (block.lanes.clone(), self.branches.depth(block.parent));
        let known = self.forks[&fork].exits.iter().find(|exit| exit.target == target);
        let state = known.map(|exit| exit.state).unwrap_or_else(|| {
            let name =
                Name::new(fork, format!("cancel to {}", self.workflow.graph.nodes[target].id));
            let exit = self.function_beside(self.starts[target], name.clone());
            let state = self.state(exit, name, Class::Passing);
            if let Some(fork) = self.forks.get_mut(&fork) {
                fork.exits.push(Exit { target, state, steps: exit });
            }
            state
        });
        vec![
            Stmt::Clear(lanes),
            Stmt::Set(self.machine.states[state].cursor, state),
            Stmt::Leave(depth),
        ]
    }

    /// Defines the exits of the blocks, now that it is known what each lane may have open.
    pub(super) fn define_exits(&mut self, fork: ActivityId) {
        for Exit { target, steps: mut at, .. } in self.forks[&fork].exits.clone() {
            self.close(&mut at, self.closers_of(self.branches.blocks[&fork].lanes.clone()));
            self.define(at, vec![Stmt::goto(self.starts[target])]);
        }
    }

    fn clear_all(&self) -> Option<Stmt<'m>> {
        (self.machine.lanes > 1).then_some(Stmt::Clear(1..self.machine.lanes))
    }

    pub(super) fn interrupts(&mut self) {
        let mut handlers = Map::new();
        for (id, trigger) in self.workflow.interrupts.iter() {
            let (target, _) = self.workflow.graph.interrupts[id];
            let handler = *handlers.or_insert_with(target, || self.interrupt_handler(target));
            let (mut has_key, mut key) = (Test::Known(true), None);
            if let Some(read) = &trigger.key {
                key = Some(match &read.operand {
                    Operand::Place(place) => {
                        if self.data[self.id].optional[place.attribute] {
                            has_key = Test::IsSet(place.attribute);
                        }
                        Term { source: Source::Attribute(place.attribute), ty: read.ty }
                    }
                    _ => self.read(target, handler, read, read.ty),
                });
            }
            let matches = key.clone().map(|key| self.has_key(trigger.event, key));
            let mut body = self.store_fields(trigger);
            body.push_all(self.clear_all());
            body.push_all(
                self.go(
                    handler,
                    if self.machine.is_child { Going::Marking } else { Going::Directly },
                ),
            );
            let fire = Test::all([has_key.clone()].into_iter().chain(matches)).then(body);
            let arm = self.interrupts.or_default(trigger.event);
            if !super::code::ends(arm) {
                arm.push_all(fire);
            }
            self.awaited_interrupts.push_all(has_key.then(vec![Stmt::Awaits(trigger.event, key)]));
        }
    }

    fn interrupt_handler(&mut self, target: ActivityId) -> Label {
        let handler = self.function_in(Branches::root(), Name::new(target, "interrupt"));
        let mut at = handler;
        let observe = vec![Stmt::Observe(Observation::Interrupted(target))];
        self.step(&mut at, Name::new(target, "interrupt"), |_, _| observe);
        self.close(&mut at, self.closers_of(0..self.machine.lanes));
        self.define(at, vec![Stmt::goto(self.starts[target])]);
        handler
    }

    /// The body of `abort`.
    pub(super) fn stop(&mut self, at: Label) -> Block<'m> {
        let is_in = |state: Fixed| Test::In(Cursor::ROOT, state.into());
        let mut body = is_in(Fixed::Done).then(vec![Stmt::Return]);
        body.push_all(self.clear_all());
        let closers = self.closers_of(0..self.machine.lanes);
        if !closers.is_empty() {
            body.push(Stmt::Set(Cursor::ROOT, Fixed::Aborting.into()));
            let calls =
                closers.into_iter().map(|closer| Stmt::Call(closer, CallKind::Plain)).collect_vec();
            body.push_all(self.in_pieces(at, calls));
        }
        body.push(Stmt::Set(Cursor::ROOT, Fixed::Aborted.into()));
        body
    }
}
