//! The versions of the schema.

use sqlx::Row;

use super::{Database, Dialect, sql};
use crate::{Error, Result};

struct Migration {
    /// Runs first, and only on PostgreSQL.
    postgres: &'static str,
    common: &'static str,
}

/// A released migration never changes; the next one is appended.
const MIGRATIONS: &[Migration] = &[Migration {
    postgres: include_str!("migrations/1.postgres.sql"),
    common: include_str!("migrations/1.sql"),
}];

/// Brings the schema up to date in one transaction.
pub(super) async fn migrate(database: &Database) -> Result<()> {
    let mut transaction = database.begin().await?;
    transaction.lock(database.dialect.lock_schema()).await?;
    transaction
        .script("CREATE TABLE IF NOT EXISTS workflow_schema (version BIGINT NOT NULL)")
        .await?;
    let latest = sql!("SELECT version FROM workflow_schema ORDER BY version DESC LIMIT 1");
    let found = transaction.first(latest).await?.map_or(Ok(0), |row| row.try_get(0))?;
    let known = MIGRATIONS.len() as i64;
    if found > known {
        return Err(Error::NewerSchema { found, known });
    }
    for (version, migration) in (1_i64..).zip(MIGRATIONS).filter(|(version, _)| *version > found) {
        if database.dialect == Dialect::Postgres {
            transaction.script(migration.postgres).await?;
        }
        transaction.script(database.dialect.spell_schema(migration.common)).await?;
        transaction.execute(sql!("INSERT INTO workflow_schema VALUES (?)", version)).await?;
    }
    transaction.commit().await
}
