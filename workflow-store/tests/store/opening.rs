//! Locations and the schema.

use std::assert_matches;

use futures_util::future::try_join_all;
use tempfile::TempDir;
use workflow_store::{Error, Store};

use crate::clerk::{Clerk, meter};
use crate::rig::Rig;

on_each_database! {
    a_newer_schema_is_refused,
    programs_that_open_at_once_migrate_once,
    the_schema_refuses_a_record_that_could_not_be_read,
}

async fn a_newer_schema_is_refused(rig: &Rig) {
    rig.execute("INSERT INTO workflow_schema VALUES (99)").await;
    let error = rig.builder().open(&rig.url).await.unwrap_err();
    assert_matches!(error, Error::NewerSchema { found: 99, known: 1 });
    assert_eq!(rig.rows_in("workflow_schema").await, 2);
}

async fn programs_that_open_at_once_migrate_once(rig: &Rig) {
    for table in "schema instances waits history event_ids pruned kept held outbox".split(' ') {
        rig.execute(format!("DROP TABLE workflow_{table}")).await;
    }
    if rig.url.starts_with("postgres") {
        rig.execute("DROP DOMAIN workflow_version, workflow_state").await;
        rig.execute("DROP FUNCTION workflow_is_kept, workflow_lock").await;
    }
    try_join_all((0..4).map(|_| rig.builder().open(&rig.url))).await.unwrap();
    assert_eq!(rig.rows_in("workflow_schema").await, 1);
}

async fn the_schema_refuses_a_record_that_could_not_be_read(rig: &Rig) {
    rig.meter(1).await;
    for update in [
        "UPDATE workflow_instances SET state = 'asleep'",
        "UPDATE workflow_instances SET version = -1",
        "UPDATE workflow_instances SET version = 4294967296",
    ] {
        let error = sqlx::query(update).execute(rig.store.pool()).await.unwrap_err();
        assert!(error.as_database_error().is_some_and(|it| it.is_check_violation()), "{error}");
    }
}

#[tokio::test]
async fn a_newer_file_keeps_every_byte() {
    let rig = Rig::sqlite().await;
    rig.execute("INSERT INTO workflow_schema VALUES (99)").await;
    // The copy has SQLite's default journal mode, which the store would change.
    let copy = format!("{}.copy", rig.url);
    sqlx::query("VACUUM INTO $1").bind(&copy).execute(rig.store.pool()).await.unwrap();
    let before = std::fs::read(&copy).unwrap();
    assert_matches!(Store::builder().open(&copy).await, Err(Error::NewerSchema { .. }));
    assert!(std::fs::read(&copy).unwrap() == before);
}

#[tokio::test]
async fn any_path_names_a_durable_file() {
    let folder = TempDir::new().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    let odd = path("a b?mode=ro#%41ü.db");
    for (location, file) in
        [(odd.clone(), odd), (format!("sqlite://{}", path("b.db")), path("b.db"))]
    {
        let store = Store::builder().open(&location).await.unwrap();
        assert!(std::fs::exists(file).unwrap());
        let synchronous = sqlx::query_scalar::<_, i64>("PRAGMA synchronous");
        assert_eq!(synchronous.fetch_one(store.pool()).await.unwrap(), 2, "2 is FULL");
    }
}

#[tokio::test]
async fn a_database_in_memory_serves_for_tests() {
    let builder = Clerk::register(&Default::default(), Store::builder());
    let store = builder.open("sqlite::memory:").await.unwrap();
    let started = store.start::<meter::Instance>(meter::Input { meter_id: 1 }).await.unwrap();
    assert_eq!(store.list().await.unwrap(), [started.instance]);
}

#[tokio::test]
async fn bad_locations_are_refused() {
    let error = async |location| Store::builder().open(location).await.unwrap_err().to_string();
    assert_eq!(
        error("other://").await,
        "the store runs on `sqlite:` and `postgres:`, not on `other:`"
    );
    assert!(error("").await.contains("the path of the database is empty"));

    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "These are somebody's notes, and no database.").unwrap();
    assert!(error(file.path().to_str().unwrap()).await.contains("not a database"));
}
