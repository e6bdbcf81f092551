//! Looking instances up.

use futures_util::future::BoxFuture;

use crate::database::{Database, Statement, sql};
use crate::error::check_key;
use crate::{Durable, InstanceId, Record, Result, State, Store};

/// A page of instances in the order of their ids, from [`Store::list`]. Await it for the records.
#[derive(Debug)]
#[must_use = "nothing is read until this is awaited"]
pub struct List<'a> {
    database: &'a Database,
    conditions: Statement,
    limit: u32,
}

impl Store {
    /// The instance with this id.
    pub async fn get(&self, id: InstanceId) -> Result<Option<Record>> {
        Ok(self.list().filter(sql!("id = ?", id)).await?.pop())
    }

    /// The instance of the workflow `W`, on any version, that was started with this key.
    pub async fn find<W: Durable>(&self, key: &str) -> Result<Option<Record>> {
        check_key(Some(key))?;
        Ok(self.list().workflow::<W>().filter(sql!("start_key = ?", key)).await?.pop())
    }

    /// Lists instances, by default the first 100 of all.
    pub fn list(&self) -> List<'_> {
        List::new(self.database())
    }
}

impl<'a> List<'a> {
    pub(crate) fn new(database: &'a Database) -> Self {
        Self { database, conditions: sql!("TRUE"), limit: 100 }
    }

    /// Only those in this state.
    pub fn state(self, state: State) -> Self {
        self.filter(sql!("state = ?", state.name()))
    }

    /// Only those that have not ended.
    pub fn live(self) -> Self {
        self.filter(sql!("state NOT IN (?, ?)", State::Complete.name(), State::Aborted.name()))
    }

    /// Only those with an [error](Record::error): parked, or unable to take a step.
    pub fn failing(self) -> Self {
        self.filter(sql!("error IS NOT NULL"))
    }

    /// Only those of the workflow `W`, on any version.
    pub fn workflow<W: Durable>(self) -> Self {
        self.filter(sql!("workflow = ?", W::definition().name()))
    }

    /// Only those on this version.
    pub fn version(self, version: u32) -> Self {
        self.filter(sql!("version = ?", version))
    }

    /// Only those after this one, which was the last of the previous page.
    pub fn after(self, id: InstanceId) -> Self {
        self.filter(sql!("id > ?", id))
    }

    /// At most this many.
    pub fn limit(self, limit: u32) -> Self {
        Self { limit, ..self }
    }

    pub(crate) fn filter(self, condition: Statement) -> Self {
        Self { conditions: self.conditions.then(sql!("AND")).then(condition), ..self }
    }
}

impl<'a> IntoFuture for List<'a> {
    type Output = Result<Vec<Record>>;
    type IntoFuture = BoxFuture<'a, Self::Output>;

    fn into_future(self) -> Self::IntoFuture {
        let query = Record::select(self.conditions).then(sql!("ORDER BY id LIMIT ?", self.limit));
        Box::pin(async move { self.database.read(query).await?.iter().map(Record::read).collect() })
    }
}
