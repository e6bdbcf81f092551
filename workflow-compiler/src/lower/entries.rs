//! The functions that the public methods and a parent call: sweeps over the lanes, and `raise`.

use std::collections::HashMap;
use std::mem::take;

use super::Lowering;
use super::branches::Branches;
use super::code::{Arm, Block, How, Stmt, Test};
use super::machine::{Cursor, Entry, Fixed, Kind, Label, Name, Pass};

impl<'m> Lowering<'m> {
    pub(super) fn entries(&mut self) {
        let interrupts: Vec<_> = take(&mut self.interrupts).into_iter().collect();
        let interrupts =
            Vec::from_iter((!interrupts.is_empty()).then_some(Stmt::OnEvent(interrupts)));
        let mut accept = self.lane_sweep(Entry::Accept);
        let mut deliver = self.direct_deliveries();
        if self.machine.is_child || !accept.is_empty() {
            let advance = self.entry(Entry::Advance(Pass::Released));
            self.define_sweep(advance, Pass::Released);
            deliver.push(Stmt::If(Test::Accepts, vec![Stmt::goto(advance)]));
            if self.machine.is_child {
                accept.extend(
                    Test::all([Test::Taken.negated(), Test::UnderWay]).then(interrupts.clone()),
                );
            }
            self.define_entry(Entry::Accept, accept);
        }
        if !self.machine.is_child {
            deliver.extend(Test::UnderWay.then(interrupts));
        }
        deliver.push(Stmt::Refuse);
        self.define_entry(Entry::Deliver, deliver);

        let ready = self.entry(Entry::Advance(Pass::Ready));
        self.define_sweep(ready, Pass::Ready);
        let start =
            vec![Stmt::Call(self.starts[self.workflow.graph.start], How::Enter), Stmt::Return];
        self.machine.functions[ready]
            .body
            .insert(0, Stmt::If(Test::In(Cursor::ROOT, Fixed::New.into()), start));

        let stop = self.entry(Entry::Stop);
        let body = self.stop(stop);
        self.define(stop, body);
        if !self.closers.is_empty() {
            let arm = Arm::new(Fixed::Aborting.into(), vec![Stmt::Call(stop, How::Plain)]);
            self.sweep(Entry::Advance(Pass::Parked), arm);
        }

        self.group_awaited();
        let mut awaited = self.lane_sweep(Entry::Awaited);
        awaited.extend(Test::UnderWay.then(take(&mut self.awaited_interrupts)));
        self.define_entry(Entry::Awaited, awaited);

        if !self.timers.is_empty() {
            let (next, fire) =
                (self.lane_sweep(Entry::NextTimer), Stmt::OnTimer(take(&mut self.timers)));
            self.define_entry(Entry::NextTimer, next);
            self.define_entry(Entry::FireTimer, vec![fire]);
            if self.machine.is_child || !self.ageing.is_empty() {
                let ageing = take(&mut self.ageing);
                self.define_entry(Entry::AgeTimers, ageing);
            }
        }
    }

    pub(super) fn entry(&mut self, entry: Entry) -> Label {
        let label = self.function_in(Branches::root(), Name::global(entry.words()));
        self.machine.functions[label].kind = Kind::Entry(entry);
        self.machine.entries.insert(entry, label);
        label
    }

    fn define_entry(&mut self, entry: Entry, body: Block<'m>) {
        let label = self.entry(entry);
        self.define(label, body);
    }

    /// Defines the function for `pass`, and those that it uses for parallel activities.
    pub(super) fn define_sweep(&mut self, label: Label, pass: Pass) {
        for (item_sweep, _) in self.item_sweeps.clone().into_iter().filter(|sweep| sweep.1 == pass)
        {
            let cursor = self.cursor(item_sweep);
            let arms =
                self.sweeps.get_mut(&Entry::Advance(pass)).and_then(|sweep| sweep.remove(&cursor));
            self.define(item_sweep, Vec::from_iter(arms.map(|arms| Stmt::Switch(cursor, arms))));
        }
        let mut switches = Vec::new();
        for (cursor, arms) in self.sweeps.remove(&Entry::Advance(pass)).unwrap_or_default() {
            switches.push(Stmt::Switch(cursor, self.arms_in_pieces(label, cursor, arms)));
        }
        let body = self.in_pieces(label, switches);
        self.define(label, body);
    }

    fn lane_sweep(&mut self, entry: Entry) -> Block<'m> {
        let lanes = self.sweeps.remove(&entry).unwrap_or_default();
        lanes.into_iter().map(|(cursor, arms)| Stmt::Switch(cursor, arms)).collect()
    }

    /// Gives the waits for the same events without keys one arm.
    fn group_awaited(&mut self) {
        for arms in self.sweeps.entry(Entry::Awaited).or_default().values_mut() {
            let mut positions = HashMap::new();
            for arm in take(arms) {
                let keyless = |stmt: &Stmt<'_>| {
                    if let Stmt::Awaits(event, None) = stmt { Some(*event) } else { None }
                };
                let events: Option<Vec<_>> = arm.body.iter().map(keyless).collect();
                let position = events
                    .map_or(arms.len(), |events| *positions.entry(events).or_insert(arms.len()));
                match arms.get_mut(position) {
                    Some(first) => first.states.extend(arm.states),
                    None => arms.push(arm),
                }
            }
        }
    }

    /// Matches on the event first, so that the cost does not depend on the number of waits.
    fn direct_deliveries(&mut self) -> Block<'m> {
        let events = take(&mut self.deliveries).into_iter().map(|(event, lanes)| {
            (event, lanes.into_iter().map(|(cursor, arms)| Stmt::Switch(cursor, arms)).collect())
        });
        let events: Vec<_> = events.collect();
        Vec::from_iter((!events.is_empty()).then_some(Stmt::OnEvent(events)))
    }
}
