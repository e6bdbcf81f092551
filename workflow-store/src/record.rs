//! An instance as it is stored.

use std::fmt;

use serde::{Deserialize, Serialize};
use sqlx::Row;
use sqlx::any::AnyRow;
use workflow_runtime::{Status, Time};

use crate::database::{Statement, Transaction, sql, time_in};
use crate::{Durable, Error, Misfit, Result};

/// Identifies an instance within its database. It is never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct InstanceId(pub i64);

impl fmt::Display for InstanceId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Where a stored instance is in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    /// A host has started it, and the worker has yet to run it.
    New,
    /// It waits for events or deadlines.
    Waiting,
    /// A step has failed, and its branch waits for a retry.
    Parked,
    /// It stands still until it is resumed.
    Suspended,
    /// It has reached its end activity.
    Complete,
    /// It was aborted.
    Aborted,
}

impl State {
    const ALL: [Self; 6] =
        [Self::New, Self::Waiting, Self::Parked, Self::Suspended, Self::Complete, Self::Aborted];

    /// Whether it is complete or aborted.
    pub fn has_ended(self) -> bool {
        matches!(self, Self::Complete | Self::Aborted)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::New => "new",
            Self::Waiting => "waiting",
            Self::Parked => "parked",
            Self::Suspended => "suspended",
            Self::Complete => "complete",
            Self::Aborted => "aborted",
        }
    }
}

impl From<Status> for State {
    fn from(status: Status) -> Self {
        match status {
            Status::New => Self::New,
            Status::Running => Self::Waiting,
            Status::Parked => Self::Parked,
            Status::Complete => Self::Complete,
            Status::Aborted => Self::Aborted,
        }
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// An instance as one transaction left it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// Its id.
    pub id: InstanceId,
    /// The name of its workflow.
    pub workflow: String,
    /// The version that it runs on.
    pub version: u32,
    /// The idempotency key that it was started with.
    pub key: Option<String>,
    /// Where it is in its life.
    pub state: State,
    /// Why it is parked, or why its last step could not be taken.
    pub error: Option<String>,
    /// When the worker next has something to do: a deadline, a reminder or a retry.
    pub due_at: Option<Time>,
    /// When it was started.
    pub started_at: Time,
    /// When its last step was taken.
    pub updated_at: Time,
    pub(crate) snapshot: String,
    pub(crate) ledger: String,
    pub(crate) steps: i64,
    pub(crate) has_held: bool,
}

impl Record {
    /// A copy of the generated `Instance`, for its data and its active activities.
    pub fn load<W: Durable>(&self) -> Result<W> {
        serde_json::from_str(&self.snapshot).map_err(|error| self.misfit(error.into()))
    }

    pub(crate) fn misfit(&self, reason: Misfit) -> Error {
        Error::Misfit { instance: self.id, reason }
    }

    /// Fails unless the state is one that `allows`.
    pub(crate) fn require(&self, allows: impl Fn(State) -> bool) -> Result<()> {
        if allows(self.state) {
            Ok(())
        } else {
            Err(Error::WrongState { instance: self.id, state: self.state })
        }
    }

    /// The query for the rows that [`Self::read`] takes.
    pub(crate) fn select(condition: Statement) -> Statement {
        Self::select_from(sql!("workflow_instances WHERE").then(condition))
    }

    /// Likewise, from a join with `workflow_instances`.
    pub(crate) fn select_from(tables: Statement) -> Statement {
        sql!(
            "SELECT id, workflow, version, start_key, state, error, due_at, started_at, updated_at,
                snapshot, ledger, steps, has_held FROM"
        )
        .then(tables)
    }

    pub(crate) fn read(row: &AnyRow) -> Result<Self> {
        let damaged = |column: &str| sqlx::Error::Decode(format!("invalid {column}").into());
        let state: String = row.try_get("state")?;
        let state = State::ALL.into_iter().find(|known| known.name() == state);
        Ok(Self {
            id: InstanceId(row.try_get("id")?),
            workflow: row.try_get("workflow")?,
            version: row
                .try_get::<i64, _>("version")?
                .try_into()
                .map_err(|_| damaged("version"))?,
            key: row.try_get("start_key")?,
            state: state.ok_or_else(|| damaged("state"))?,
            error: row.try_get("error")?,
            due_at: time_in(row, "due_at")?,
            started_at: time_in(row, "started_at")?.unwrap_or_default(),
            updated_at: time_in(row, "updated_at")?.unwrap_or_default(),
            snapshot: row.try_get("snapshot")?,
            ledger: row.try_get("ledger")?,
            steps: row.try_get("steps")?,
            has_held: row.try_get::<i64, _>("has_held")? != 0,
        })
    }

    /// Reads the instance, and keeps other transactions from it.
    pub(crate) async fn lock(transaction: &mut Transaction, id: InstanceId) -> Result<Self> {
        let query = Self::select(sql!("id = ?", id)).then(transaction.dialect.for_update());
        Self::read(&transaction.first(query).await?.ok_or(Error::NotFound(id))?)
    }

    /// Likewise, but refuses an instance that has ended.
    pub(crate) async fn lock_live(transaction: &mut Transaction, id: InstanceId) -> Result<Self> {
        let record = Self::lock(transaction, id).await?;
        record.require(|state| !state.has_ended())?;
        Ok(record)
    }
}
