//! One step of one instance: load it, move it, and write down where it came to rest.

mod call;
mod call_keys;
mod course;
mod early_events;
mod indexed;
mod set_aside;

use std::collections::BTreeSet;
use std::fmt::Display;
use std::mem;

use serde::{Deserialize, Serialize};
use tokio::time::Instant;
use workflow_runtime::{Status, Time};

pub(crate) use self::call_keys::CallKeys;
pub(crate) use self::course::Course;
pub(crate) use self::early_events::{Offer, hold, let_go_of_held_events};
use self::indexed::Indexed;
pub(crate) use self::set_aside::{PAUSE_AFTER_TROUBLE, set_aside};
use crate::database::{Transaction, to_json};
use crate::event::Address;
use crate::history::Notes;
use crate::machine::{Call, Machine, Registry};
use crate::{EntryKind, Error, Misfit, Record, Result, State, Store};

/// What the store remembers of an instance besides its snapshot.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Ledger {
    /// Its rows in `workflow_waits`. A parked branch awaits nothing, so while there is one, earlier
    /// waits stay here too, and their events are held instead of going unmatched.
    waits: BTreeSet<Address>,
    course: Course,
}

impl Ledger {
    pub fn new(keys: CallKeys) -> Self {
        Self { course: Course::new(keys), ..Self::default() }
    }

    /// Whether the index has the waits of the machine, which an edit to the definition can change.
    pub fn knows_waits_of(&self, machine: &dyn Machine) -> bool {
        match machine.status() {
            Status::Parked => machine.awaited().is_subset(&self.waits),
            _ => machine.awaited() == self.waits,
        }
    }
}

/// An instance that its transaction has locked and loaded.
pub(crate) struct Step<'a> {
    store: &'a Store,
    transaction: &'a mut Transaction,
    record: Record,
    machine: Box<dyn Machine>,
    ledger: Ledger,
    notes: Notes,
    began: Instant,
    /// Whether a failure has come after the timeout, so that what remains is left to the next step.
    is_overrun: bool,
    indexed: Indexed,
    /// Waits that no kept event can be for, since it would have been delivered instead.
    already_open: BTreeSet<Address>,
    /// Keeps the worker away for a while.
    not_before: Time,
    /// Why the machine did not take the latest event.
    refusal: Option<String>,
}

impl<'a> Step<'a> {
    pub fn load(
        store: &'a Store,
        transaction: &'a mut Transaction,
        record: &Record,
    ) -> Result<Self, Misfit> {
        let (machine, ledger) = Self::parts(store.registry(), record)?;
        let indexed = Indexed::new(record, ledger.waits.clone());
        let already_open = match record.state {
            State::Waiting => ledger.waits.clone(),
            _ => BTreeSet::new(),
        };
        let (record, notes, not_before) = (record.clone(), Notes::default(), Time::default());
        Ok(Self {
            store,
            transaction,
            record,
            machine,
            ledger,
            notes,
            began: Instant::now(),
            is_overrun: false,
            indexed,
            already_open,
            not_before,
            refusal: None,
        })
    }

    /// What a record holds as text.
    pub fn parts(
        registry: &Registry,
        record: &Record,
    ) -> Result<(Box<dyn Machine>, Ledger), Misfit> {
        let machine = registry.load(&record.workflow, record.version, &record.snapshot)?;
        Ok((machine, serde_json::from_str(&record.ledger)?))
    }

    pub fn note(&mut self, kind: EntryKind, text: impl Display) {
        self.notes.add(kind, text);
    }

    /// Suspends it, or lets it take the state of its machine again.
    pub fn set_suspended(&mut self, is_suspended: bool) {
        self.record.state =
            if is_suspended { State::Suspended } else { self.machine.status().into() };
    }

    /// Does whatever has fallen due. Held events come first, as they were raised before.
    pub async fn catch_up(&mut self) -> Result<()> {
        let now = self.store.now();
        self.take_held_events().await?;
        let due = self.ledger.course.due_at(now);
        if !due.is_empty() && !self.is_overrun {
            self.note(EntryKind::Lifecycle, "retrying");
            self.take_up(due).await?;
            self.take_held_events().await?;
        }
        if !self.is_overrun {
            self.advance(Call::Run).await?;
        }
        if self.notes.is_empty() && self.machine.next_deadline().is_some_and(|time| time <= now) {
            // The host's clock is behind the store's, and the worker must not spin until it agrees.
            self.not_before = now + self.store.settings().poll_interval;
        }
        Ok(())
    }

    /// Retries every parked branch now, and starts the backoff afresh.
    pub async fn retry(&mut self) -> Result<()> {
        let all = self.ledger.course.start_over();
        self.take_up(all).await?;
        self.catch_up().await
    }

    /// Delivers the events that came early for the waits now open, and saves the instance.
    pub async fn finish(mut self) -> Result<Record> {
        loop {
            self.take_held_events().await?;
            let opened = self.opened_waits();
            if !(self.save(&opened).await? && self.take_kept_event(opened).await?) {
                return Ok(self.record);
            }
        }
    }

    fn is_suspended(&self) -> bool {
        self.record.state == State::Suspended
    }

    fn track_waits(&mut self) {
        if self.machine.status() == Status::Parked {
            self.ledger.waits.extend(self.machine.awaited());
        } else {
            self.ledger.waits = self.machine.awaited();
        }
    }

    /// Tells whether an event may be kept for one of the waits that are `opened`.
    async fn save(&mut self, opened: &[Address]) -> Result<bool> {
        let now = self.store.now();
        self.track_waits();
        self.ledger.course.tidy();
        self.update_record(now)?;

        let mut writes = self.indexed.move_waits(self.record.id, &self.ledger.waits);
        if !self.notes.is_empty() {
            self.record.steps += 1;
            let notes = mem::take(&mut self.notes);
            writes.push(notes.insert(self.record.id, self.record.steps, 0, now)?);
        }
        writes.push(self.indexed.update(&self.record));
        let next_poll = now + self.store.settings().poll_interval;
        self.transaction.leaves_work |= self.record.due_at.is_some_and(|time| time < next_poll);
        self.write_and_look(writes, opened).await
    }

    fn update_record(&mut self, now: Time) -> Result<()> {
        let state = self.machine.status().into();
        if !self.is_suspended()
            && mem::replace(&mut self.record.state, state) != state
            && state.has_ended()
        {
            self.note(EntryKind::Lifecycle, state);
        }
        let timers = [self.machine.next_deadline(), self.ledger.course.retry_at()];
        self.record.due_at = match self.record.state {
            State::Suspended => None,
            State::New => Some(now),
            _ if self.is_overrun => Some(now),
            _ => timers.into_iter().flatten().min().map(|time| time.max(self.not_before)),
        };
        self.record.snapshot = self.machine.snapshot().map_err(|error| self.rolled_back(error))?;
        self.record.ledger = to_json(&self.ledger)?;
        self.record.error = self.ledger.course.error();
        self.record.updated_at = now;
        Ok(())
    }

    fn rolled_back(&self, reason: impl ToString) -> Error {
        Error::RolledBack { instance: self.record.id, reason: reason.to_string() }
    }
}
