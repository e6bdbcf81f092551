//! What an operator does to instances.

use std::collections::BTreeMap;

use sqlx::Row;
use workflow_runtime::Time;

use crate::database::{Transaction, despite_conflicts, sql};
use crate::history::Notes;
use crate::machine::Call;
use crate::step::{Step, let_go_of_held_events};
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

    /// Ends a live instance as aborted without loading it, for one that no program can run any more.
    /// Its host is not called, so its tasks stay open, and its snapshot stays as it is.
    pub async fn discard(&self, id: InstanceId) -> Result<Record> {
        despite_conflicts(|| async {
            let (mut transaction, now) = (self.database().begin().await?, self.now());
            let record = Record::lock_live(&mut transaction, id).await?;
            let (mut notes, step) = (Notes::one(EntryKind::Lifecycle, "discarded"), record.steps + 1);
            let_go_of_held_events(&mut transaction, &record, &mut notes).await?;
            let writes = vec![
                notes.insert(id, step, 0, now)?,
                sql!("DELETE FROM workflow_waits WHERE instance_id = ?", id),
                sql!(
                    "UPDATE workflow_instances SET state = ?, steps = ?, has_held = 0, due_at = NULL,
                    error = NULL, updated_at = ? WHERE id = ?",
                    State::Aborted.name(),
                    step,
                    now,
                    id,
                ),
            ];
            transaction.execute_all(writes).await?;
            let record = Record::lock(&mut transaction, id).await?;
            self.commit(transaction).await?;
            Ok(record)
        })
        .await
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
        let mut record = Record::lock_live(&mut transaction, id).await?;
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
            let delete = delete.then(sql!(") RETURNING id, workflow, start_key"));
            let (mut writes, mut freed_keys) = (Vec::new(), BTreeMap::<String, i64>::new());
            for row in transaction.all(delete).await? {
                let id: i64 = row.try_get("id")?;
                writes.push(sql!("DELETE FROM workflow_history WHERE instance_id = ?", id));
                if row.try_get::<Option<String>, _>("start_key")?.is_some() {
                    *freed_keys.entry(row.try_get("workflow")?).or_default() += 1;
                }
                pruned += 1;
            }
            writes.extend(freed_keys.into_iter().map(|(workflow, count)| {
                sql!(
                    "INSERT INTO workflow_pruned (workflow, instances) VALUES (?, ?)
                    ON CONFLICT (workflow)
                    DO UPDATE SET instances = workflow_pruned.instances + excluded.instances",
                    workflow,
                    count,
                )
            }));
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
