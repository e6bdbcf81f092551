//! The transaction of a step, as its host sees it.

use std::fmt::{self, Display};
use std::mem;
use std::ops::DerefMut;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use sqlx::any::{AnyArguments, AnyQueryResult};
use sqlx::query::Query;
use sqlx::{Any, AnyConnection, Connection};
use tokio::sync::{Mutex as AsyncMutex, MutexGuard as AsyncGuard};
use uuid::Uuid;
use workflow_runtime::{Observation, Supervisor, Time, Waypoint};

use crate::database::Transaction;
use crate::history::Notes;
use crate::step::Course;
use crate::{EntryKind, Error, InstanceId, Record, Result, Store};

/// The transaction of the step that a host is called in.
///
/// What a host call does through it commits together with the step. If the call fails, that is
/// rolled back, and the rest of the step still commits.
pub struct Tx(Arc<Loan>);

/// A transaction that is lent to a host for one call of a machine.
pub(crate) struct Loan {
    pub store: Store,
    pub instance: InstanceId,
    pub step: i64,
    key: Option<String>,
    transaction: AsyncMutex<Transaction>,
    journal: Mutex<Journal>,
}

/// What the host calls have done so far.
#[derive(Default)]
pub(crate) struct Journal {
    pub notes: Notes,
    pub course: Course,
    /// The method that has been called and has not returned.
    pub in_flight: Option<&'static str>,
    savepoint: Savepoint,
}

/// The machine reports calls synchronously, so a savepoint is set when a call first uses the
/// database, and ended when the next one does. A call that leaves the database alone costs nothing.
#[derive(Default)]
enum Savepoint {
    #[default]
    None,
    Open,
    ToRelease,
    ToRollBack,
    /// Setting or ending it failed or was cut short, so nobody knows what the transaction holds.
    Lost(String),
}

impl Tx {
    /// The instance that takes the step.
    pub fn instance(&self) -> InstanceId {
        self.0.instance
    }

    /// The idempotency key that the instance was started with.
    pub fn instance_key(&self) -> Option<&str> {
        self.0.key.as_deref()
    }

    /// The time on the store's clock, for the host's `now`.
    pub fn now(&self) -> Time {
        self.0.store.now()
    }

    /// A key for the current host call that stays the same when the call is repeated, after a crash
    /// or by a retry.
    ///
    /// Effects outside the database happen at least once. Hand this to the other system as its
    /// idempotency key, and they take effect once.
    pub fn call_key(&self) -> Uuid {
        self.0.journal().course.call_key()
    }

    /// Executes a statement. Both databases write parameters as `$1`, `$2` and so on.
    pub async fn execute(&mut self, query: Query<'_, Any, AnyArguments>) -> Result<AnyQueryResult> {
        Ok(query.execute(&mut *self.connection().await?).await?)
    }

    /// The connection, for any use of sqlx except ending the transaction.
    pub async fn connection(&mut self) -> Result<impl DerefMut<Target = AnyConnection> + Send> {
        AsyncGuard::try_map(self.0.enter().await?, Transaction::connection)
            .map_err(|_| Error::OutsideCall)
    }

    pub(crate) fn loan(&self) -> &Loan {
        &self.0
    }

    pub(crate) fn watcher(&self) -> Watcher {
        Watcher(Arc::clone(&self.0))
    }
}

impl fmt::Debug for Tx {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tx").field("instance", &self.0.instance).finish_non_exhaustive()
    }
}

impl Loan {
    pub fn new(store: &Store, record: &Record, course: Course, lent: Transaction) -> Arc<Self> {
        Arc::new(Self {
            store: store.clone(),
            instance: record.id,
            step: record.steps + 1,
            key: record.key.clone(),
            transaction: AsyncMutex::new(lent),
            journal: Mutex::new(Journal { course, ..Journal::default() }),
        })
    }

    pub fn tx(self: &Arc<Self>) -> Tx {
        Tx(Arc::clone(self))
    }

