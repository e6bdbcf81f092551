//! Drives generated machines and the reference interpreter through the same seeded scripts, and
//! compares all that either lets anybody see.
//!
//! | Variable | Meaning | Default |
//! |---|---|---|
//! | `DIFFERENTIAL_SEED` | The first seed | 0 |
//! | `DIFFERENTIAL_COUNT` | How many definitions are compiled | 24 |
//! | `DIFFERENTIAL_SIZE` | Roughly how many activities each has | 12 |
//! | `DIFFERENTIAL_LINTS` | How many definitions the lints are tried on | 1000 |
//!
//! The seeds take turns at the default options, `capacity`, and `async` with `serde`. `cases` has
//! definitions for what the seeds seldom reach. A failure prints the script so far and the path of
//! the XML, beside which the generated code lies.

mod describe;
mod reference;
mod sample;
mod script;
mod subject;
mod tree;
mod world;

pub use reference::Reference;
pub use script::{Script, compare};
pub use subject::{Accessors, Async, Durable, Plain, Subject};
pub use tree::{FromTree, ToTree, Tree};
pub use world::{Callee, Failure, Failures, Reply, World};
