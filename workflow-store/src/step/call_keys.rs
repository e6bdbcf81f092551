//! Keys that stay the same when a host call is repeated.
//!
//! A key is a hash of the instance's seed, the event that led to the call, the method, and how many
//! keys that pair has used. A crash rolls the count back with the step, whatever other events come
//! before the repeat. A call that fails keeps its key for the next one, in a retry, with the same
//! method and arguments.

use std::collections::BTreeMap;
use std::fmt::Debug;

use serde::{Deserialize, Serialize};
use uuid::Uuid;
use workflow_runtime::ActivityRef;

use crate::machine::Call;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct CallKeys {
    seed: Uuid,
    /// Only calls that asked for a key or failed count, so most instances store nothing here.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    used: BTreeMap<String, u64>,
    /// In the order in which a retry takes them up.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    parked: Vec<Parked>,
    #[serde(skip)]
    event: String,
    #[serde(skip)]
    is_retry: bool,
    /// Those of the latest call. They are only hashed for a call that fails or may be a repeat.
    #[serde(skip)]
    arguments: String,
    /// The call that has not finished, and its key once it has one.
    #[serde(skip)]
    unfinished: Option<(&'static str, Option<Uuid>)>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Parked {
    activity: Option<String>,
    method: String,
    arguments: Uuid,
    key: Uuid,
}

impl CallKeys {
    /// A start that is repeated with the same idempotency key gets the same call keys.
    pub fn new(workflow: &str, start_key: Option<&str>) -> Self {
        let seed = start_key.map_or_else(Uuid::new_v4, |key| {
            Uuid::new_v5(&Uuid::new_v5(&Uuid::nil(), workflow.as_bytes()), key.as_bytes())
        });
        Self { seed, ..Self::default() }
    }

    pub fn prepare(&mut self, call: Call<'_>) {
        self.is_retry = matches!(call, Call::Retry);
        self.event = match call {
            Call::Raise(event) => event.address.to_string(),
            Call::Abort => "abort".to_owned(),
            Call::Run | Call::Retry => String::new(),
        };
    }

    pub fn begin(&mut self, method: &'static str, arguments: &[&dyn Debug]) {
        self.arguments = format!("{arguments:?}");
        let hash = self.is_retry.then(|| self.hash_arguments());
        let is_same = |call: &Parked| call.method == method && Some(call.arguments) == hash;
        let repeated = self.parked.iter().position(is_same);
        self.unfinished = Some((method, repeated.map(|index| self.parked.remove(index).key)));
    }

    pub fn current(&mut self) -> Uuid {
        let (method, key) = self.unfinished.get_or_insert(("", None));
        *key.get_or_insert_with(|| {
            let site = format!("{method} {}", self.event);
            let used = self.used.entry(site.clone()).or_default();
            *used += 1;
            Uuid::new_v5(&self.seed, format!("{used} {site}").as_bytes())
        })
    }

    pub fn finish(&mut self) {
        self.unfinished = None;
    }

    /// Keeps the key of the call that has just failed, if it was a call that failed.
    pub fn park(&mut self, activity: Option<ActivityRef>) {
        let Some((method, _)) = self.unfinished else { return };
        let activity = activity.map(|activity| activity.id().to_owned());
        let call = Parked {
            activity,
            method: method.to_owned(),
            arguments: self.hash_arguments(),
            key: self.current(),
        };
        // A retry stops at its first failure, so this call comes before those it did not reach.
        self.parked.insert(if self.is_retry { 0 } else { self.parked.len() }, call);
        self.finish();
    }

    /// Puts the parked calls in branch order, and forgets those of cancelled branches.
    pub fn follow(&mut self, active: &[ActivityRef]) {
        let place = |call: &Parked| match &call.activity {
            Some(id) => active.iter().position(|activity| activity.id() == id),
            None => Some(active.len()),
        };
        self.parked.retain(|call| place(call).is_some());
        self.parked.sort_by_cached_key(place);
    }

    pub fn forget_parked(&mut self) {
        self.parked.clear();
    }

    fn hash_arguments(&self) -> Uuid {
        Uuid::new_v5(&self.seed, self.arguments.as_bytes())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_call_with_other_arguments_does_not_take_a_parked_key() {
        let mut keys = CallKeys::new("Deal", None);
        keys.begin("bill", &[&2]);
        let parked = keys.current();
        keys.park(None);

        keys.prepare(Call::Retry);
        keys.begin("bill", &[&1]);
        assert_ne!(keys.current(), parked);
        keys.begin("bill", &[&2]);
        assert_eq!(keys.current(), parked);
    }
}
