//! What generated code calls. None of it is public API.

#![allow(missing_docs)]

mod branches;
mod failure;
mod features;
mod number;
pub(crate) mod reflect;
pub(crate) mod storage;
mod table;
mod timer;

#[cfg(feature = "alloc")]
pub use alloc::{string::String, vec::Vec};

pub use core::hint::cold_path;

pub use branches::Branches;
pub use failure::{Acceptance, Failure, Fault, accepted, is_taken, note, refuse, report};
pub use features::{require_alloc, require_dates, require_heapless, require_serde};
pub use number::Number;
pub use reflect::{Field, Part, Record, State, StateRow, debug, equal};
#[cfg(feature = "serde")]
pub use serde;
pub use storage::{list_for, position, push, text};
pub use table::{pair, u16_at, u32_at};
pub use timer::{NEVER, Timer, ahead, later, millis};
#[cfg(feature = "macros")]
pub use workflow_macros::expand_workflow;

pub use crate::action::{ActionRows, ActionTemplate};
pub use crate::definition::{Ids, Names};
#[cfg(feature = "serde")]
pub use crate::snapshot::{Blank, Fill, Load, save, snapshots};
use crate::{Event, Workflow};

pub fn awaits<W: Workflow>(instance: &W, event: &W::Event) -> bool {
    let (event, mut is_awaited) = (event.id(), false);
    instance.for_each_awaited(&mut |awaited| is_awaited |= awaited.accepts(&event));
    is_awaited
}
