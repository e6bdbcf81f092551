//! All that differs between SQLite and PostgreSQL once they are open.

use std::time::Duration;

use super::{Statement, sql};

/// Each word of the migrations, with what it means on SQLite and on PostgreSQL.
const SCHEMA_WORDS: [(&str, &str, &str); 4] = [
    (
        "{serial}",
        "INTEGER PRIMARY KEY AUTOINCREMENT",
        "BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY",
    ),
    ("{clustered}", "WITHOUT ROWID", ""),
    ("{version}", "BIGINT CHECK (version BETWEEN 0 AND 4294967295)", "workflow_version"),
    (
        "{state}",
        "TEXT CHECK (state IN ('new', 'waiting', 'parked', 'suspended', 'complete', 'aborted'))",
        "workflow_state",
    ),
];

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

    /// What comes before the number of a parameter.
    pub(super) fn parameter(self) -> &'static str {
        match self {
            // Once it has statistics, SQLite compiles a statement again for each value of a bare
            // parameter. The plus changes nothing else.
            Self::Sqlite => "+$",
            Self::Postgres => "$",
        }
    }

    pub(super) fn spell_schema(self, migration: &str) -> String {
        SCHEMA_WORDS.iter().fold(migration.to_owned(), |text, &(word, sqlite, postgres)| {
            text.replace(word, if self == Self::Sqlite { sqlite } else { postgres })
        })
    }

    /// Ends a query whose instances are to be locked.
    pub fn for_update(self) -> Statement {
        self.on_postgres(sql!("FOR UPDATE OF workflow_instances")).unwrap_or_default()
    }

    /// Ends a query that locks rows which nobody else has.
    pub fn for_update_if_free(self) -> Statement {
        self.on_postgres(sql!("FOR UPDATE SKIP LOCKED")).unwrap_or_default()
    }

    /// Keeps other transactions from migrating, until this one ends.
    pub(super) fn lock_schema(self) -> Option<Statement> {
        self.on_postgres(sql!("SELECT pg_advisory_xact_lock(hashtextextended('schema', 22342))"))
    }

    /// Waits for the transactions that open a wait for this event and key, and makes later ones
    /// wait for this one. The waits without a key come last, as all keys share them.
    pub fn lock_waits(self, event: &str, key: &str) -> Option<Statement> {
        self.on_postgres(sql!(
            "SELECT pg_advisory_xact_lock(workflow_lock(?, event_key))
            FROM unnest(ARRAY[?, '']) AS event_key",
            event,
            key,
        ))
    }

    /// A script that has the transaction's statements cancelled after this long, unless the
    /// connection has a limit of its own.
    pub fn limit_statements(self, limit: Duration) -> String {
        let millis = limit.as_millis().clamp(1, i32::MAX as u128);
        match self {
            Self::Sqlite => String::new(),
            Self::Postgres => format!(
                "SELECT set_config('statement_timeout', '{millis}', true)
                WHERE current_setting('statement_timeout') = '0';"
            ),
        }
    }

    /// The condition that an event is kept for the wait whose event and key are `column1` and
    /// `column2`. It takes a share in the wait's [lock](Self::lock_waits) before it looks.
    pub fn is_kept(self) -> Statement {
        match self {
            Self::Sqlite => sql!(
                "CASE column2 WHEN '' THEN EXISTS (SELECT 1 FROM workflow_kept WHERE event = column1)
                ELSE EXISTS (SELECT 1 FROM workflow_kept WHERE event = column1 AND event_key = column2)
                END"
            ),
            Self::Postgres => sql!("workflow_is_kept(column1, column2)"),
        }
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
