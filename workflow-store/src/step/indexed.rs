//! Writes an instance with as few changes to the indexes as possible, since each costs a page.

use std::collections::BTreeSet;
use std::{iter, mem};

use workflow_runtime::Time;

use crate::database::{Statement, sql};
use crate::event::Address;
use crate::{InstanceId, Record, State};

/// What the indexes hold of an instance, once the statements given out so far are executed.
pub(super) struct Indexed {
    state: State,
    due_at: Option<Time>,
    waits: BTreeSet<Address>,
}

impl Indexed {
    pub fn new(record: &Record, waits: BTreeSet<Address>) -> Self {
        Self { state: record.state, due_at: record.due_at, waits }
    }

    /// SQLite rewrites the index entry of each column that is set, even to the value that it has.
    pub fn update(&mut self, record: &Record) -> Statement {
        let mut update = sql!(
            "UPDATE workflow_instances SET version = ?, snapshot = ?, ledger = ?, steps = ?,
                has_held = ?, error = ?, updated_at = ?",
            record.version,
            record.snapshot.as_str(),
            record.ledger.as_str(),
            record.steps,
            record.has_held,
            record.error.as_deref(),
            record.updated_at,
        );
        if mem::replace(&mut self.state, record.state) != record.state {
            update = update.then(sql!(", state = ?", record.state.name()));
        }
        if mem::replace(&mut self.due_at, record.due_at) != record.due_at {
            update = update.then(sql!(", due_at = ?", record.due_at));
        }
        update.then(sql!("WHERE id = ?", record.id))
    }

    /// A wait that opens takes over the row of one that closes.
    pub fn move_waits(&mut self, id: InstanceId, waits: &BTreeSet<Address>) -> Vec<Statement> {
        let with = |text, wait: &Address| sql!(text, wait.event.as_str(), wait.key.as_str());
        let row = |wait| {
            with("WHERE event = ? AND event_key = ?", wait).then(sql!("AND instance_id = ?", id))
        };
        let before = mem::replace(&mut self.waits, waits.clone());
        let (mut closed, mut opened) = (before.difference(waits), waits.difference(&before));
        iter::from_fn(|| {
            Some(match (closed.next(), opened.next()) {
                (Some(old), Some(new)) => {
                    with("UPDATE workflow_waits SET event = ?, event_key = ?", new).then(row(old))
                }
                (Some(old), None) => sql!("DELETE FROM workflow_waits").then(row(old)),
                (None, Some(new)) => sql!(
                    "INSERT INTO workflow_waits (event, event_key, instance_id) VALUES (?, ?, ?)",
                    new.event.as_str(),
                    new.key.as_str(),
                    id,
                ),
                (None, None) => return None,
            })
        })
        .collect()
    }
}
