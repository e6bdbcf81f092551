//! Takes an event to every instance that awaits it, in one transaction.

use std::collections::BTreeMap;

use sqlx::Row;
use workflow_runtime::Time;

use crate::database::{Statement, Transaction, sql, to_json};
use crate::event::{Address, Envelope, Route};
use crate::step::{Offer, Step, hold, set_aside};
use crate::{Error, InstanceId, Misfit, Outcome, Record, Result, State, Store};

/// The delivery of one event, over as many attempts as it takes.
pub(crate) struct Delivery<'a> {
    store: &'a Store,
    /// The instances whose step wrecked an earlier attempt, or may have. The event is held for them
    /// instead, so that the worker steps each on its own.
    troubled: BTreeMap<InstanceId, Option<Error>>,
    /// The instances that have taken a step in this attempt.
    stepped: Vec<InstanceId>,
}

/// How an attempt has ended.
pub(crate) enum Attempt {
    /// The transaction is to be committed. The error is that of an event that fits no instance.
    Done(Result<Outcome>),
    /// The transaction is to be rolled back, and the delivery attempted again.
    Again,
}

impl<'a> Delivery<'a> {
    pub fn new(store: &'a Store) -> Self {
        Self { store, troubled: BTreeMap::new(), stepped: Vec::new() }
    }

    pub async fn attempt(
        &mut self,
        transaction: &mut Transaction,
        event: &Envelope,
    ) -> Result<Attempt> {
        self.stepped.clear();
        if !self.claim_id(transaction, event).await? {
            return Ok(Attempt::Done(Ok(Outcome::Duplicate)));
        }
        // Locking in the order of the ids keeps two deliveries from waiting for each other.
        let query = Record::select_from(awaiting(event).then(sql!("ORDER BY id")));
        let rows = transaction.all(query.then(transaction.dialect.for_update())).await?;
        let mut records = rows.iter().map(Record::read).collect::<Result<Vec<_>>>()?;
        records.dedup_by_key(|record| record.id);

        let (mut delivered, mut is_held, mut refusal) = (Vec::new(), false, None);
        let shared = (records.len() > 1).then(|| event.routed(Route::Shared));
        for record in &records {
            match self.offer(transaction, record, shared.as_ref().unwrap_or(event)).await {
                Ok((Offer::Taken, record)) => delivered.push(record),
                Ok((Offer::Held, _)) => is_held = true,
                Ok((Offer::Refused(reason), _)) => refusal = Some(reason),
                Ok((Offer::NotAwaited, _)) => {}
                Err(error) if !error.is_transient() && !self.troubled.contains_key(&record.id) => {
                    self.troubled.insert(record.id, Some(error));
                    return Ok(Attempt::Again);
                }
                Err(error) => return Err(error),
            }
        }

        let outcome = if !delivered.is_empty() {
            Ok(Outcome::Delivered(delivered))
        } else if is_held {
            Ok(Outcome::Kept)
        } else if let (None, Some(expiry)) = (&refusal, event.expiry(self.store.now())) {
            return keep(transaction, event, expiry, &records).await;
        } else {
            release_id(transaction, event).await?;
            refusal.map_or(Ok(Outcome::Unmatched), |reason| Err(event.refusal(reason)))
        };
        Ok(Attempt::Done(outcome))
    }

    /// Tells whether the attempt stands. A host may have broken a constraint that is only checked
    /// now, and the database does not say which.
    pub async fn commit(&mut self, transaction: Transaction) -> Result<bool> {
        match self.store.commit(transaction).await {
            Err(error) if error.is_refusal() && !self.stepped.is_empty() => {
                let mut blame = (self.stepped.len() == 1).then_some(error);
                self.troubled.extend(self.stepped.iter().map(|&id| (id, blame.take())));
                Ok(false)
            }
            result => result.map(|()| true),
        }
    }

