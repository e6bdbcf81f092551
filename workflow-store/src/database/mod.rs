//! The connections, and the little that depends on the kind of database.

mod dialect;
mod json;
mod schema;
mod statement;
mod transaction;

use std::time::Duration;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use sqlx::any::{AnyPoolOptions, AnyRow};
use sqlx::{AnyConnection, AnyPool, Connection, Executor};

pub(crate) use self::dialect::Dialect;
pub(crate) use self::json::{json_in, to_json};
pub(crate) use self::statement::{Statement, sql, time_in};
pub(crate) use self::transaction::Transaction;
use crate::{Error, Result};

/// How long to wait for a connection. `SQLITE_SETTINGS` waits as long for the write lock.
const PATIENCE: Duration = Duration::from_mins(1);
const SQLITE_SETTINGS: &str =
    "PRAGMA busy_timeout = 60000; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON";

#[derive(Debug)]
pub(crate) struct Database {
    pub dialect: Dialect,
    pub pool: AnyPool,
    /// On SQLite a single connection, so that steps queue in order instead of polling for the lock.
    writers: AnyPool,
}

impl Database {
    /// Connects to a URL or to the SQLite file at a path, and migrates the schema.
    pub async fn open(location: &str, connections: u32) -> Result<Self> {
        sqlx::any::install_default_drivers();
        let options = AnyPoolOptions::new().max_connections(connections).acquire_timeout(PATIENCE);
        match location.split_once(':') {
            Some(("postgres" | "postgresql", _)) => Self::postgres(location, options).await,
            Some(("sqlite", _)) => Self::sqlite(location, options).await,
            Some((scheme, rest)) if rest.starts_with("//") => {
                Err(Error::UnsupportedDatabase(scheme.to_owned()))
            }
            _ => {
                let url = format!("sqlite:{}", utf8_percent_encode(location, NON_ALPHANUMERIC));
                Self::sqlite(&url, options).await
            }
        }
    }

    async fn postgres(url: &str, options: AnyPoolOptions) -> Result<Self> {
        probe(url, "SELECT 1").await?;
        let pool = options.connect_lazy(url)?;
        let database = Self { dialect: Dialect::Postgres, writers: pool.clone(), pool };
        schema::migrate(&database).await?;
        Ok(database)
    }

    async fn sqlite(url: &str, options: AnyPoolOptions) -> Result<Self> {
        if url == "sqlite:" {
            // SQLite would open a temporary database, and lose it without a word.
            return Err(
                sqlx::Error::Configuration("the path of the database is empty".into()).into()
            );
        }
        let url = match url.split_once('?') {
            None => format!("{url}?mode=rwc"),
            Some((_, query)) if query.contains("mode=") => url.to_owned(),
            Some(_) => format!("{url}&mode=rwc"),
        };
        let options = options.test_before_acquire(false).after_connect(|connection, _| {
            Box::pin(async move { connection.execute(SQLITE_SETTINGS).await.map(drop) })
        });
        let writer = options.clone().max_connections(1).idle_timeout(None).max_lifetime(None);
        probe(&url, SQLITE_SETTINGS).await?;
        let writers = writer.connect_lazy(&url)?;
        let mut database = Self { dialect: Dialect::Sqlite, pool: writers.clone(), writers };
        schema::migrate(&database).await?;

        // This changes the file, so it comes after the check for a newer schema.
        let journal: String = despite_conflicts(|| async {
            Ok(sqlx::query_scalar("PRAGMA journal_mode = WAL").fetch_one(&database.writers).await?)
        })
        .await?;
        // A database in memory belongs to its one connection.
        if journal != "memory" {
            database.pool = options.connect_lazy(&url)?;
        }
        Ok(database)
    }

    pub async fn begin(&self) -> Result<Transaction> {
        Ok(Transaction::new(self.writers.begin_with(self.dialect.begin()).await?, self.dialect))
    }

    /// Runs a query outside any transaction.
    pub async fn read(&self, query: Statement) -> Result<Vec<AnyRow>> {
        Ok(query.into_query(self.dialect).fetch_all(&self.pool).await?)
    }

    pub async fn close(&self) {
        self.pool.close().await;
        self.writers.close().await;
    }
}

/// Fails at once and with the cause, where a pool would keep trying and then report a timeout.
async fn probe(url: &str, script: &'static str) -> Result<()> {
    let mut connection = AnyConnection::connect(url).await?;
    connection.execute(script).await?;
    Ok(connection.close().await?)
}

/// Repeats a transaction that lost against another one, a few times.
pub(crate) async fn despite_conflicts<T, F>(attempt: impl Fn() -> F) -> Result<T>
where
    F: Future<Output = Result<T>>,
{
    for pause in [5, 20, 80, 320] {
        match attempt().await {
            Err(error) if error.is_conflict() => {}
            result => return result,
        }
        tokio::time::sleep(Duration::from_millis(pause)).await;
    }
    attempt().await
}
