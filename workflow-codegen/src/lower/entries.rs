//! The functions that the public methods and a parent call: sweeps over the lanes, and `raise`.

use std::mem::take;

use workflow_core::lean::{LeanIterator, LeanVec};
use workflow_core::map::Map;
use workflow_core::model::EventId;

use super::Lowering;
use super::code::{Arm, Block, CallKind, Stmt, Test};
use super::machine::{Cursor, Entry, Fixed, Kind, Label, Name, Pass, StateId};

impl<'m> Lowering<'m> {
    pub(super) fn entries(&mut self) {
        self.note_restless_states();
        let interrupts = take(&mut self.interrupts).into_iter();
        let interrupts = on_event(
            interrupts
                .map(|(event, body)| {
                    (
                        event,
                        [Stmt::Rarely].into_iter().chain(Test::UnderWay.then(body)).collect_vec(),
                    )
                })
                .collect_vec(),
        );
        let mut accept = self.sweep_waits(Entry::Accept);
        let mut deliver = self.direct_deliveries();
        if self.machine.is_child || !accept.is_empty() {
            let advance = self.entry(Entry::Advance(Pass::Released));
            self.define_sweep(advance, Pass::Released);
            deliver.push(Stmt::If(Test::Accepts, vec![Stmt::goto(advance)]));
            if self.machine.is_child {
                accept.push_all(Test::Taken.negated().then(interrupts.clone()));
            }
            self.define_entry(Entry::Accept, accept);
        }
        if !self.machine.is_child {
            deliver.push_all(interrupts);
        }
        deliver.push(Stmt::Refuse);
        self.define_entry(Entry::Deliver, deliver);

        let ready = self.entry(Entry::Advance(Pass::Ready));
        self.define_sweep(ready, Pass::Ready);
        // With timers, `run` is called all the time, and only once for the start.
        let is_rare = !self.timers.is_empty() && !self.machine.is_child;
        let mut start = Vec::from_iter(is_rare.then_some(Stmt::Rarely));
        start.push(Stmt::Call(self.starts[self.workflow.graph.start], CallKind::Enter));
        start.push(Stmt::Return);
        self.machine.functions[ready]
            .body
            .insert(0, Stmt::If(Test::In(Cursor::ROOT, Fixed::New.into()), start));

        let stop = self.entry(Entry::Stop);
        let body = self.stop(stop);
        self.define(stop, body);
        if !self.closers.is_empty() {
            self.on_retry(vec![Fixed::Aborting.into()], Stmt::Call(stop, CallKind::Plain));
        }

        let mut awaited = self.report_awaited();
        awaited.push_all(Test::UnderWay.then(take(&mut self.awaited_interrupts)));
        self.define_entry(Entry::Awaited, awaited);

        if !self.timers.is_empty() {
            let (next, fire) =
                (self.sweep_waits(Entry::NextTimer), Stmt::OnTimer(take(&mut self.timers)));
            self.define_entry(Entry::NextTimer, next);
            self.define_entry(Entry::FireTimer, vec![fire]);
            if self.machine.is_child || !self.ageing.is_empty() {
                let ageing = take(&mut self.ageing);
                self.define_entry(Entry::AgeTimers, ageing);
            }
        }
    }

    fn note_restless_states(&mut self) {
        for entry in [Entry::Advance(Pass::Ready), Entry::NextTimer] {
            for arm in self.sweeps.get(&entry).map_or(&[][..], Vec::as_slice) {
                let root = self.root_state(arm);
                self.machine.states[root].is_restless = true;
            }
        }
        self.machine.states[Fixed::New.into()].is_restless = true;
    }

    pub(super) fn entry(&mut self, entry: Entry) -> Label {
        let label = self.function_of(Kind::Entry(entry), Name::global(entry.words()));
        self.machine.entries.insert(entry, label);
        label
    }

    fn define_entry(&mut self, entry: Entry, body: Block<'m>) {
        let label = self.entry(entry);
        self.define(label, body);
    }

    /// Defines the function for `pass`, and those that it uses for parallel activities.
    pub(super) fn define_sweep(&mut self, label: Label, pass: Pass) {
        let (arms, mut switches) = (self.take_sweep(Entry::Advance(pass)), Vec::new());
        for (cursor, arms) in self.by_cursor(arms) {
            if let Cursor::Item(items) = cursor {
                self.define(self.item_sweeps[&(items, pass)], vec![Stmt::Switch(cursor, arms)]);
            } else {
                switches.push(Stmt::Switch(cursor, self.arms_in_pieces(label, cursor, arms)));
            }
        }
        let body = self.in_pieces(label, switches);
        self.define(label, body);
    }

    /// Makes `retry` do `step` for a branch that is parked in one of `states`.
    pub(super) fn on_retry(&mut self, states: Vec<StateId>, step: Stmt<'m>) {
        let cursor = self.machine.states[states[0]].cursor;
        let guard = if self.is_supervised { Test::TakesUp(cursor) } else { Test::Known(true) };
        self.sweep(Entry::Advance(Pass::Parked), Arm { states, guard, body: vec![step] });
    }

    fn take_sweep(&mut self, entry: Entry) -> Vec<Arm<'m>> {
        take(self.sweeps.or_default(entry))
    }

    fn sweep_waits(&mut self, entry: Entry) -> Block<'m> {
        let arms = self.take_sweep(entry);
        self.switches_in_open_block(arms)
    }

    /// Reports what the waits await. Those of a lane that await the same, without keys, share an arm.
    fn report_awaited(&mut self) -> Block<'m> {
        let (mut arms, mut positions) = (Vec::<Arm<'m>>::new(), Map::new());
        for arm in self.take_sweep(Entry::Awaited) {
            let keyless = |stmt: &Stmt<'_>| {
                if let Stmt::Awaits(event, None) = stmt { Some(*event) } else { None }
            };
            let events: Option<Vec<_>> = arm.body.iter().map(keyless).collect();
            let lane = self.machine.states[arm.states[0]].cursor;
            let position = events
                .map_or(arms.len(), |events| *positions.or_insert((lane, events), arms.len()));
            match arms.get_mut(position) {
                Some(first) => first.states.push_all(arm.states),
                None => arms.push(arm),
            }
        }
        self.switches(arms)
    }
}

fn on_event(arms: Vec<(EventId, Block<'_>)>) -> Block<'_> {
    Vec::from_iter((!arms.is_empty()).then_some(Stmt::OnEvent(arms)))
}
