//! SQL that can be put together from pieces, with every value bound as a parameter.

use core::fmt::NumBuffer;

use sqlx::any::{AnyArguments, AnyRow};
use sqlx::query::Query;
use sqlx::{Any, AssertSqlSafe, Row};
use workflow_runtime::Time;

use super::Dialect;
use crate::{InstanceId, Result};

/// A [`Statement`] from a constant text and one value for each `?` in it.
macro_rules! sql {
    ($text:expr $(, $value:expr)* $(,)?) => {
        $crate::database::Statement::new($text, vec![$($value.into()),*])
    };
}
pub(crate) use sql;

/// A statement or a piece of one. Its text can only come from constants.
#[derive(Clone, Debug, Default)]
pub(crate) struct Statement {
    text: String,
    values: Vec<Value>,
}

impl Statement {
    pub fn new(text: &'static str, values: Vec<Value>) -> Self {
        Self { text: text.to_owned(), values }
    }

    pub fn then(mut self, next: Self) -> Self {
        self.text.reserve(1 + next.text.len());
        self.text.push(' ');
        self.text.push_str(&next.text);
        self.values.extend(next.values);
        self
    }

    pub fn join(pieces: impl IntoIterator<Item = Self>, separator: &'static str) -> Self {
        let joined = pieces.into_iter().reduce(|all, next| all.then(sql!(separator)).then(next));
        joined.unwrap_or_default()
    }

    /// The condition that one of `conditions` holds.
    pub fn any_of(conditions: impl IntoIterator<Item = Self>) -> Self {
        let mut conditions = conditions.into_iter().peekable();
        match conditions.peek() {
            Some(_) => sql!("(").then(Self::join(conditions, "OR")).then(sql!(")")),
            None => sql!("FALSE"),
        }
    }

    /// This as the common table expression with this number.
    pub(super) fn into_common_table(self, number: usize) -> Self {
        Self { text: format!("part{number} AS ({})", self.text), values: self.values }
    }

    pub(super) fn into_query(self, dialect: Dialect) -> Query<'static, Any, AnyArguments> {
        let mut numbered = String::with_capacity(self.text.len() + 4 * self.values.len());
        let mut pieces = self.text.split('?');
        numbered.extend(pieces.next());
        for (number, piece) in (1_usize..).zip(pieces) {
            numbered.extend([
                dialect.parameter(),
                number.format_into(&mut NumBuffer::new()),
                piece,
            ]);
        }
        let query = sqlx::query(AssertSqlSafe(numbered));
        self.values.into_iter().fold(query, |query, value| match value {
            Value::Integer(integer) => query.bind(integer),
            Value::Text(text) => query.bind(text),
        })
    }
}

/// A parameter. PostgreSQL needs to know the type of a null too.
#[derive(Clone, Debug)]
pub(crate) enum Value {
    Integer(Option<i64>),
    Text(Option<String>),
}

macro_rules! conversions {
    ($($source:ty => $variant:ident($convert:expr),)*) => {$(
        impl From<Option<$source>> for Value {
            fn from(value: Option<$source>) -> Self {
                Self::$variant(value.map($convert))
            }
        }

        impl From<$source> for Value {
            fn from(value: $source) -> Self {
                Some(value).into()
            }
        }
    )*};
}

conversions! {
    i64 => Integer(i64::from),
    u32 => Integer(i64::from),
    bool => Integer(i64::from),
    InstanceId => Integer(|id| id.0),
    Time => Integer(|time| time.as_millis().try_into().unwrap_or(i64::MAX)),
    String => Text(String::from),
    &str => Text(String::from),
}

/// Reads a column that holds a time.
pub(crate) fn time_in(row: &AnyRow, column: &str) -> Result<Option<Time>> {
    let millis: Option<i64> = row.try_get(column)?;
    Ok(millis.map(|millis| Time::from_millis(millis.try_into().unwrap_or(0))))
}
