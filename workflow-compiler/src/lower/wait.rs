//! The steps of a waiting activity up to its wait, and parallel activities.

use std::collections::HashMap;

use super::Lowering;
use super::code::{Arm, Block, How, Observation, Request, Source, Stmt, Term, Test, Update};
use super::condition::{Ending, Expiry};
use super::machine::{
    Class, Cursor, Entry, Fixed, Label, Live, Name, Pass, SlotId, SlotKind, StateId,
};
use super::split::Going;
use crate::model::{ActivityId, Allocation, Due, ObjectId, Operand, Read, Task, Trigger, Wait};

/// A wait while it is being lowered.
pub struct OpenWait<'m> {
    pub id: ActivityId,
    pub wait: &'m Wait,
    /// The step that opens it.
    pub opener: Label,
    pub state: StateId,
    /// For a parallel activity, where an occurrence ends and where the activity checks for the last.
    pub occurrence: Option<(Label, Label)>,
    pub expiry: Option<Expiry>,
    /// The states in which its slots are live.
    pub live: Vec<StateId>,
    contents: Vec<(Name, SlotId)>,
    slots_in_use: HashMap<SlotKind, usize>,
}

/// How an open wait tells whether an event is for one of its triggers.
pub enum Awaited<'m> {
    /// By this key, if it has one, and while this flag is set, if it has one.
    Once(Option<Term<'m>>, Option<SlotId>),
    /// By the keys in this slot.
    Each(SlotId),
}

/// Whether the wait can have nothing to wait for when it opens.
pub fn may_be_empty(wait: &Wait) -> bool {
    wait.needs_all && wait.triggers.iter().all(|trigger| trigger.each.is_some())
}

impl<'m> Lowering<'m> {
    pub(super) fn wait(&mut self, id: ActivityId, wait: &'m Wait) {
        let (mut at, occurrence) = match wait.each {
            Some(list) => self.parallel(id, list),
            None => (self.starts[id], None),
        };
        if let Some(task) = &wait.task {
            self.task(&mut at, id, task);
        }
        let notification = self.workflow.activities[id].notification.as_ref();
        self.notify(&mut at, Name::new(id, "notify"), id, notification);

        self.machine.functions[at].name = Name::new(id, "open");
        let words = if occurrence.is_some() { "occurrence" } else { "" };
        let state = self.state(at, Name::new(id, words), Class::Waiting);
        let mut open = OpenWait {
            id,
            wait,
            opener: at,
            state,
            occurrence,
            expiry: None,
            live: vec![state],
            contents: Vec::new(),
            slots_in_use: HashMap::new(),
        };
        let mut body = Vec::new();
        let awaited: Vec<_> =
            wait.triggers.iter().map(|t| self.register(&mut open, t, &mut body)).collect();
        body.extend(self.deadline(&mut open));
        if may_be_empty(wait) {
            let finish = self.finish(&open, Ending::Waited(None, open.expiry), Going::Tail);
            body.extend(Self::nothing_left(&awaited).then(finish));
        }
        if !super::code::ends(&body) {
            body.extend([Stmt::Set(self.cursor(at), state), Stmt::Return]);
        }
        self.define(at, body);
        self.events(&open, &awaited);
        for (name, slot) in open.contents {
            self.content(name, slot, Live::In(open.live.clone()));
        }
        if let Some((end, check)) = occurrence {
            self.sweep_occurrences(id, end, check);
        }
    }

