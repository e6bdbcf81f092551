//! Parallel activities, which have an occurrence of their wait for each item of a list.

use workflow_core::model::{ActivityId, ObjectId};

use super::Lowering;
use super::code::{Arm, CallKind, Stmt, Test, Update};
use super::machine::{Class, Cursor, Entry, Fixed, Label, Live, Name, Pass, SlotKind};

/// The steps of a parallel activity.
#[derive(Clone, Copy)]
pub struct Occurrence {
    /// The first step of each occurrence.
    pub first: Label,
    /// The last.
    pub end: Label,
    /// Goes on if all have ended.
    pub check: Label,
}

impl Lowering<'_> {
    /// Starts the occurrences of a parallel activity.
    pub(super) fn parallel(&mut self, id: ActivityId, list: ObjectId) -> Occurrence {
        let start = self.starts[id];
        let slot = self.slot(self.cursor(start), SlotKind::Occurrences(id), 0);
        let [first, end, check] = ["begin", "end", "check"]
            .map(|words| self.function_beside(start, Name::new(id, words)));
        for label in [first, end] {
            self.machine.functions[label].cursor = Cursor::Item(slot);
        }
        let ready = self.state(first, Name::new(id, "occurrence ready"), Class::Ready);
        self.sweep(
            Entry::Advance(Pass::Ready),
            Arm::new(ready, vec![Stmt::Call(first, CallKind::Plain)]),
        );
        let running = self.state(start, Name::new(id, ""), Class::Waiting);
        self.content(Name::new(id, "occurrences"), slot, Live::Filled(running));
        self.define(
            start,
            vec![
                Stmt::Slot(slot, Update::Occurrences(list, ready)),
                Stmt::Set(self.cursor(start), running),
                Stmt::EachItem(slot, vec![Stmt::Call(first, CallKind::Plain)]),
                Stmt::goto(check),
            ],
        );
        self.containers.insert(slot, running);
        self.machine.functions[check].expects = vec![running];
        Occurrence { first, end, check }
    }

    pub(super) fn sweep_occurrences(&mut self, id: ActivityId, steps: Occurrence) {
        let Occurrence { mut end, check, .. } = steps;
        let cursor @ Cursor::Item(slot) = self.cursor(end) else { return };
        let closer = self.closer(cursor);
        self.close(&mut end, vec![closer]);
        self.define(end, vec![Stmt::Set(cursor, Fixed::Done.into()), Stmt::Return]);
        let empty = Stmt::Slot(slot, Update::Empty);
        let finish = vec![empty.clone(), Stmt::goto(self.splits[id])];
        self.define(check, vec![Stmt::If(Test::Finished(slot), finish), Stmt::Return]);
        self.on_close(
            self.cursor(check),
            vec![Stmt::EachItem(slot, vec![Stmt::Call(closer, CallKind::Plain)]), empty],
        );

        for pass in Pass::ALL {
            let advance = self.function_beside(end, Name::new(id, pass.words()));
            self.item_sweeps.insert((slot, pass), advance);
            let each = Stmt::EachItem(slot, vec![Stmt::Call(advance, CallKind::Plain)]);
            self.sweep(
                Entry::Advance(pass),
                Arm::new(self.containers[&slot], vec![each, Stmt::Call(check, CallKind::Enter)]),
            );
        }
    }
}
