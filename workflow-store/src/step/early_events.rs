//! Hands an instance its events, also those that had to wait for it.
//!
//! A *kept* event came before any wait for it, and goes to the first instance that opens one. A
//! *held* event found its instance, which could not take it then.

use std::collections::VecDeque;

use sqlx::Row;
use workflow_runtime::Status;

use super::Step;
use crate::database::{Statement, Transaction, json_in, sql, to_json};
use crate::event::{Address, Envelope, Route};
use crate::history::Notes;
use crate::machine::Call;
use crate::raise::post;
use crate::{EntryKind, InstanceId, Record, Result};

/// Keeps a query well below SQLite's limit on the depth of an expression.
const WAITS_PER_QUERY: usize = 100;

/// What an instance did with an event.
pub(crate) enum Offer {
    Taken,
    Held,
    NotAwaited,
    /// The event lacks something that the instance's definition needs, or cannot be stored.
    Refused(String),
}

/// The caller sets the instance's `has_held`.
pub(crate) async fn hold(
    transaction: &mut Transaction,
    instance: InstanceId,
    event: &Envelope,
) -> Result<()> {
    let insert = sql!(
        "INSERT INTO workflow_held (instance_id, envelope) VALUES (?, ?)",
        instance,
        to_json(event)?
    );
    transaction.execute(insert).await.map(drop)
}

/// Lets go of all that is held for an instance which ends without a step.
pub(crate) async fn let_go_of_held_events(
    transaction: &mut Transaction,
    record: &Record,
    notes: &mut Notes,
) -> Result<()> {
    for row in transaction.all(held_for(record.id)).await? {
        match json_in(&row, "envelope") {
            Ok(event) => let_go(transaction, record, &event, notes).await?,
            Err(error) => notes.add(EntryKind::Error, format_args!("dropped an event: {error}")),
        }
    }
    let delete = sql!("DELETE FROM workflow_held WHERE instance_id = ?", record.id);
    transaction.execute(delete).await.map(drop)
}

fn held_for(instance: InstanceId) -> Statement {
    sql!("SELECT id, envelope FROM workflow_held WHERE instance_id = ? ORDER BY id", instance)
}

/// Passes a held event on if it was to be kept and no other instance has had it. Even if that time
/// is over, another instance may have waited for it all along.
async fn let_go(
    transaction: &mut Transaction,
    holder: &Record,
    event: &Envelope,
    notes: &mut Notes,
) -> Result<()> {
    if event.route == Route::Shared || !event.is_to_be_kept() {
        notes.add(EntryKind::Event, format_args!("dropped {event}: it is no longer awaited"));
        return Ok(());
    }
    notes.add(EntryKind::Event, format_args!("passing {event} on: it is no longer awaited"));
    post(transaction, holder.id, holder.steps + 1, &event.routed(Route::PassedOn)).await
}

