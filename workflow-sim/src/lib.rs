//! The reference interpreter: `docs/semantics.md` as a program.
//!
//! It runs the checked model with dynamic values, and shares no logic with the code generator. That
//! makes it the yardstick for generated machines, and the engine of `workflow run`.
//!
//! Fill a [`Data`] with the inputs, start an [`Instance`] from it, and drive that with a [`Host`],
//! which gets a [`Trace`] of each step.

mod compose;
mod condition;
mod data;
mod error;
mod event;
mod host;
mod instance;
#[cfg(feature = "random")]
pub mod random;
mod read;
mod trace;
mod value;

pub use data::{Data, Item};
pub use error::{Error, Fault};
pub use event::{Answer, Awaited, Event};
pub use host::{Action, Host, Message, Notification, Site, Task, Work};
pub use instance::Instance;
pub use trace::{Finding, Term, Trace, Verdict};
pub use value::Value;
pub use workflow_runtime::{Date, DateTime, Money, Status, Time};
