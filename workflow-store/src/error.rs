//! Why a call on the store did not go through.

use crate::{InstanceId, State};

/// The result of a call on the store.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call on the store did not go through.
///
/// A host's failure is none of these: its step commits, with the instance [`State::Parked`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The database failed or could not be reached.
    #[error(transparent)]
    Database(#[from] sqlx::Error),
    /// The URL has this scheme, which is that of no supported database.
    #[error("the store runs on `sqlite:` and `postgres:`, not on `{0}:`")]
    UnsupportedDatabase(String),
    /// A newer release has migrated the database.
    #[error("the database has schema {found}, from a newer release; this one knows {known}")]
    NewerSchema {
        /// The version of the database.
        found: i64,
        /// The latest version that this release knows.
        known: i64,
    },
    /// The same version of a workflow was registered twice.
    #[error("version {version} of {workflow:?} is registered twice")]
    RegisteredTwice {
        /// The name of the workflow.
        workflow: &'static str,
        /// Its `process-version`.
        version: u32,
    },
    /// No version of the workflow with this name is registered.
    #[error("the workflow {0:?} is not registered")]
    NotRegistered(&'static str),
    /// The input is that of an older version, and not enough for the latest.
    #[error("the input does not fit the latest version of {workflow:?}: {reason}")]
    Input {
        /// The name of the workflow.
        workflow: &'static str,
        /// What is wrong with it.
        reason: Misfit,
    },
    /// There is no such instance.
    #[error("there is no instance {0}")]
    NotFound(InstanceId),
    /// The instance's state does not allow this.
    #[error("instance {instance} is {state}")]
    WrongState {
        /// The instance.
        instance: InstanceId,
        /// Its state.
        state: State,
    },
    /// This program cannot run the instance.
    #[error("instance {instance} cannot be loaded: {reason}")]
    Misfit {
        /// The instance.
        instance: InstanceId,
        /// Why not.
        reason: Misfit,
    },
    /// The event cannot be stored, or lacks what the instances that await it need.
    #[error("the event {event} is refused: {reason}")]
    Event {
        /// Its class, type and key.
        event: String,
        /// What is wrong with it.
        reason: String,
    },
    /// An idempotency key or an event id is empty, too long, or has a NUL character.
    #[error("an idempotency key or event id must have 1 to 1024 bytes and no NUL character")]
    InvalidKey,
    /// A step could not even be saved as parked, and was rolled back.
    #[error("the step of instance {instance} was rolled back: {reason}")]
    RolledBack {
        /// The instance.
        instance: InstanceId,
        /// Why.
        reason: String,
    },
    /// A [`Tx`](crate::Tx) was used after the host call that it was meant for.
    #[error("the transaction can only be used during a host call")]
    OutsideCall,
}

/// Why a program cannot run a stored instance.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Misfit {
    /// Its version is not registered.
    #[error("its version is not registered")]
    NotRegistered,
    /// Its snapshot is damaged or does not fit the definition, for this reason.
    #[error("{0}")]
    Snapshot(String),
}

impl From<serde_json::Error> for Misfit {
    fn from(error: serde_json::Error) -> Self {
        Self::Snapshot(error.to_string())
    }
}

impl Error {
    /// Whether the same call may well succeed later: the database was busy or out of reach.
    ///
    /// A host whose error is this type can answer `is_transient` with it.
    pub fn is_transient(&self) -> bool {
        self.is_conflict()
            || matches!(self, Self::Database(sqlx::Error::Io(_) | sqlx::Error::PoolTimedOut))
    }

    /// Whether the database has turned down what it was asked, and would do so again.
    pub(crate) fn is_refusal(&self) -> bool {
        matches!(self, Self::Database(sqlx::Error::Database(_))) && !self.is_conflict()
    }

    /// Whether the transaction lost against another one.
    pub(crate) fn is_conflict(&self) -> bool {
        const SQLITE_BUSY: [&str; 3] = ["5", "261", "517"];
        const POSTGRES_SERIALIZATION_OR_DEADLOCK: [&str; 2] = ["40001", "40P01"];

        let Self::Database(sqlx::Error::Database(error)) = self else { return false };
        error.code().is_some_and(|code| {
            SQLITE_BUSY.contains(&&*code) || POSTGRES_SERIALIZATION_OR_DEADLOCK.contains(&&*code)
        })
    }
}

/// Refuses a key that not every database can index.
pub(crate) fn check_key(key: Option<&str>) -> Result<()> {
    match key {
        Some(key) if !(1..=1024).contains(&key.len()) || key.contains('\0') => {
            Err(Error::InvalidKey)
        }
        _ => Ok(()),
    }
}
