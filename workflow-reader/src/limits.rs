//! How large a definition may be. `docs/format.md` states the same numbers.

/// The bytes of one file.
pub(crate) const FILE_SIZE: usize = 32 << 20;
/// The activities of one definition.
pub(crate) const ACTIVITIES: usize = 50_000;
/// The levels of elements, brackets, structs or synchronous subflows.
pub(crate) const NESTING: usize = 64;
/// The levels of parallel blocks and synchronous subflows together, for an async host. Each level
/// nests futures, and rustc gives up on computing the layout of deeper ones.
pub(crate) const ASYNC_NESTING: usize = 6;
