//! Durable instances of generated workflows, on SQLite and PostgreSQL.
//!
//! Generate a workflow with the options `async` and `serde`, [register](Builder::register) it with
//! a function that makes its host from a [`Tx`], and open a [`Store`]. Each step of an instance is
//! then one transaction, which holds its snapshot, its waits, its deadlines, its history and
//! whatever the host wrote.
//!
//! Effects outside the database happen **at least once**; see [`Tx::call_key`].

mod builder;
mod control;
mod database;
mod deliver;
mod error;
mod event;
mod history;
mod list;
mod machine;
mod raise;
mod record;
mod start;
mod step;
mod store;
mod tx;
mod versions;
mod worker;

pub use builder::{Backoff, Builder};
pub use error::{Error, Misfit, Result};
pub use event::AnyEvent;
pub use history::{Entry, EntryKind};
pub use list::List;
pub use machine::Durable;
pub use raise::{Outcome, Raise};
pub use record::{InstanceId, Record, State};
pub use sqlx;
pub use start::{Start, Started};
pub use store::Store;
pub use tx::{Tx, Watcher};
pub use uuid::Uuid;
pub use versions::{Stranded, Upgraded};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Manual;
