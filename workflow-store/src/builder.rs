//! Setting a store up.

use std::fmt::{self, Display};
use std::sync::Arc;
use std::time::Duration;

use workflow_runtime::{AsyncMachine, Supervised, Time};

use crate::database::Database;
use crate::machine::Registry;
use crate::versions::Survey;
use crate::{Durable, Error, Result, Store, Tx, Watcher};

/// When a transient failure is retried: after `first`, then twice as long each time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Backoff {
    /// The first pause. By default one second.
    pub first: Duration,
    /// The longest pause. By default ten minutes.
    pub longest: Duration,
    /// The number of retries, after which the instance stays parked. By default 150, or about a day.
    pub retries: u32,
}

impl Default for Backoff {
    fn default() -> Self {
        Self { first: Duration::from_secs(1), longest: Duration::from_mins(10), retries: 150 }
    }
}

impl Backoff {
    /// The pause after this many retries have failed, if there is to be another.
    pub(crate) fn pause(&self, failed: u32) -> Option<Duration> {
        let pause = self.first.saturating_mul(2_u32.saturating_pow(failed)).min(self.longest);
        (failed < self.retries).then_some(pause)
    }
}

pub(crate) struct Settings {
    pub backoff: Backoff,
    pub step_timeout: Duration,
    pub poll_interval: Duration,
    pub clock: Box<dyn Fn() -> Time + Send + Sync>,
}

/// The workflows and settings of a [`Store`], from [`Store::builder`].
#[must_use]
pub struct Builder {
    registry: Registry,
    settings: Settings,
    connections: u32,
    checks_instances: bool,
    mistake: Option<Error>,
}

impl Store {
    /// Begins to set a store up.
    pub fn builder() -> Builder {
        Builder {
            registry: Registry::default(),
            settings: Settings {
                backoff: Backoff::default(),
                step_timeout: Duration::from_secs(30),
                poll_interval: Duration::from_secs(1),
                clock: Box::new(Time::now),
            },
            connections: 10,
            checks_instances: true,
            mistake: None,
        }
    }
}

impl Builder {
    /// Registers one version of a workflow, with a function that makes its host for each step.
    ///
    /// `W` is an `Instance` that was generated with the options `async` and `serde`.
    pub fn register<W, H>(mut self, make_host: impl Fn(Tx) -> H + Send + Sync + 'static) -> Self
    where
        W: Durable + AsyncMachine<Supervised<H, Watcher>, HostError: Display>,
        H: Send + 'static,
    {
        let added = self.registry.add::<W, H>(Arc::new(make_host));
        self.mistake = self.mistake.or(added.err());
        self
    }

    /// Sets when transient failures are retried.
    pub fn backoff(mut self, backoff: Backoff) -> Self {
        self.settings.backoff = backoff;
        self
    }

    /// Sets how long a step may take before the host call in flight is dropped, as a transient
    /// failure. By default 30 seconds.
    pub fn step_timeout(mut self, timeout: Duration) -> Self {
        self.settings.step_timeout = timeout;
        self
    }

    /// Sets how often an idle worker looks for what other processes have left. By default once a
    /// second.
    pub fn poll_interval(mut self, interval: Duration) -> Self {
        self.settings.poll_interval = interval;
        self
    }

    /// Sets the size of the connection pool, which is at least one. By default 10.
    pub fn connections(mut self, connections: u32) -> Self {
        self.connections = connections.max(1);
        self
    }

    /// Replaces the system's clock, so that a test can move time.
    pub fn clock(mut self, clock: impl Fn() -> Time + Send + Sync + 'static) -> Self {
        self.settings.clock = Box::new(clock);
        self
    }

    /// Opens without reading every live instance, which leaves [`Store::stranded`] empty. An event
    /// that an edit has added to an open wait is then unmatched until the instance's next step.
    pub fn skip_instance_check(mut self) -> Self {
        self.checks_instances = false;
        self
    }

    /// Opens the database, creates or migrates the store's tables, and checks that each live
    /// instance [can still run](Store::stranded).
    ///
    /// `location` is a `postgres://` URL, an `sqlite:` URL, or the path of an SQLite file, which is
    /// created if it is missing.
    pub async fn open(self, location: &str) -> Result<Store> {
        if let Some(mistake) = self.mistake {
            return Err(mistake);
        }
        let database = Database::open(location, self.connections).await?;
        let Survey { stranded, outdated } = match self.checks_instances {
            true => Survey::of(&database, &self.registry).await?,
            false => Survey::default(),
        };
        let store = Store::new(database, self.registry, self.settings, stranded);
        for id in outdated {
            store.reindex(id).await?;
        }
        Ok(store)
    }
}

impl fmt::Debug for Builder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Builder").field("workflows", &self.registry).finish_non_exhaustive()
    }
}
