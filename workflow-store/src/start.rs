//! Starting an instance, from outside or from a host.

use futures_util::future::BoxFuture;
use sqlx::Row;

use crate::database::{Transaction, despite_conflicts, sql, to_json};
use crate::error::check_key;
use crate::history::Notes;
use crate::machine::Call;
use crate::step::{CallKeys, Ledger, Step};
use crate::{Durable, EntryKind, Error, InstanceId, Record, Result, State, Store, Tx};

/// The instance that a start has led to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Started {
    /// The instance.
    pub instance: Record,
    /// False if an earlier start had the same key, so that this one did nothing.
    pub is_new: bool,
}

/// An instance that is started when this is awaited, from [`Store::start`] or [`Tx::start`].
#[derive(Debug)]
#[must_use = "nothing is started until this is awaited"]
pub struct Start<'a, By> {
    by: &'a By,
    workflow: &'static str,
    snapshot: serde_json::Result<String>,
    key: Option<String>,
}

impl Store {
    /// Starts an instance of the latest registered version of the workflow `W`, and runs it until it
    /// waits. Awaiting this gives [`Started`].
    pub fn start<W: Durable>(&self, input: W::Input) -> Start<'_, Self> {
        Start::new::<W>(self, input)
    }
}

impl Tx {
    /// Starts an instance of the workflow `W` if the current call and its step commit. The worker
    /// runs it. This is how a host starts an asynchronous child.
    pub fn start<W: Durable>(&mut self, input: W::Input) -> Start<'_, Self> {
        Start::new::<W>(self, input)
    }
}

impl<'a, By> Start<'a, By> {
    fn new<W: Durable>(by: &'a By, input: W::Input) -> Self {
        let snapshot = serde_json::to_string(&W::new(input));
        Self { by, workflow: W::definition().name(), snapshot, key: None }
    }

    /// Sets an idempotency key. A workflow has one instance for each key, whatever the version, and
    /// [`Store::find`] looks it up.
    pub fn key(mut self, key: impl Into<String>) -> Self {
        self.key = Some(key.into());
        self
    }

    fn prepare(self, store: &Store) -> Result<Draft> {
        let Self { workflow, key, .. } = self;
        check_key(key.as_deref())?;
        let version = store.registry().latest(workflow).ok_or(Error::NotRegistered(workflow))?;
        let unfit = |reason| Error::Input { workflow, reason };
        let snapshot = self.snapshot.map_err(|error| unfit(error.into()))?;
        store.registry().load(workflow, version, &snapshot).map_err(unfit)?;
        Ok(Draft { workflow, version, snapshot, key })
    }
}

/// An instance that is yet to be inserted.
struct Draft {
    workflow: &'static str,
    version: u32,
    snapshot: String,
    key: Option<String>,
}

impl Draft {
    /// Inserts it as due, or finds the one that has its key. The caller writes a new one's ledger.
    async fn insert(&self, store: &Store, transaction: &mut Transaction) -> Result<Started> {
        let (key, now) = (self.key.as_deref(), store.now());
        let insert = sql!(
            "INSERT INTO workflow_instances
                (workflow, version, start_key, state, snapshot, ledger, due_at, started_at, updated_at)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING RETURNING id",
            self.workflow,
            self.version,
            key,
            State::New.name(),
            self.snapshot.as_str(),
            to_json(&Ledger::new(CallKeys::random()))?,
            now,
            now,
            now,
        );
        let inserted = transaction.all(insert).await?.pop();
        let which = match &inserted {
            Some(row) => sql!("id = ?", row.try_get::<i64, _>(0)?),
            None => sql!("workflow = ? AND start_key = ?", self.workflow, key),
        };
        let row =
            transaction.first(Record::select(which)).await?.ok_or(sqlx::Error::RowNotFound)?;
        let mut instance = Record::read(&row)?;
        // Only after the insert is it certain that a prune which has freed the key is counted.
        if let (Some(_), Some(key)) = (&inserted, key) {
            let query =
                sql!("SELECT instances FROM workflow_pruned WHERE workflow = ?", self.workflow);
            let pruned = transaction.first(query).await?.map_or(Ok(0), |row| row.try_get(0))?;
            instance.ledger =
                to_json(&Ledger::new(CallKeys::for_start(self.workflow, key, pruned)))?;
        }
        Ok(Started { instance, is_new: inserted.is_some() })
    }

    async fn run(&self, store: &Store) -> Result<Started> {
        let mut transaction = store.database().begin().await?;
        let mut started = self.insert(store, &mut transaction).await?;
        if started.is_new {
            let record = &started.instance;
            let mut step =
                Step::load(store, &mut transaction, record).map_err(|e| record.misfit(e))?;
            step.note(EntryKind::Lifecycle, format_args!("started on version {}", self.version));
            step.advance(Call::Run).await?;
            started.instance = step.finish().await?;
        }
        store.commit(transaction).await?;
        Ok(started)
    }

    async fn leave_to_worker(
        &self,
        store: &Store,
        transaction: &mut Transaction,
        parent: InstanceId,
    ) -> Result<Started> {
        let mut started = self.insert(store, transaction).await?;
        if started.is_new {
            let child = &mut started.instance;
            child.steps = 1;
            let text = format!("started on version {} by instance {parent}", self.version);
            let writes = vec![
                Notes::one(EntryKind::Lifecycle, text).insert(
                    child.id,
                    child.steps,
                    0,
                    store.now(),
                )?,
                sql!(
                    "UPDATE workflow_instances SET steps = ?, ledger = ? WHERE id = ?",
                    child.steps,
                    child.ledger.as_str(),
                    child.id
                ),
            ];
            transaction.execute_all(writes).await?;
            transaction.leaves_work = true;
        }
        Ok(started)
    }
}

impl<'a> IntoFuture for Start<'a, Store> {
    type Output = Result<Started>;
    type IntoFuture = BoxFuture<'a, Self::Output>;

    fn into_future(self) -> Self::IntoFuture {
        Box::pin(async move {
            let store = self.by;
            let draft = self.prepare(store)?;
            despite_conflicts(|| draft.run(store)).await
        })
    }
}

impl<'a> IntoFuture for Start<'a, Tx> {
    type Output = Result<Started>;
    type IntoFuture = BoxFuture<'a, Self::Output>;

    fn into_future(self) -> Self::IntoFuture {
        Box::pin(async move {
            let loan = self.by.loan();
            let draft = self.prepare(&loan.store)?;
            draft.leave_to_worker(&loan.store, &mut *loan.enter().await?, loan.instance).await
        })
    }
}
