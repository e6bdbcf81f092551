//! Raising an event, from outside or from a host.

use std::fmt;
use std::time::Duration;

use futures_util::future::BoxFuture;
use serde::Serialize;
use workflow_runtime::{Event, Time};

use crate::database::{Transaction, despite_conflicts, sql, to_json};
use crate::deliver::{Attempt, Delivery};
use crate::error::check_key;
use crate::event::Envelope;
use crate::{InstanceId, Record, Result, Store, Tx};

/// What became of an event.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// These instances have accepted it, and this is how they stand now.
    Delivered(Vec<Record>),
    /// It is stored: until a wait for it opens, or until the instance that awaits it can move.
    Kept,
    /// An event with the same class, type and id was delivered or kept before. Nothing changed.
    Duplicate,
    /// Nothing awaits it. Nothing changed, and its id may be used again.
    Unmatched,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Delivered(_) => "delivered",
            Self::Kept => "kept",
            Self::Duplicate => "duplicate",
            Self::Unmatched => "unmatched",
        })
    }
}

/// An event that is raised when this is awaited, from [`Store::raise`] or [`Tx::raise`].
#[derive(Debug)]
#[must_use = "nothing is raised until this is awaited"]
pub struct Raise<'a, By> {
    by: &'a By,
    event: Result<Envelope>,
    id: Option<String>,
    keep_for: Option<Duration>,
}

impl Store {
    /// Takes an event to each instance that awaits it, of any workflow and version, and runs those
    /// until they wait again. Awaiting this gives the [`Outcome`].
    pub fn raise(&self, event: impl Event + Serialize) -> Raise<'_, Self> {
        Raise::new(self, Envelope::new(&event))
    }

    async fn deliver(&self, event: &Envelope) -> Result<Outcome> {
        let mut delivery = Delivery::new(self);
        loop {
            let mut transaction = self.database().begin().await?;
            if let Attempt::Done(outcome) = delivery.attempt(&mut transaction, event).await?
                && delivery.commit(transaction).await?
            {
                return outcome;
            }
        }
    }
}

impl Tx {
    /// Raises an event if the current call and its step commit.
    ///
    /// The worker delivers it, after the events that this instance raised before, and writes the
    /// [`Outcome`] to this instance's history.
    pub fn raise(&mut self, event: impl Event + Serialize) -> Raise<'_, Self> {
        Raise::new(self, Envelope::new(&event))
    }
}

impl<'a, By> Raise<'a, By> {
    fn new(by: &'a By, event: Result<Envelope>) -> Self {
        Self { by, event, id: None, keep_for: None }
    }

    /// Gives the event an id, so that a repeat does nothing.
    pub fn id(mut self, id: impl Into<String>) -> Self {
        self.id = Some(id.into());
        self
    }

    /// If nothing awaits the event, keeps it this long for the first instance that does.
    pub fn keep_for(mut self, duration: Duration) -> Self {
        self.keep_for = Some(duration);
        self
    }

    fn seal(self, now: Time) -> Result<Envelope> {
        check_key(self.id.as_deref())?;
        let mut event = self.event?;
        event.id = self.id;
        if let Some(duration) = self.keep_for {
            event.keep_until(now + duration);
        }
        Ok(event)
    }
}

impl<'a> IntoFuture for Raise<'a, Store> {
    type Output = Result<Outcome>;
    type IntoFuture = BoxFuture<'a, Self::Output>;

    fn into_future(self) -> Self::IntoFuture {
        Box::pin(async move {
            let store = self.by;
            let event = self.seal(store.now())?;
            despite_conflicts(|| store.deliver(&event)).await
        })
    }
}

impl<'a> IntoFuture for Raise<'a, Tx> {
    type Output = Result<()>;
    type IntoFuture = BoxFuture<'a, Self::Output>;

    fn into_future(self) -> Self::IntoFuture {
        Box::pin(async move {
            let (loan, now) = (self.by.loan(), self.by.now());
            let event = self.seal(now)?;
            post(&mut *loan.enter().await?, loan.instance, loan.step, &event).await
        })
    }
}

/// Leaves an event to the worker, which writes its outcome to the history of this step.
pub(crate) async fn post(
    transaction: &mut Transaction,
    sender: InstanceId,
    step: i64,
    event: &Envelope,
) -> Result<()> {
    let insert = sql!(
        "INSERT INTO workflow_outbox (instance_id, step, envelope) VALUES (?, ?, ?)",
        sender,
        step,
        to_json(event)?,
    );
    transaction.leaves_work = true;
    transaction.execute(insert).await.map(drop)
}