    /// Tells whether the event is no repeat. A repeat that races the first waits for it here.
    async fn claim_id(&self, transaction: &mut Transaction, event: &Envelope) -> Result<bool> {
        let id = event.id.as_deref().filter(|_| event.route != Route::PassedOn);
        let Some(id) = id else { return Ok(true) };
        let insert = sql!(
            "INSERT INTO workflow_event_ids (event, event_id, raised_at) VALUES (?, ?, ?)
            ON CONFLICT DO NOTHING",
            event.address.event.as_str(),
            id,
            self.store.now(),
        );
        Ok(transaction.execute(insert).await? == 1)
    }

    async fn offer(
        &mut self,
        transaction: &mut Transaction,
        record: &Record,
        event: &Envelope,
    ) -> Result<(Offer, Record)> {
        let trouble = match self.troubled.get(&record.id) {
            Some(error) => error.as_ref().map(Error::to_string),
            // It has ended while this transaction waited for it.
            None if record.state.has_ended() => return Ok((Offer::NotAwaited, record.clone())),
            None => match Step::load(self.store, transaction, record) {
                Ok(mut step) => {
                    self.stepped.push(record.id);
                    return Ok((step.offer(event).await?, step.finish().await?));
                }
                Err(Misfit::NotRegistered) => None,
                Err(reason) => Some(record.misfit(reason).to_string()),
            },
        };

        // Being due brings the instance to the worker of a program that can run it.
        hold(transaction, record.id, event).await?;
        let due_at = (record.state != State::Suspended).then(|| self.store.now());
        let mark = sql!(
            "UPDATE workflow_instances SET has_held = 1, due_at = ? WHERE id = ?",
            due_at,
            record.id
        );
        transaction.execute(mark).await?;
        if let Some(trouble) = trouble {
            set_aside(self.store, transaction, record, trouble).await?;
        }
        Ok((Offer::Held, record.clone()))
    }
}

/// The instances that have a wait for the event, once for each such wait. With `IN`, SQLite would
/// build temporary tables.
fn awaiting(event: &Envelope) -> Statement {
    let Address { event, key } = &event.address;
    sql!(
        "workflow_instances JOIN (
            SELECT instance_id FROM workflow_waits WHERE event = ? AND event_key = ''
            UNION ALL SELECT instance_id FROM workflow_waits WHERE event = ? AND event_key = ?
        ) AS waits ON id = instance_id",
        event.as_str(),
        event.as_str(),
        key.as_str(),
    )
}

/// Keeps the event, unless an instance besides those `offered` has opened a wait for it meanwhile.
async fn keep(
    transaction: &mut Transaction,
    event: &Envelope,
    expiry: Time,
    offered: &[Record],
) -> Result<Attempt> {
    let Address { event: name, key } = &event.address;
    transaction.lock(transaction.dialect.lock_waits(name, key)).await?;
    let query = sql!("SELECT id FROM").then(awaiting(event));
    for row in transaction.all(query).await? {
        let id = InstanceId(row.try_get(0)?);
        if offered.binary_search_by_key(&id, |record| record.id).is_err() {
            return Ok(Attempt::Again);
        }
    }
    let insert = sql!(
        "INSERT INTO workflow_kept (event, event_key, envelope, expires_at) VALUES (?, ?, ?, ?)",
        name.as_str(),
        key.as_str(),
        to_json(event)?,
        expiry,
    );
    transaction.execute(insert).await?;
    Ok(Attempt::Done(Ok(Outcome::Kept)))
}

/// An event that came to nothing may be sent again.
async fn release_id(transaction: &mut Transaction, event: &Envelope) -> Result<()> {
    let Some(id) = event.id.as_deref() else { return Ok(()) };
    let name = event.address.event.as_str();
    let delete = sql!("DELETE FROM workflow_event_ids WHERE event = ? AND event_id = ?", name, id);
    transaction.execute(delete).await.map(drop)
}
