//! Why an instance is parked, and which of its branches to retry when.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;

use serde::{Deserialize, Serialize};
use workflow_runtime::ActivityRef;

/// The failures of a parked instance.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Trouble {
    /// By the id of their activity, which is empty if it is not known.
    failures: BTreeMap<String, Setback>,
    /// The retries in a row that have got nowhere.
    pub retries: u32,
    pub retry_at: Option<u64>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Setback {
    error: String,
    is_transient: bool,
}

impl Trouble {
    /// The occurrences of a parallel activity share an entry, and one is enough to retry them all.
    pub fn add(&mut self, activity: Option<ActivityRef>, error: String, is_transient: bool) {
        let id = activity.map_or("", ActivityRef::id);
        let was_transient = self.failures.get(id).is_some_and(|other| other.is_transient);
        let is_transient = is_transient || was_transient;
        self.failures.insert(id.to_owned(), Setback { error, is_transient });
    }

    pub fn error(&self) -> String {
        Vec::from_iter(self.failures.values().map(|failure| &*failure.error)).join("; ")
    }

    /// Starts a retry of the branches whose failure was transient.
    pub fn begin_round(&mut self) -> Round {
        self.retry_at = None;
        self.failures.retain(|_, failure| !failure.is_transient);
        Round { lasting: self.failures.keys().cloned().collect(), ..Round::default() }
    }
}

/// Gives each parked branch one attempt. The machine's `retry` ends at the first failure, so the
/// next one has to pass over the branches that are still parked before that point.
#[derive(Debug, Default)]
pub(crate) struct Round {
    lasting: BTreeSet<String>,
    to_pass: usize,
    passed: usize,
}

impl Round {
    pub fn takes_up(&mut self, activity: Option<ActivityRef>) -> bool {
        let is_lasting = activity.is_some_and(|activity| self.lasting.contains(activity.id()));
        let takes_up = self.passed >= self.to_pass && !is_lasting;
        self.passed += usize::from(!takes_up);
        takes_up
    }

    /// The branch that was taken up last has failed again.
    pub fn go_on(&mut self) {
        self.to_pass = self.to_pass.max(mem::take(&mut self.passed)) + 1;
    }
}
