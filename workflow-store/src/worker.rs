//! Does what nobody calls for: timers, retries, children, and the events that hosts raise.

use std::time::Duration;

use futures_util::future::join_all;
use sqlx::Row;
use sqlx::any::AnyRow;
use workflow_runtime::Time;

use crate::database::{Statement, Transaction, despite_conflicts, json_in, sql, time_in};
use crate::deliver::{Attempt, Delivery};
use crate::event::Envelope;
use crate::history::Notes;
use crate::step::{PAUSE_AFTER_TROUBLE, Step, set_aside};
use crate::{EntryKind, Error, InstanceId, Record, Result, Store};

/// Keeps the worker from spinning on something that is due but locked by another process.
const SHORTEST_NAP: Duration = Duration::from_millis(10);

impl Store {
    /// Does each piece of work as it falls due, until the store is [closed](Self::close). Spawn it
    /// in any number of processes.
    ///
    /// It outlasts a database that is out of reach, and reports that through `tracing`.
    pub fn worker(&self) -> impl Future<Output = ()> + Send + use<> {
        let store = self.clone();
        async move {
            join_all((0..store.database().dialect.lanes()).map(|_| store.work_until_closed()))
                .await;
        }
    }

    /// Does the [worker](Self::worker)'s work until nothing is due, for tests and scheduled jobs.
    /// Returns the number of instances visited and events delivered.
    pub async fn run_due(&self) -> Result<u64> {
        let mut total = 0;
        loop {
            // Taking turns keeps either kind of work from starving the other.
            let done = u64::from(despite_conflicts(|| self.send_raised_event()).await?)
                + u64::from(despite_conflicts(|| self.advance_due_instance()).await?);
            if done == 0 {
                self.drop_expired_events().await?;
                return Ok(total);
            }
            total += done;
        }
    }

    async fn work_until_closed(&self) {
        while !self.pool().is_closed() {
            let nap = self.work_and_plan().await.unwrap_or_else(|error| {
                if !self.pool().is_closed() {
                    tracing::error!("the workflow worker will try again: {error}");
                }
                Duration::MAX
            });
            tokio::select! {
                () = tokio::time::sleep(nap.min(self.settings().poll_interval).max(SHORTEST_NAP)) => {}
                () = self.alarm().notified() => {}
                () = self.pool().close_event() => {}
            }
        }
    }

    /// Returns how long it is until the next instance falls due.
    async fn work_and_plan(&self) -> Result<Duration> {
        self.run_due().await?;
        let next = self.database().read(self.first_due(Time::from_millis(u64::MAX))).await?.pop();
        let due_at = next.map(|row| time_in(&row, "due_at")).transpose()?.flatten();
        Ok(due_at.map_or(Duration::MAX, |time| time.since(self.now())))
    }

    /// The query for the instance that this program can run and that is due first, by this time.
    fn first_due(&self, by: Time) -> Statement {
        let versions = self.registry().versions();
        let registered =
            versions.map(|(name, version)| sql!("(workflow = ? AND version = ?)", name, version));
        Record::select(sql!("due_at <= ? AND", by))
            .then(Statement::any_of(registered))
            .then(sql!("ORDER BY due_at LIMIT 1"))
    }

    async fn advance_due_instance(&self) -> Result<bool> {
        let mut transaction = self.database().begin().await?;
        let query = self.first_due(self.now()).then(transaction.dialect.for_update_if_free());
        let Some(row) = transaction.first(query).await? else { return Ok(false) };
        let record = Record::read(&row)?;
        match self.advance(transaction, &record).await {
            Err(trouble) if !trouble.is_transient() => {
                let mut transaction = self.database().begin().await?;
                let current = Record::lock(&mut transaction, record.id).await?;
                if current.steps == record.steps {
                    set_aside(self, &mut transaction, &current, trouble).await?;
                }
                transaction.commit().await?;
            }
            result => result?,
        }
        Ok(true)
    }

    async fn advance(&self, mut transaction: Transaction, record: &Record) -> Result<()> {
        let mut step = Step::load(self, &mut transaction, record).map_err(|e| record.misfit(e))?;
        step.catch_up().await?;
        step.finish().await?;
        self.commit(transaction).await
    }

    async fn send_raised_event(&self) -> Result<bool> {
        let mut delivery = Delivery::new(self);
        loop {
            let mut transaction = self.database().begin().await?;
            let query = sql!(
                "SELECT id, instance_id, step, envelope FROM workflow_outbox AS raised
                WHERE due_at <= ? AND id = (
                    SELECT MIN(id) FROM workflow_outbox WHERE instance_id = raised.instance_id
                )
                ORDER BY id LIMIT 1",
                self.now(),
            );
            let query = query.then(transaction.dialect.for_update_if_free());
            let Some(row) = transaction.first(query).await? else { return Ok(false) };
            match self.send(&mut delivery, transaction, &row).await {
                Ok(false) => {}
                Err(trouble) if !trouble.is_transient() => {
                    self.postpone_event(row.try_get("id")?, &trouble).await?;
                    return Ok(true);
                }
                result => return result,
            }
        }
    }

    /// Tells whether the event is dealt with; if not, the delivery needs another attempt.
    async fn send(
        &self,
        delivery: &mut Delivery<'_>,
        mut transaction: Transaction,
        row: &AnyRow,
    ) -> Result<bool> {
        let event: Envelope = json_in(row, "envelope")?;
        let note = match delivery.attempt(&mut transaction, &event).await? {
            Attempt::Done(Ok(outcome)) => {
                Notes::one(EntryKind::Event, format!("raised {event}: {outcome}"))
            }
            Attempt::Done(Err(refusal)) => Notes::one(EntryKind::Error, refusal),
            Attempt::Again => return Ok(false),
        };
        let (id, sender) = (row.try_get("id")?, InstanceId(row.try_get("instance_id")?));
        let writes = vec![
            note.insert(sender, row.try_get("step")?, id, self.now())?,
            sql!("DELETE FROM workflow_outbox WHERE id = ?", id),
        ];
        transaction.execute_all(writes).await?;
        delivery.commit(transaction).await
    }

    async fn postpone_event(&self, id: i64, trouble: &Error) -> Result<()> {
        tracing::error!("row {id} of workflow_outbox will be delivered later: {trouble}");
        let mut transaction = self.database().begin().await?;
        let later = self.now() + PAUSE_AFTER_TROUBLE;
        transaction
            .execute(sql!("UPDATE workflow_outbox SET due_at = ? WHERE id = ?", later, id))
            .await?;
        transaction.commit().await
    }

    async fn drop_expired_events(&self) -> Result<()> {
        let mut transaction = self.database().begin().await?;
        let delete = sql!("DELETE FROM workflow_kept WHERE id IN (")
            .then(sql!("SELECT id FROM workflow_kept WHERE expires_at <= ?", self.now()))
            .then(transaction.dialect.for_update_if_free())
            .then(sql!(") RETURNING event, event_key"));
        for row in transaction.all(delete).await? {
            let (event, key): (String, String) = (row.try_get(0)?, row.try_get(1)?);
            tracing::warn!(event, key, "a kept event has expired before anything awaited it");
        }
        transaction.commit().await
    }
}
