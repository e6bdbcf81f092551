//! The analyses of a checked workflow that the lints and the lowering have in common.

// Only the phases see this, never a user.
#![allow(missing_docs)]

mod assigned;
mod ending;
mod order;
mod steps;
pub mod walk;

pub use assigned::{Assigned, starts_unset, unset_key};
pub use ending::{Ending, Told};
pub use order::compare;
pub use steps::{Effect, Step, StepId, Steps, Written};
