//! Workflow definitions in XML as static state machines.
//!
//! [`include_workflow!`] reads a definition while your crate compiles and generates a machine for
//! it. This crate holds what is the same for every workflow: the [`Error`], [`Time`], [`Task`] and
//! [`Notification`] types, and the traits through which generic code drives any [`Workflow`].
//!
//! | Feature | What it makes available |
//! |---|---|
//! | `macros` (default) | [`include_workflow!`] |
//! | `std` (default) | `alloc` and the system clock |
//! | `alloc` | strings and lists on the heap |
//! | `heapless` | strings and lists inside the instance, for the option `capacity(...)` |
//! | `dates` | `DATE` and `DATETIME` data, as [jiff](https://docs.rs/jiff) types |
//! | `serde` | snapshots, for the option `serde` |
//! | `tracing`, `defmt` | ready-made logging of each [`Observation`] |

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod action;
mod definition;
mod error;
mod event;
mod machine;
mod money;
mod observe;
#[cfg(feature = "serde")]
mod snapshot;
mod supervise;
mod task;
mod text;
mod time;
mod value;

#[doc(hidden)]
pub mod support;

pub use action::{Action, Actions};
pub use definition::{ActivityRef, Definition, TransitionRef};
pub use error::{Cause, Error};
pub use event::{Event, EventId, Key};
pub use machine::{AsyncMachine, LocalMachine, Machine, Status, Workflow};
pub use money::Money;
pub use observe::Observation;
#[cfg(feature = "serde")]
pub use snapshot::{Refusal, RestoreError, restore};
pub use supervise::{Supervised, Supervisor, Waypoint};
pub use task::{AnswerForm, BusinessObject, Choice, Notification, Question, Task, Work};
pub use text::{LocalizedText, Message};
pub use time::Time;
pub use value::Value;

#[cfg(feature = "heapless")]
pub use heapless;
#[cfg(feature = "dates")]
pub use jiff::{
    self,
    civil::{Date, DateTime},
};

/// Generates the state machine for a workflow definition, in place.
///
/// The path is relative to the package's `Cargo.toml`. Editing the file rebuilds the crate.
///
/// ```text
/// mod hearing {
///     workflow_runtime::include_workflow!("workflows/hearing.xml");
/// }
/// ```
///
/// Options follow the path:
///
/// | Option | Effect |
/// |---|---|
/// | `capacity(string = 32, list = 8)` | Strings and lists live inside the instance. |
/// | `async`, `async(local)` | The host is called asynchronously; `local` drops `Send`. |
/// | `serde` | `Instance` and `Event` are `Serialize` and `Deserialize`. |
/// | `subflows("a.xml", ...)` | The files that hold the child processes. |
/// | `allow(lint, ...)`, `deny(lint, ...)` | Lint levels. |
#[cfg(feature = "macros")]
#[macro_export]
macro_rules! include_workflow {
    ($($arguments:tt)*) => {
        $crate::support::expand_workflow! { $crate; $($arguments)* }
    };
}
