//! How large the machine's functions may be. rustc's time for one grows faster than its length, far
//! more so with awaits, and each async level costs it several of its 128 query levels.

pub struct Limits {
    /// How deep calls nest.
    pub height: usize,
    /// How many host calls one function has in a row.
    pub calls: usize,
    /// How many arms or calls a function has before it is split.
    pub parts: usize,
    /// A function with more jumps dispatches them all.
    pub jumps: usize,
    /// With more waits, `raise` only marks their branches, and a sweep advances them.
    pub direct_waits: usize,
    /// How many states a machine has before `raise` gets a function for each such wait. From there
    /// on, one `match` for all would not be inlined. `async` has no level to spare for that.
    pub matched_states: usize,
    /// With more plain deliveries, they become a table of routes. That has no place for the state
    /// that must be written before an await.
    pub plain_deliveries: usize,
    /// Whether a host call is cheaper to check twice than in a function of its own.
    pub copies_calls: bool,
}

impl Limits {
    pub const SYNC: Self = Self {
        height: 32,
        calls: 64,
        parts: 128,
        jumps: usize::MAX,
        direct_waits: usize::MAX,
        matched_states: 768,
        plain_deliveries: 256,
        copies_calls: true,
    };
    pub const ASYNC: Self = Self {
        height: 4,
        calls: 24,
        parts: 24,
        jumps: 24,
        direct_waits: 32,
        matched_states: usize::MAX,
        plain_deliveries: usize::MAX,
        copies_calls: false,
    };
}
