//! All that differs between SQLite and PostgreSQL once they are open.

use super::{Statement, sql};

/// SQLite has one writer at a time, so it needs none of the locks that PostgreSQL does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    Sqlite,
    Postgres,
}

impl Dialect {
    pub(super) fn begin(self) -> &'static str {
        match self {
            Self::Sqlite => "BEGIN IMMEDIATE",
            // A statement that follows a lock must see what the last holder committed.
            Self::Postgres => "BEGIN ISOLATION LEVEL READ COMMITTED",
        }
    }

    pub(super) fn spell_schema(self, migration: &str) -> String {
        let (serial, clustered) = match self {
            Self::Sqlite => ("INTEGER PRIMARY KEY AUTOINCREMENT", "WITHOUT ROWID"),
            Self::Postgres => ("BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY", ""),
        };
        migration.replace("{serial}", serial).replace("{clustered}", clustered)
    }

    /// Ends a query whose rows are to be locked.
    pub fn for_update(self) -> Statement {
        self.on_postgres(sql!("FOR UPDATE")).unwrap_or_default()
    }

    /// Ends a query that locks rows which nobody else has.
    pub fn for_update_if_free(self) -> Statement {
        self.on_postgres(sql!("FOR UPDATE SKIP LOCKED")).unwrap_or_default()
    }

    /// Takes the lock with this name until the transaction ends.
    pub(super) fn lock(self, name: &str) -> Option<Statement> {
        self.on_postgres(sql!("SELECT pg_advisory_xact_lock(hashtextextended(?, 22342))", name))
    }

    /// Takes a share in each of these locks until the transaction ends.
    pub fn share_locks<'a>(self, names: impl Iterator<Item = &'a str>) -> Option<Statement> {
        let share =
            |name: &str| sql!("pg_advisory_xact_lock_shared(hashtextextended(?, 22342))", name);
        self.on_postgres(sql!("SELECT").then(Statement::join(names.map(share), ",")))
    }

    /// Makes one round trip of statements that touch different rows. Only the last may be a query.
    pub(super) fn combine(self, mut statements: Vec<Statement>) -> Statement {
        if self == Self::Sqlite || statements.len() < 2 {
            return Statement::join(statements, ";");
        }
        let last = statements.pop().unwrap_or_default();
        let tables = (1..).zip(statements).map(|(number, part)| part.into_common_table(number));
        sql!("WITH").then(Statement::join(tables, ",")).then(last)
    }

    /// How many steps it pays to run side by side.
    pub fn lanes(self) -> usize {
        match self {
            Self::Sqlite => 1,
            Self::Postgres => 4,
        }
    }

    fn on_postgres(self, statement: Statement) -> Option<Statement> {
        (self == Self::Postgres).then_some(statement)
    }
}
