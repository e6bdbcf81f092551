//! A fresh database, a clock that tests move, and shorthands.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use sqlx::{AnyConnection, AssertSqlSafe, Connection, Executor};
use tempfile::TempDir;
use workflow_runtime::Time;
use workflow_store::{Builder, InstanceId, Outcome, Record, State, Store, Uuid};

use crate::clerk::{Clerk, World, deal, meter, order, survey};

pub const SECOND: Duration = Duration::from_secs(1);
pub const MINUTE: Duration = Duration::from_mins(1);
pub const HOUR: Duration = Duration::from_hours(1);
/// 2030-01-01 00:00 UTC
pub const START: Time = Time::from_millis(1_893_456_000_000);

pub struct Rig {
    pub store: Store,
    pub world: Arc<World>,
    pub url: String,
    clock: Arc<AtomicU64>,
    place: Place,
}

enum Place {
    Folder(#[expect(dead_code, reason = "deletes the folder when dropped")] TempDir),
    Schema(String),
}

impl Rig {
    pub async fn sqlite() -> Self {
        let folder = TempDir::new().unwrap();
        Self::new(folder.path().join("test.db").display().to_string(), Place::Folder(folder)).await
    }

    pub async fn postgres() -> Option<Self> {
        let server = std::env::var("WORKFLOW_TEST_POSTGRES").ok().filter(|url| !url.is_empty())?;
        let schema = format!("test_{}", Uuid::new_v4().simple());
        execute_at(&server, format!("CREATE SCHEMA {schema}")).await;
        let separator = if server.contains('?') { '&' } else { '?' };
        let url = format!("{server}{separator}options[search_path]={schema}");
        Some(Self::new(url, Place::Schema(schema)).await)
    }

    async fn new(url: String, place: Place) -> Self {
        let (world, clock) = (Arc::default(), Arc::new(AtomicU64::new(START.as_millis())));
        let store = Clerk::register(&world, builder_with(&clock)).open(&url).await.unwrap();
        let rig = Self { store, world, url, clock, place };
        let serial = if let Place::Schema(_) = rig.place { "BIGSERIAL" } else { "INTEGER" };
        rig.execute(format!("CREATE TABLE effects (id {serial} PRIMARY KEY, call TEXT)")).await;
        rig
    }

    pub async fn drop_schema(self) {
        self.store.close().await;
        if let Place::Schema(schema) = &self.place {
            execute_at(&self.url, format!("DROP SCHEMA {schema} CASCADE")).await;
        }
    }

    /// A builder with this clock and no workflows.
    pub fn builder(&self) -> Builder {
        builder_with(&self.clock)
    }

    /// Another store on the same database, as another program would open it.
    pub async fn reopen(&self, adjust: impl FnOnce(Builder) -> Builder) -> Store {
        adjust(Clerk::register(&self.world, self.builder())).open(&self.url).await.unwrap()
    }

    pub fn pass(&self, time: Duration) {
        self.clock.fetch_add(time.as_millis().try_into().unwrap(), Ordering::SeqCst);
    }

    pub async fn execute(&self, sql: impl Into<String>) {
        self.store.pool().execute(AssertSqlSafe(sql.into())).await.unwrap();
    }

    /// The host calls whose writes have been committed.
    pub async fn effects(&self) -> Vec<String> {
        let query = sqlx::query_scalar("SELECT call FROM effects ORDER BY id");
        query.fetch_all(self.store.pool()).await.unwrap()
    }

    pub async fn rows_in(&self, table: &str) -> i64 {
        let query = sqlx::query_scalar(AssertSqlSafe(format!("SELECT COUNT(*) FROM {table}")));
        query.fetch_one(self.store.pool()).await.unwrap()
    }

    pub async fn order(&self, order_id: i64) -> InstanceId {
        self.store.start::<order::Instance>(order::Input { order_id }).await.unwrap().instance.id
    }

    pub async fn meter(&self, meter_id: i64) -> InstanceId {
        self.store.start::<meter::Instance>(meter::Input { meter_id }).await.unwrap().instance.id
    }

    /// A deal between the buyer 1 and the seller 2.
    pub async fn deal(&self) -> InstanceId {
        let input = deal::Input { deal_buyer: 1, deal_seller: 2 };
        self.store.start::<deal::Instance>(input).await.unwrap().instance.id
    }

    pub async fn survey(&self) -> InstanceId {
        self.store.start::<survey::Instance>(two_sites()).await.unwrap().instance.id
    }

    pub async fn get(&self, id: InstanceId) -> Record {
        self.store.get(id).await.unwrap().unwrap()
    }

    pub async fn state(&self, id: InstanceId) -> State {
        self.get(id).await.state
    }

    pub async fn history(&self, id: InstanceId) -> Vec<String> {
        self.store.history(id).await.unwrap().into_iter().map(|entry| entry.text).collect()
    }

    pub async fn assert_history_has(&self, id: InstanceId, text: &str) {
        let history = self.history(id).await;
        assert!(history.iter().any(|entry| entry.contains(text)), "no {text:?} in {history:#?}");
    }
}

fn builder_with(clock: &Arc<AtomicU64>) -> Builder {
    let clock = Arc::clone(clock);
    Store::builder().clock(move || Time::from_millis(clock.load(Ordering::SeqCst)))
}

async fn execute_at(url: &str, sql: String) {
    sqlx::any::install_default_drivers();
    let mut connection = AnyConnection::connect(url).await.unwrap();
    connection.execute(AssertSqlSafe(sql)).await.unwrap();
    connection.close().await.unwrap();
}

pub fn two_sites() -> survey::Input {
    survey::Input { sites: Vec::from([1, 2].map(|id| survey::SitesItem { id })) }
}

pub fn payment(key: i64) -> order::Event {
    order::Event::PaymentReceived { key, cents: 250 }
}

pub fn reading(key: i64, reading: i64) -> meter::Event {
    meter::Event::MeterRead { key, reading }
}

/// The instances that an event was delivered to, and how it left them.
#[track_caller]
pub fn delivered(outcome: workflow_store::Result<Outcome>) -> Vec<(InstanceId, State)> {
    match outcome {
        Ok(Outcome::Delivered(records)) => records.iter().map(|r| (r.id, r.state)).collect(),
        other => panic!("not delivered: {other:?}"),
    }
}

/// Waits for something that another task or process does. The limit only ends a hung test.
pub async fn eventually(mut holds: impl AsyncFnMut() -> bool) {
    let polling = async {
        while !holds().await {
            tokio::time::sleep(Duration::from_millis(5)).await;
        }
    };
    tokio::time::timeout(MINUTE, polling).await.expect("it never happened");
}
