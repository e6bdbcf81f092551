//! The steps of a waiting activity up to its wait.

use workflow_core::lean::{LeanIterator, LeanVec};
use workflow_core::map::Map;
use workflow_core::model::{ActivityId, Operand, Read, Trigger, Value, Wait};

use super::Lowering;
use super::code::{Arm, Block, Source, Stmt, Term, Test, Update};
use super::condition::{Ending, Expiry};
use super::machine::{Class, Cursor, Entry, Label, Live, Name, SlotId, SlotKind, StateId};
use super::parallel::Occurrence;
use super::split::Going;

/// A wait while it is being lowered.
pub struct OpenWait<'m> {
    pub id: ActivityId,
    pub wait: &'m Wait,
    /// The step that opens it.
    pub opener: Label,
    pub state: StateId,
    pub occurrence: Option<Occurrence>,
    pub expiry: Option<Expiry>,
    /// The states in which its slots are live.
    pub live: Vec<StateId>,
    contents: Vec<(Name, SlotId)>,
    slots_in_use: Map<SlotKind, usize>,
    name_uses: Map<String, usize>,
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
        let occurrence = wait.each.map(|list| self.parallel(id, list));
        let mut at = occurrence.map_or(self.starts[id], |steps| steps.first);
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
            slots_in_use: Map::new(),
            name_uses: Map::new(),
        };
        let mut body = Vec::new();
        let awaited =
            wait.triggers.iter().map(|t| self.register(&mut open, t, &mut body)).collect_vec();
        body.push_all(self.deadline(&mut open));
        if may_be_empty(wait) {
            let finish = self.finish(&open, Ending::Waited(None, open.expiry), Going::Tail);
            body.push_all(Self::nothing_left(&awaited).then(finish));
        }
        if !super::code::ends(&body) {
            body.push_all([Stmt::Set(self.cursor(at), state), Stmt::Return]);
        }
        self.define(at, body);
        self.events(&open, &awaited);
        for (name, slot) in open.contents {
            self.content(name, slot, Live::In(open.live.clone()));
        }
        if let Some(steps) = occurrence {
            self.sweep_occurrences(id, steps);
        }
    }

    /// A slot for something that the wait remembers.
    pub(super) fn remember(
        &mut self,
        open: &mut OpenWait<'m>,
        kind: SlotKind,
        words: Option<String>,
    ) -> SlotId {
        let number = open.slots_in_use.or_default(kind);
        let slot = self.slot(self.cursor(open.opener), kind, *number);
        *number += 1;
        if let Some(words) = words {
            let uses = open.name_uses.or_default(words.clone());
            *uses += 1;
            let words = if *uses == 1 { words } else { format!("{words} #{uses}") };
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
        // The words tell the entries of a wait apart, so that their order does not matter.
        let words = |what: &str| {
            let key = match trigger.key.as_ref().map(|key| &key.operand) {
                Some(Operand::Place(place)) => {
                    format!(" by {}", workflow.attribute_path(place.attribute))
                }
                Some(Operand::Literal(Value::Integer(key))) => format!(" for {key}"),
                Some(Operand::Literal(Value::String(key))) => format!(" for '{key}'"),
                Some(Operand::TaskId) => " for its task".to_owned(),
                Some(Operand::LoopCount(_)) => " for its pass".to_owned(),
                Some(Operand::Occurrence) => " for its occurrence".to_owned(),
                _ => String::new(),
            };
            Some(format!("{what} of {}{key}", event.name()))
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
            is_safe(deadline.due.amount())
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
            Some(steps) => self.go(steps.end, going),
            None => self.split(open.id, ending, going),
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
