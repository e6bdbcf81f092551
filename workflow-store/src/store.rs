//! The handle that a service shares between its tasks.

use std::fmt;
use std::sync::Arc;

use sqlx::AnyPool;
use tokio::sync::Notify;
use workflow_runtime::Time;

use crate::builder::Settings;
use crate::database::{Database, Transaction};
use crate::machine::Registry;
use crate::{Result, Stranded};

/// Durable instances of the registered workflows. A clone is the same store.
///
/// A call that returns `Ok` has committed. A call whose future is dropped has happened entirely or
/// not at all.
#[derive(Clone)]
pub struct Store(Arc<Shared>);

struct Shared {
    database: Database,
    registry: Registry,
    settings: Settings,
    stranded: Vec<Stranded>,
    alarm: Notify,
}

impl Store {
    pub(crate) fn new(
        database: Database,
        registry: Registry,
        settings: Settings,
        stranded: Vec<Stranded>,
    ) -> Self {
        Self(Arc::new(Shared { database, registry, settings, stranded, alarm: Notify::new() }))
    }

    /// The live instances that this program cannot run, as found when the store was opened.
    ///
    /// They take no step, and their events are held, until a program can run them or they are
    /// [upgraded](Self::upgrade).
    pub fn stranded(&self) -> &[Stranded] {
        &self.0.stranded
    }

    /// Connections to the same database, for the service's own tables. A host uses its
    /// [`Tx`](crate::Tx) instead.
    pub fn pool(&self) -> &AnyPool {
        &self.0.database.pool
    }

    /// The time on the store's clock.
    pub fn now(&self) -> Time {
        (self.0.settings.clock)()
    }

    /// Lets the steps that are under way finish, closes the connections and ends the workers.
    pub async fn close(&self) {
        self.0.database.close().await;
    }

    pub(crate) fn database(&self) -> &Database {
        &self.0.database
    }

    pub(crate) fn registry(&self) -> &Registry {
        &self.0.registry
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.0.settings
    }

    /// Commits, and wakes a worker of this process if there is something for it.
    pub(crate) async fn commit(&self, transaction: Transaction) -> Result<()> {
        let leaves_work = transaction.leaves_work;
        transaction.commit().await?;
        if leaves_work {
            self.0.alarm.notify_one();
        }
        Ok(())
    }

    pub(crate) fn alarm(&self) -> &Notify {
        &self.0.alarm
    }
}

impl fmt::Debug for Store {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Store").field("workflows", &self.0.registry).finish_non_exhaustive()
    }
}