    fn task(&mut self, at: &mut Label, id: ActivityId, task: &'m Task) {
        let (slot, owner) = self.declare_task(id, self.cursor(*at));

        if task.shows_own_id() {
            self.step(at, Name::new(id, "reserve task"), |this, at| {
                vec![
                    this.host(id, at, Request::ReserveTaskId, true),
                    Stmt::Slot(slot, Update::TaskId),
                ]
            });
        }
        self.step(at, Name::new(id, "create task"), |this, at| {
            if task.shows_own_id() {
                let live = Live::In(vec![this.parked(at)]);
                this.content(Name::new(id, "reserved task"), slot, live);
            }
            let create = this.host(id, at, Request::CreateTask(task), true);
            vec![create, Stmt::Slot(slot, Update::TaskId), Stmt::Slot(owner, Update::Owner(id))]
        });
        let Some(allocation) = &task.allocation else { return };
        let unassigned = vec![Stmt::Observe(Observation::Unassigned(id))];
        let allocate = |this: &mut Self, at, allocation: &'m Allocation, otherwise| {
            vec![
                this.host(id, at, Request::Allocate(allocation), true),
                Stmt::If(Test::Assigned.negated(), otherwise),
            ]
        };
        let Some(fallback) = &self.workflow.failure_allocation else {
            return self.step(at, Name::new(id, "allocate"), |this, at| {
                allocate(this, at, allocation, unassigned)
            });
        };
        let second = self.function_beside(*at, Name::new(id, "reallocate"));
        self.step(at, Name::new(id, "allocate"), |this, at| {
            allocate(this, at, allocation, vec![Stmt::goto(second)])
        });
        let mut body = allocate(self, second, fallback, unassigned);
        body.push(Stmt::goto(*at));
        self.define(second, body);
    }

    /// A slot for something that the wait remembers.
    pub(super) fn remember(
        &mut self,
        open: &mut OpenWait<'m>,
        kind: SlotKind,
        words: Option<String>,
    ) -> SlotId {
        let number = open.slots_in_use.entry(kind).or_default();
        let slot = self.slot(self.cursor(open.opener), kind, *number);
        *number += 1;
        if let Some(words) = words {
            let repeats =
                open.contents.iter().filter(|(name, _)| name.words.starts_with(&words)).count();
            let words = if repeats == 0 { words } else { format!("{words} #{}", repeats + 1) };
            open.contents.push((Name::new(open.id, words), slot));
        }
        slot
    }

    /// Adds to `body` what the wait notes about `trigger` when it opens.
    fn register(
        &mut self,
        open: &mut OpenWait<'m>,
        trigger: &'m Trigger,
        body: &mut Block<'m>,
    ) -> Awaited<'m> {
        let (workflow, event) = (self.workflow, &self.program.events[trigger.event]);
        let words = |what: &str| {
            let attribute = match trigger.key.as_ref().map(|key| &key.operand) {
                Some(Operand::Place(place)) => {
                    format!(" by {}", workflow.attribute_path(place.attribute))
                }
                _ => String::new(),
            };
            Some(format!("{what} of {}{attribute}", event.name()))
        };
        let mut key = None;
        if let (Some(read), Some(ty)) = (&trigger.key, event.key) {
            let value = self.read(open.id, open.opener, read, ty);
            if let Some(list) = trigger.each {
                let slot = self.remember(open, SlotKind::Keys(ty), words("keys"));
                body.push(Stmt::Slot(slot, Update::Keys(list, value)));
                return Awaited::Each(slot);
            }
            key = Some(if matches!(read.operand, Operand::Literal(_) | Operand::TaskId) {
                value
            } else {
                let slot = self.remember(open, SlotKind::Key(ty), words("key"));
                body.push(Stmt::Slot(slot, Update::To(value)));
                Term { source: Source::Slot(slot), ty }
            });
        }
        let pending = (open.wait.needs_all && open.wait.triggers.len() > 1).then(|| {
            let slot = self.remember(open, SlotKind::Pending, words("pending"));
            body.push(Stmt::Slot(slot, Update::To(Term::flag(true))));
            slot
        });
        Awaited::Once(key, pending)
    }

    /// Whether opening the wait cannot fail.
    pub(super) fn opens_surely(&self, wait: &Wait) -> bool {
        let is_safe = |read: &Read| !self.data[self.id].can_fail(read);
        let deadline_is_safe = wait.deadline.as_ref().is_none_or(|deadline| {
            let (Due::At(due) | Due::After(crate::model::Duration { amount: due, .. })) =
                &deadline.due;
            is_safe(due)
                && deadline.reminders.iter().all(|reminder| is_safe(&reminder.lead.amount))
                && deadline.expired.is_none_or(|place| place.index.is_none())
        });
        deadline_is_safe
            && wait.triggers.iter().filter_map(|trigger| trigger.key.as_ref()).all(is_safe)
    }

    /// Whether a wait for all of `awaited` is complete.
    pub(super) fn nothing_left(awaited: &[Awaited<'m>]) -> Test<'m> {
        Test::all(awaited.iter().map(|awaited| match awaited {
            Awaited::Once(_, Some(pending)) => Test::IsTrue(Source::Slot(*pending)).negated(),
            Awaited::Once(_, None) => Test::Known(true),
            Awaited::Each(keys) => Test::NoKeys(*keys),
        }))
    }

    /// What follows when the wait is over.
    pub(super) fn finish(
        &mut self,
        open: &OpenWait<'m>,
        ending: Ending,
        going: Going,
    ) -> Block<'m> {
        match open.occurrence {
            Some((end, _)) => self.go(end, going),
            None => self.split(open.id, ending, going),
        }
    }

    /// Starts the occurrences of a parallel activity. Gives the first step of each, its last, and
    /// the check whether all have ended.
    fn parallel(&mut self, id: ActivityId, list: ObjectId) -> (Label, Option<(Label, Label)>) {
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
            Arm::new(ready, vec![Stmt::Call(first, How::Plain)]),
        );
        let running = self.state(start, Name::new(id, ""), Class::Waiting);
        self.content(Name::new(id, "occurrences"), slot, Live::Filled(running));
        self.define(
            start,
            vec![
                Stmt::Slot(slot, Update::Occurrences(list, ready)),
                Stmt::Set(self.cursor(start), running),
                Stmt::EachItem(slot, vec![Stmt::Call(first, How::Plain)]),
                Stmt::goto(check),
            ],
        );
        self.containers.insert(slot, running);
        self.machine.functions[check].expects = vec![running];
        (first, Some((end, check)))
    }

    fn sweep_occurrences(&mut self, id: ActivityId, mut end: Label, check: Label) {
        let cursor @ Cursor::Item(slot) = self.cursor(end) else { return };
        let closer = self.closer(cursor);
        self.close(&mut end, vec![closer]);
        self.define(end, vec![Stmt::Set(cursor, Fixed::Done.into()), Stmt::Return]);
        let empty = Stmt::Slot(slot, Update::Empty);
        let finish = vec![empty.clone(), Stmt::goto(self.splits[id])];
        self.define(check, vec![Stmt::If(Test::Finished(slot), finish), Stmt::Return]);
        self.on_close(
            self.cursor(check),
            vec![Stmt::EachItem(slot, vec![Stmt::Call(closer, How::Plain)]), empty],
        );

        for pass in Pass::ALL {
            let advance = self.function_beside(end, Name::new(id, pass.words()));
            self.item_sweeps.insert((slot, pass), advance);
            let each = Stmt::EachItem(slot, vec![Stmt::Call(advance, How::Plain)]);
            self.sweep(
                Entry::Advance(pass),
                Arm::new(self.containers[&slot], vec![each, Stmt::Call(check, How::Enter)]),
            );
        }
    }

    /// Makes `entry` run `body` for the open wait, or for each of its occurrences that is open.
    pub(super) fn while_open(&mut self, open: &OpenWait<'m>, entry: Entry, body: Block<'m>) {
        let arm = match self.cursor(open.opener) {
            _ if body.is_empty() => return,
            Cursor::Lane(_) => Arm::new(open.state, body),
            cursor @ Cursor::Item(slot) => {
                let each = Stmt::EachItem(slot, Test::In(cursor, open.state).then(body));
                Arm::new(self.containers[&slot], vec![each])
            }
        };
        self.sweep(entry, arm);
    }
}