    /// The transaction, inside the savepoint of the call in flight.
    pub async fn enter(&self) -> Result<AsyncGuard<'_, Transaction>> {
        let mut transaction = self.transaction.lock().await;
        self.journal().in_flight.ok_or(Error::OutsideCall)?;
        if !matches!(self.journal().savepoint, Savepoint::Open) {
            // The step's own timeout comes first, so that the failure counts as transient.
            let limit = self.store.settings().step_timeout.saturating_add(Duration::from_secs(1));
            let limit = transaction.dialect.limit_statements(limit);
            let begin = format!("{limit}SAVEPOINT host_call");
            self.move_savepoint(&mut transaction, &begin, Savepoint::Open).await?;
        }
        Ok(transaction)
    }

    /// Takes the transaction back. A call that is still in flight counts as failed.
    pub async fn end(&self) -> Result<(Transaction, Journal)> {
        let mut guard = self.transaction.lock().await;
        let mut transaction = guard.take();
        let was_dropped = self.journal().in_flight.is_some();
        if let Some(connection) = transaction.connection().filter(|_| was_dropped) {
            // The call's last statement may yet fail, and the next one would get its error.
            _ = connection.ping().await;
        }
        self.journal().close_savepoint(Savepoint::ToRollBack);
        if !matches!(self.journal().savepoint, Savepoint::None) {
            self.move_savepoint(&mut transaction, "", Savepoint::None).await?;
        }
        Ok((transaction, mem::take(&mut self.journal())))
    }

    /// Ends the savepoint of an earlier call, and then executes `statement`.
    async fn move_savepoint(
        &self,
        transaction: &mut Transaction,
        statement: &str,
        next: Savepoint,
    ) -> Result<()> {
        let cut_short = Savepoint::Lost("a call was dropped while its savepoint was set".into());
        let previous = mem::replace(&mut self.journal().savepoint, cut_short);
        let ending = match previous {
            Savepoint::None | Savepoint::Open => "",
            Savepoint::ToRelease => "RELEASE host_call;",
            Savepoint::ToRollBack => "ROLLBACK TO host_call; RELEASE host_call;",
            Savepoint::Lost(reason) => return Err(self.lose_savepoint(reason)),
        };
        if let Err(error) = transaction.script([ending, statement].concat()).await {
            return Err(
                self.lose_savepoint(format!("a call left the transaction unusable: {error}"))
            );
        }
        self.journal().savepoint = next;
        Ok(())
    }

    fn lose_savepoint(&self, reason: String) -> Error {
        self.journal().savepoint = Savepoint::Lost(reason.clone());
        Error::RolledBack { instance: self.instance, reason }
    }

    fn journal(&self) -> MutexGuard<'_, Journal> {
        self.journal.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Journal {
    fn close_savepoint(&mut self, fate: Savepoint) {
        if let Savepoint::Open = self.savepoint {
            self.savepoint = fate;
        }
    }
}

/// Tells the store of each host call. It only appears in the bounds of
/// [`register`](crate::Builder::register).
pub struct Watcher(Arc<Loan>);

impl<E: Display> Supervisor<E> for Watcher {
    fn calling(&mut self, method: &'static str, arguments: &[&dyn std::fmt::Debug]) {
        let mut journal = self.0.journal();
        journal.in_flight = Some(method);
        journal.course.begin_call(method, arguments);
    }

    /// Without it, the step's timeout would never see a loop of calls that do not wait.
    async fn pause(&mut self) {
        tokio::task::consume_budget().await;
    }

    fn returned(&mut self, error: Option<&E>) {
        let mut journal = self.0.journal();
        let method = journal.in_flight.take().unwrap_or_default();
        if error.is_some() {
            journal.close_savepoint(Savepoint::ToRollBack);
        } else {
            journal.close_savepoint(Savepoint::ToRelease);
            journal.course.finish_call();
            journal.notes.add(EntryKind::Call, format_args!("called {method}"));
        }
    }

    fn observe(&mut self, observation: Observation<'_, E>) {
        let text = observation.to_string();
        let mut journal = self.0.journal();
        let kind = match observation {
            Observation::Recovered(..) => {
                journal.course.finish_call();
                EntryKind::Error
            }
            Observation::Unassigned(_) => EntryKind::Error,
            Observation::Expired(_) => EntryKind::Deadline,
            _ => EntryKind::Transition,
        };
        journal.notes.add(kind, text);
    }

    fn passes(&mut self, waypoint: Waypoint) -> bool {
        self.0.journal().course.passes(waypoint)
    }
}

impl fmt::Debug for Watcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watcher").finish_non_exhaustive()
    }
}
