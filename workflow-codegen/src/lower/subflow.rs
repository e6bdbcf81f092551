//! Synchronous children, which live inside their parent's instance.

use workflow_core::lean::{LeanIterator, LeanVec};
use workflow_core::map::Groups;
use workflow_core::model::{ActivityId, Program, Read, Subflow, Transfer, Work, WorkflowId};
use workflow_core::table::{Id, Table};

use super::Lowering;
use super::code::{
    Arm, Block, CallKind, ListSource, NewList, Source, Stmt, Subject, Term, Test, Update,
};
use super::machine::{Class, Entry, Label, Live, Name, Pass, SlotKind};

/// What a workflow has to do with the others of its program.
#[derive(Clone, Copy, Default)]
pub struct Kinship {
    /// Whether one of them runs it as a synchronous child.
    pub is_child: bool,
    /// Whether it or one of its descendants has a deadline.
    has_timers: bool,
}

impl Kinship {
    pub fn of(program: &Program) -> Table<WorkflowId, Self> {
        let mut all = program.workflows.map(|_| Self::default());
        // Children come before their parents, so one pass in order settles it.
        for (id, workflow) in program.workflows.iter() {
            for activity in workflow.activities.values() {
                match &activity.work {
                    Work::Wait(wait) => all[id].has_timers |= wait.deadline.is_some(),
                    Work::Subflow(subflow) => {
                        all[subflow.child].is_child = true;
                        all[id].has_timers |= all[subflow.child].has_timers;
                    }
                    _ => {}
                }
            }
        }
        all
    }
}

impl<'m> Lowering<'m> {
    pub(super) fn subflow(&mut self, at: Label, id: ActivityId, subflow: &'m Subflow) {
        let (cursor, kind) = (self.cursor(at), SlotKind::Child(subflow.child));
        // A snapshot has to tell which activity a child belongs to.
        let number = if self.has_snapshots { id.index() } else { 0 };
        let is_first = !self.shared_slots.contains_key(&(cursor, kind, number));
        let slot = self.slot(cursor, kind, number);
        let call = |entry| Stmt::WithChild(slot, vec![Stmt::CallChild(id, entry)]);
        let running = self.state(at, Name::new(id, ""), Class::Waiting);
        let [check, outputs] =
            ["check", "outputs"].map(|words| self.function_beside(at, Name::new(id, words)));
        self.machine.functions[check].expects = vec![running];
        let child = Subject::Child(subflow.child);

        self.machine.functions[at].name = Name::new(id, "inputs");
        let inputs = self.transfers(id, at, &subflow.inputs, Subject::Own, child);
        let start = call(Entry::Advance(Pass::Ready));
        self.define(
            at,
            vec![
                Stmt::NewChild(slot, inputs),
                Stmt::Set(cursor, running),
                start,
                Stmt::goto(check),
            ],
        );
        self.define(
            check,
            vec![Stmt::If(Test::Finished(slot), vec![Stmt::goto(outputs)]), Stmt::Return],
        );
        let transfers = self.transfers(id, outputs, &subflow.outputs, child, Subject::Own);
        let mut body =
            Vec::from_iter((!transfers.is_empty()).then_some(Stmt::WithChild(slot, transfers)));
        body.push_all([Stmt::Slot(slot, Update::Empty), Stmt::goto(self.splits[id])]);
        self.define(outputs, body);

        let then_check = |entry| vec![call(entry), Stmt::Call(check, CallKind::Enter)];
        for pass in Pass::ALL {
            self.sweep(Entry::Advance(pass), Arm::new(running, then_check(Entry::Advance(pass))));
        }
        for entry in [Entry::Accept, Entry::Awaited] {
            self.sweep(entry, Arm::new(running, vec![call(entry)]));
        }
        if self.kinship[subflow.child].has_timers {
            let timer = Stmt::Timer(self.timers.len(), None);
            self.sweep(
                Entry::NextTimer,
                Arm::new(running, vec![Stmt::WithChild(slot, vec![timer])]),
            );
            self.timers.push(then_check(Entry::FireTimer));
            self.ageing.push_all(is_first.then(|| call(Entry::AgeTimers)));
        }
        if is_first {
            self.on_close(cursor, vec![call(Entry::Stop), Stmt::Slot(slot, Update::Empty)]);
        }
        self.content(Name::new(id, "child"), slot, Live::Filled(running));
    }

    /// A lane runs one child at a time, so it needs room for the largest and not for all.
    pub(super) fn share_children(&mut self) {
        // A snapshot is loaded child by child, and one from another version may have two in a lane.
        if self.has_snapshots {
            return;
        }
        let mut lanes = Groups::new();
        for (id, slot) in self.machine.slots.iter() {
            if let SlotKind::Child(child) = slot.kind {
                lanes.push(slot.cursor, (id, child));
            }
        }
        self.machine.shared_children =
            lanes.values().filter(|children| children.len() > 1).cloned().collect_vec();
    }

    /// Reads every source before it writes anything, so that a failure changes nothing.
    fn transfers(
        &mut self,
        id: ActivityId,
        at: Label,
        transfers: &'m [Transfer],
        from: Subject,
        to: Subject,
    ) -> Block<'m> {
        let workflow_of =
            |subject| if let Subject::Child(child) = subject { child } else { self.id };
        let (source, target) =
            (&self.data[workflow_of(from)], &self.program.workflows[workflow_of(to)]);
        let term = |this: &mut Self, read: &'m Read, attribute| {
            let ty = target.attributes[attribute].ty;
            let can_fail = source.can_fail(read) || !read.ty.widens_to(ty);
            Term { source: Source::Read(from, read, this.site_if(can_fail, id, at)), ty }
        };
        let (mut reads, mut checks, mut values, mut lists) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (local, transfer) in transfers.iter().enumerate() {
            match transfer {
                Transfer::Value { from: read, to: place } => {
                    let value = term(self, read, place.attribute);
                    checks.push_all(place.index.map(|_| Stmt::Require(place, self.site(id, at))));
                    values.push(Stmt::Store(
                        to,
                        place,
                        Term { source: Source::Local(local), ty: value.ty },
                    ));
                    reads.push(Stmt::Let(local, value));
                }
                Transfer::List { from: list, to: destination, columns } => {
                    let columns =
                        columns.iter().map(|(read, to)| (*to, term(self, read, *to))).collect_vec();
                    let items = NewList {
                        source: ListSource::Data(from, *list),
                        of: to,
                        list: *destination,
                        columns,
                    };
                    reads.push(Stmt::LetList(local, Box::new(items)));
                    lists.push(Stmt::StoreList(to, *destination, local));
                }
            }
        }
        [reads, checks, values, lists].into_iter().flatten().collect_vec()
    }
}
