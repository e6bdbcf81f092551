//! What an operator does to instances.

use sqlx::Row;
use workflow_runtime::Time;

use crate::database::{Transaction, despite_conflicts, sql};
use crate::machine::Call;
use crate::step::Step;
use crate::{Durable, EntryKind, InstanceId, Misfit, Record, Result, State, Store};

#[derive(Clone, Copy)]
enum Command {
    Retry,
    Suspend,
    Resume,
    Abort,
}

impl Store {
    /// Takes up a parked instance at the steps that failed. The record tells whether that helped.
    pub async fn retry(&self, id: InstanceId) -> Result<Record> {
        despite_conflicts(|| self.command(id, Command::Retry)).await
    }

    /// Stops a live instance: its timers do not fire, and the events that it awaits are held.
    pub async fn suspend(&self, id: InstanceId) -> Result<Record> {
        despite_conflicts(|| self.command(id, Command::Suspend)).await
    }

    /// Lets a suspended instance go on: it takes its held events, and then fires what is due.
    pub async fn resume(&self, id: InstanceId) -> Result<Record> {
        despite_conflicts(|| self.command(id, Command::Resume)).await
    }

    /// Ends a live instance and closes its tasks. If closing one fails, it is parked there.
    pub async fn abort(&self, id: InstanceId) -> Result<Record> {
        despite_conflicts(|| self.command(id, Command::Abort)).await
    }

    /// Changes the data of a live instance through its setters, such as before a retry.
    ///
    /// `W` is the version that the instance runs on.
    pub async fn edit<W: Durable>(
        &self,
        id: InstanceId,
        edit: impl FnOnce(&mut W),
    ) -> Result<Record> {
        let mut transaction = self.database().begin().await?;
        let mut record = Record::lock(&mut transaction, id).await?;
        record.require(|state| !state.has_ended())?;
        let (workflow, version) = (W::definition().name(), W::definition().version());
        if (workflow, version) != (&record.workflow, record.version) {
            let reason = format!("it does not run on version {version} of {workflow:?}");
            return Err(record.misfit(Misfit::Snapshot(reason)));
        }
        let mut instance = record.load()?;
        edit(&mut instance);
        record.snapshot = serde_json::to_string(&instance).map_err(|e| record.misfit(e.into()))?;
        self.rewrite(transaction, &record, "edited").await
    }

    /// Deletes the instances that ended before this time, with their history and their idempotency
    /// keys, and forgets the ids of events from before it. Returns the number of instances.
    pub async fn prune(&self, before: Time) -> Result<u64> {
        let prunable = || {
            sql!(
                "SELECT id FROM workflow_instances WHERE state IN (?, ?) AND updated_at < ?
                AND id NOT IN (SELECT instance_id FROM workflow_outbox) ORDER BY id LIMIT 500",
                State::Complete.name(),
                State::Aborted.name(),
                before,
            )
        };
        let mut pruned = 0;
        // Short transactions let steps in between.
        loop {
            let mut transaction = self.database().begin().await?;
            let delete = sql!("DELETE FROM workflow_instances WHERE id IN (").then(prunable());
            let mut writes = Vec::new();
            for row in transaction.all(delete.then(sql!(") RETURNING id"))).await? {
                let id: i64 = row.try_get(0)?;
                writes.push(sql!("DELETE FROM workflow_history WHERE instance_id = ?", id));
                pruned += 1;
            }
            let is_last = writes.is_empty();
            if is_last {
                writes.push(sql!("DELETE FROM workflow_event_ids WHERE raised_at < ?", before));
            }
            transaction.execute_all(writes).await?;
            transaction.commit().await?;
            if is_last {
                return Ok(pruned);
            }
        }
    }

    async fn command(&self, id: InstanceId, command: Command) -> Result<Record> {
        let mut transaction = self.database().begin().await?;
        let record = Record::lock(&mut transaction, id).await?;
        record.require(|state| match command {
            Command::Retry => state == State::Parked,
            Command::Suspend => state != State::Suspended && !state.has_ended(),
            Command::Resume => state == State::Suspended,
            Command::Abort => !state.has_ended(),
        })?;
        let note = match command {
            Command::Retry => "retrying on request",
            Command::Suspend => "suspended",
            Command::Resume => "resumed",
            Command::Abort => "aborting",
        };

        let mut step = Step::load(self, &mut transaction, &record).map_err(|e| record.misfit(e))?;
        step.note(EntryKind::Lifecycle, note);
        step.set_suspended(matches!(command, Command::Suspend));
        match command {
            Command::Retry => step.retry().await?,
            Command::Suspend => {}
            Command::Resume => step.catch_up().await?,
            Command::Abort => step.advance(Call::Abort).await?,
        }
        let record = step.finish().await?;
        self.commit(transaction).await?;
        Ok(record)
    }

    /// Commits a locked record whose snapshot or version was changed, if it loads.
    pub(crate) async fn rewrite(
        &self,
        mut transaction: Transaction,
        record: &Record,
        note: &str,
    ) -> Result<Record> {
        let mut step = Step::load(self, &mut transaction, record).map_err(|e| record.misfit(e))?;
        step.note(EntryKind::Lifecycle, note);
        let record = step.finish().await?;
        self.commit(transaction).await?;
        Ok(record)
    }
}
