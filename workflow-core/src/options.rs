//! The options that the macro, the build script and the command share.

use std::collections::HashMap;

use crate::diagnostic::{Code, Level};

/// How definitions are checked and what is generated for them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// Inline storage for strings and lists, instead of the heap.
    pub capacity: Option<Capacity>,
    /// Whether the host is called synchronously.
    pub concurrency: Concurrency,
    /// Whether `Instance` and `Event` are `Serialize` and `Deserialize`.
    pub serde: bool,
    /// The lints that do not have their default level.
    pub levels: HashMap<Code, Level>,
}

/// The room that each string and each list has inside an instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capacity {
    /// Bytes of UTF-8 in a string.
    pub string: usize,
    /// Items in a list.
    pub list: usize,
}

impl Capacity {
    /// The largest capacity of either kind.
    pub const MAX: usize = u16::MAX as usize;
}

impl Default for Capacity {
    fn default() -> Self {
        Self { string: 32, list: 8 }
    }
}

/// How the generated code calls the host.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Concurrency {
    /// Plain calls.
    #[default]
    Sync,
    /// Async calls, with hosts and futures that are `Send`.
    Async,
    /// Async calls that stay on one thread.
    AsyncLocal,
}

impl Options {
    /// Whether a store can watch and steer the instance through its host.
    pub fn is_supervised(&self) -> bool {
        self.serde && self.concurrency == Concurrency::Async
    }

    /// Checks that code can be generated with these options, or says why not.
    pub fn validate(&self) -> Result<(), String> {
        let mut sizes =
            self.capacity.iter().flat_map(|it| [("string", it.string), ("list", it.list)]);
        match sizes.find(|(_, size)| !(1..=Capacity::MAX).contains(size)) {
            Some((name, _)) => {
                Err(format!("the capacity of a {name} must be from 1 to {}", Capacity::MAX))
            }
            None => Ok(()),
        }
    }
}