impl Step<'_> {
    /// Offers an event that has just been raised.
    pub async fn offer(&mut self, event: &Envelope) -> Result<Offer> {
        self.take_held_events().await?;
        if !self.ledger.waits.iter().any(|wait| wait.accepts(&event.address)) {
            return Ok(Offer::NotAwaited);
        }
        if let Some(reason) = self.refuse(event) {
            return Ok(Offer::Refused(reason));
        }
        if self.awaits(event) {
            self.take(event).await?;
            return Ok(self.refusal.take().map_or(Offer::Taken, Offer::Refused));
        }
        hold(self.transaction, self.record.id, event).await?;
        self.record.has_held = true;
        self.note(EntryKind::Event, format_args!("holding {event}"));
        Ok(Offer::Held)
    }

    fn awaits(&self, event: &Envelope) -> bool {
        !self.is_suspended()
            && !self.is_overrun
            && self.machine.awaited().iter().any(|wait| wait.accepts(&event.address))
    }

    fn refuse(&mut self, event: &Envelope) -> Option<String> {
        let reason = self.machine.check(event).err()?.to_string();
        self.note(EntryKind::Error, format_args!("refused {event}: {reason}"));
        Some(reason)
    }

    async fn take(&mut self, event: &Envelope) -> Result<()> {
        self.note(EntryKind::Event, format_args!("received {event}"));
        self.refusal = None;
        self.advance(Call::Raise(event)).await
    }

    /// Takes the held events that are awaited, oldest first, and lets go of the others.
    pub(super) async fn take_held_events(&mut self) -> Result<()> {
        if !self.record.has_held || self.is_suspended() {
            return Ok(());
        }
        let mut held = VecDeque::<(i64, Envelope)>::new();
        for row in self.transaction.all(held_for(self.record.id)).await? {
            held.push_back((row.try_get("id")?, json_in(&row, "envelope")?));
        }

        let mut done = Vec::new();
        while let Some((id, event)) = held
            .iter()
            .position(|(_, event)| self.awaits(event))
            .and_then(|index| held.remove(index))
        {
            if self.refuse(&event).is_none() {
                self.take(&event).await?;
            }
            done.push(id);
        }

        let (status, now) = (self.machine.status(), self.store.now());
        self.record.has_held = false;
        for (id, event) in held {
            let is_only_ours = event.route == Route::Shared && event.expiry(now).is_some();
            if status == Status::Parked || (status == Status::Running && is_only_ours) {
                self.record.has_held = true;
            } else {
                let_go(self.transaction, &self.record, &event, &mut self.notes).await?;
                done.push(id);
            }
        }
        let deletes = done.into_iter().map(|id| sql!("DELETE FROM workflow_held WHERE id = ?", id));
        self.transaction.execute_all(deletes.collect()).await.map(drop)
    }

    /// The waits that a kept event might be for.
    pub(super) fn opened_waits(&self) -> Vec<Address> {
        match self.is_suspended() || self.is_overrun {
            true => Vec::new(),
            false => self.machine.awaited().difference(&self.already_open).cloned().collect(),
        }
    }

    /// Makes the writes, and tells whether an event may be kept for one of these waits.
    ///
    /// This settles the race with a transaction that is about to keep one. That takes the wait's
    /// lock for itself, so either it sees the wait or this sees the event.
    pub(super) async fn write_and_look(
        &mut self,
        mut writes: Vec<Statement>,
        opened: &[Address],
    ) -> Result<bool> {
        let dialect = self.transaction.dialect;
        let mut queries = opened.chunks(WAITS_PER_QUERY).map(|waits| {
            let row = |wait: &Address| sql!("(?, ?)", wait.event.as_str(), wait.key.as_str());
            sql!("SELECT 1 FROM (VALUES")
                .then(Statement::join(waits.iter().map(row), ","))
                .then(sql!(") AS opened WHERE"))
                .then(dialect.is_kept())
        });
        writes.extend(queries.next());
        let mut found = self.transaction.execute_all(writes).await?;
        for query in queries {
            found.extend(self.transaction.all(query).await?);
        }
        Ok(!found.is_empty())
    }

    /// Takes the oldest kept event that one of these waits is for, and tells whether there was one.
    pub(super) async fn take_kept_event(&mut self, opened: Vec<Address>) -> Result<bool> {
        let mut after = 0;
        while let Some((id, event)) = self.next_kept_event(&opened, after).await? {
            after = id;
            // One that does not fit this definition stays for another. One that another instance
            // has just taken is no longer there to delete.
            let delete = sql!("DELETE FROM workflow_kept WHERE id = ?", id);
            if self.refuse(&event).is_none() && self.transaction.execute(delete).await? == 1 {
                self.take(&event).await?;
                return Ok(true);
            }
        }
        if !self.notes.is_empty() {
            self.save(&[]).await?;
        }
        Ok(false)
    }

    async fn next_kept_event(
        &mut self,
        waits: &[Address],
        after: i64,
    ) -> Result<Option<(i64, Envelope)>> {
        let mut candidates = Vec::new();
        for waits in waits.chunks(WAITS_PER_QUERY) {
            let awaited = Statement::any_of(waits.iter().map(|wait| match wait.key.as_str() {
                "" => sql!("event = ?", wait.event.as_str()),
                key => sql!("(event = ? AND event_key = ?)", wait.event.as_str(), key),
            }));
            // `+ 0` keeps the planners on the index by event.
            let query =
                sql!("SELECT id, envelope FROM workflow_kept WHERE").then(awaited).then(sql!(
                    "AND id + 0 > ? AND expires_at + 0 > ? ORDER BY id + 0 LIMIT 1",
                    after,
                    self.store.now(),
                ));
            if let Some(row) = self.transaction.first(query).await? {
                candidates.push((row.try_get("id")?, json_in(&row, "envelope")?));
            }
        }
        Ok(candidates.into_iter().min_by_key(|(id, _)| *id))
    }
}
