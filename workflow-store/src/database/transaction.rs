//! A transaction that writes.

use sqlx::any::AnyRow;
use sqlx::{Any, AnyConnection, AssertSqlSafe, Executor};

use super::{Dialect, Statement};
use crate::{Error, Result};

/// Bounds the size of a combined statement, and with it the variety in the statement cache.
const STATEMENTS_PER_TRIP: usize = 16;

/// Rolls back when it is dropped.
#[derive(Debug)]
pub(crate) struct Transaction {
    /// Gone while it is lent to a host.
    inner: Option<sqlx::Transaction<'static, Any>>,
    pub dialect: Dialect,
    /// Whether it has written something that the worker should do before its next poll.
    pub leaves_work: bool,
}

impl Transaction {
    pub(super) fn new(inner: sqlx::Transaction<'static, Any>, dialect: Dialect) -> Self {
        Self { inner: Some(inner), dialect, leaves_work: false }
    }

    /// Moves the transaction out, and leaves one whose every use fails.
    pub fn take(&mut self) -> Self {
        Self { inner: self.inner.take(), ..*self }
    }

    pub fn connection(&mut self) -> Option<&mut AnyConnection> {
        self.inner.as_deref_mut()
    }

    fn open(&mut self) -> Result<&mut AnyConnection> {
        self.connection().ok_or(Error::OutsideCall)
    }

    /// Returns the number of rows affected.
    pub async fn execute(&mut self, statement: Statement) -> Result<u64> {
        Ok(statement.into_query(self.dialect).execute(self.open()?).await?.rows_affected())
    }

    /// Executes statements that touch different rows, in few round trips. The last may be a query
    /// of yet other rows, which are returned.
    pub async fn execute_all(&mut self, statements: Vec<Statement>) -> Result<Vec<AnyRow>> {
        let (mut statements, mut rows) = (statements.into_iter(), Vec::new());
        while statements.len() > 0 {
            let trip =
                self.dialect.combine(statements.by_ref().take(STATEMENTS_PER_TRIP).collect());
            rows = self.all(trip).await?;
        }
        Ok(rows)
    }

    pub async fn all(&mut self, query: Statement) -> Result<Vec<AnyRow>> {
        Ok(query.into_query(self.dialect).fetch_all(self.open()?).await?)
    }

    pub async fn first(&mut self, query: Statement) -> Result<Option<AnyRow>> {
        Ok(query.into_query(self.dialect).fetch_optional(self.open()?).await?)
    }

    /// Executes the store's own statements without parameters.
    pub async fn script(&mut self, script: impl Into<String>) -> Result<()> {
        self.open()?.execute(AssertSqlSafe(script.into())).await?;
        Ok(())
    }

    /// Takes one of the dialect's locks, if it needs that.
    pub async fn lock(&mut self, lock: Option<Statement>) -> Result<()> {
        self.execute_all(Vec::from_iter(lock)).await.map(drop)
    }

    pub async fn commit(self) -> Result<()> {
        Ok(self.inner.ok_or(Error::OutsideCall)?.commit().await?)
    }
}
