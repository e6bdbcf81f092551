//! What a step costs beside a bare transaction, and among a million waiting instances.
//!
//! It measures SQLite, and PostgreSQL too if `WORKFLOW_TEST_POSTGRES` holds a URL. The things
//! compared take turns in short rounds, so that both meet the same disk and the same load.

use std::assert_matches;
use std::time::{Duration, Instant};

use sqlx::{AssertSqlSafe, Executor};
use tempfile::TempDir;
use workflow_store::{Outcome, Store, Uuid};

mod relay {
    workflow_runtime::include_workflow!("benches/relay.xml", async, serde);
}

type Result<T = (), E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

const ROUNDS: usize = 31;
const PAIRS_PER_ROUND: u32 = 50;
const FEW: i64 = 1_000;
const MANY: i64 = 1_000_000;
/// The key of the instance that the others are copied from.
const ORIGINAL: i64 = 987_654_321;

struct Switch;

impl relay::Host for Switch {
    type Error = !;

    async fn switch(&mut self) -> Result<(), !> {
        Ok(())
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result {
    // The temporary folder of the system may be in memory.
    let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR"))?;
    let file = |name| folder.path().join(name).display().to_string();
    compare("SQLite", &file("few.db"), &file("many.db")).await?;

    if let Ok(server) = std::env::var("WORKFLOW_TEST_POSTGRES") {
        let admin = sqlx::AnyPool::connect(&server).await?;
        let [few, many] = [(); 2].map(|()| format!("bench_{}", Uuid::new_v4().simple()));
        admin.execute(AssertSqlSafe(format!("CREATE SCHEMA {few}; CREATE SCHEMA {many}"))).await?;
        let separator = if server.contains('?') { '&' } else { '?' };
        let url = |schema| format!("{server}{separator}options[search_path]={schema}");
        let compared = compare("PostgreSQL", &url(&few), &url(&many)).await;
        admin.execute(AssertSqlSafe(format!("DROP SCHEMA {few}, {many} CASCADE"))).await?;
        compared?;
    }
    Ok(())
}

async fn compare(database: &str, few: &str, many: &str) -> Result {
    let (few, many) = (populate(few, FEW).await?, populate(many, MANY).await?);
    few.pool().execute("CREATE TABLE bare (id BIGINT PRIMARY KEY, n BIGINT NOT NULL)").await?;
    few.pool().execute("INSERT INTO bare VALUES (1, 0)").await?;

    let mut rounds = [const { Vec::new() }; 3];
    for _ in 0..ROUNDS {
        rounds[0].push(time(async || two_bare_updates(&few).await).await?);
        rounds[1].push(time(async || two_steps(&few, FEW).await).await?);
        rounds[2].push(time(async || two_steps(&many, MANY).await).await?);
    }
    let [bare, among_few, among_many] = rounds.map(|mut times| {
        times.sort();
        times[ROUNDS / 2].as_secs_f64()
    });

    println!("{database}, medians of {ROUNDS} rounds");
    println!("  bare one-row update      {:7.0} a second", 1.0 / bare);
    println!("  step among {FEW:<9}     {:7.0} a second", 1.0 / among_few);
    println!("  step among {MANY:<9}     {:7.0} a second", 1.0 / among_many);
    println!("  rate of steps / bare     {:7.2} (goal: at least 0.5)", bare / among_few);
    println!("  cost among many / few    {:7.2} (goal: at most 2)", among_many / among_few);
    few.close().await;
    many.close().await;
    Ok(())
}

/// The time for one of the two transactions that `pair` makes.
async fn time(pair: impl AsyncFn() -> Result) -> Result<Duration> {
    let start = Instant::now();
    for _ in 0..PAIRS_PER_ROUND {
        pair().await?;
    }
    Ok(start.elapsed() / (2 * PAIRS_PER_ROUND))
}

/// The store's own pool has the same settings for durability as its steps.
async fn two_bare_updates(store: &Store) -> Result {
    for _ in 0..2 {
        let mut transaction = store.pool().begin().await?;
        let update = sqlx::query("UPDATE bare SET n = n + 1 WHERE id = $1").bind(1_i64);
        update.execute(&mut *transaction).await?;
        transaction.commit().await?;
    }
    Ok(())
}

/// Each step finds a random instance by its event, calls the host, and moves to another wait.
async fn two_steps(store: &Store, instances: i64) -> Result {
    let key = fastrand::i64(1..=instances);
    for event in [relay::Event::RelayOn { key }, relay::Event::RelayOff { key }] {
        let outcome = store.raise(event).await?;
        assert_matches!(&outcome, Outcome::Delivered(to) if to.len() == 1);
    }
    Ok(())
}

/// Starts one instance and writes the others after its pattern, since a million starts are a
/// million commits.
async fn populate(url: &str, instances: i64) -> Result<Store> {
    let store = Store::builder().register::<relay::Instance, _>(|_| Switch).open(url).await?;
    store.start::<relay::Instance>(relay::Input { relay_id: ORIGINAL }).await?;
    let mut transaction = store.pool().begin().await?;
    for first in (1..=instances).step_by(1000) {
        let mut rows = Vec::new();
        for key in first..first + 1000 {
            let mut instance = relay::Instance::new(relay::Input { relay_id: key });
            instance.run(&mut Switch).await?;
            rows.push(format!("({key}, '{}')", serde_json::to_string(&instance)?));
        }
        let insert = format!(
            "INSERT INTO workflow_instances
                (workflow, version, state, snapshot, ledger, steps, started_at, updated_at)
            SELECT workflow, version, state, column2,
                replace(ledger, '\"{ORIGINAL}\"', '\"' || column1 || '\"'),
                steps, started_at, updated_at
            FROM (VALUES {}) AS copies, workflow_instances WHERE id = 1 ORDER BY column1",
            rows.join(", ")
        );
        transaction.execute(AssertSqlSafe(insert)).await?;
    }
    let rest = "
        INSERT INTO workflow_waits (event, event_key, instance_id)
        SELECT 'RELAY.ON', CAST(id - 1 AS TEXT), id FROM workflow_instances WHERE id > 1;

        INSERT INTO workflow_history (instance_id, step, part, written_at, entries)
        SELECT id, step, part, written_at, entries FROM workflow_instances, workflow_history
        WHERE id > 1 AND instance_id = 1;

        ANALYZE workflow_instances; ANALYZE workflow_waits";
    transaction.execute(rest).await?;
    transaction.commit().await?;
    Ok(store)
}
