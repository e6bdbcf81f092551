//! Gets an instance that cannot take a step out of the way of the others.

use std::fmt::Display;
use std::time::Duration;

use crate::database::{Transaction, sql};
use crate::history::{Notes, one_line};
use crate::{EntryKind, Record, Result, State, Store};

/// How long the worker leaves something alone that it could not even record as a failed step.
pub(crate) const PAUSE_AFTER_TROUBLE: Duration = Duration::from_mins(1);

/// Records the trouble, once, and has the worker try again later. The snapshot, the state and the
/// waits stay as they are.
pub(crate) async fn set_aside(
    store: &Store,
    transaction: &mut Transaction,
    record: &Record,
    trouble: impl Display,
) -> Result<()> {
    let (error, now) = (one_line(trouble), store.now());
    let mut steps = record.steps;
    let mut writes = Vec::new();
    if record.error.as_ref() != Some(&error) {
        tracing::error!(instance = record.id.0, workflow = record.workflow, "{error}");
        steps += 1;
        writes.push(Notes::one(EntryKind::Error, &error).insert(record.id, steps, 0, now)?);
    }
    let can_move = record.state != State::Suspended && !record.state.has_ended();
    writes.push(sql!(
        "UPDATE workflow_instances SET error = ?, steps = ?, due_at = ? WHERE id = ?",
        error,
        steps,
        can_move.then(|| now + PAUSE_AFTER_TROUBLE),
        record.id,
    ));
    transaction.execute_all(writes).await.map(drop)
}
