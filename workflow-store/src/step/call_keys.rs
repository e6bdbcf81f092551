//! Keys that stay the same when a host call is repeated.
//!
//! A key is a hash of the instance's seed, the cause that set the branch in motion, the place of the
//! call, and a count of the calls there, which a crash rolls back with the step. So it depends
//! neither on other branches nor on what has failed on the way.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use uuid::Uuid;
use workflow_runtime::Time;

use crate::event::Envelope;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct CallKeys {
    seed: Uuid,
    /// The counts by place, for each [`Cause::counts`]. Only calls that asked for a key or failed
    /// count, so most instances store nothing here.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    used: BTreeMap<Uuid, BTreeMap<String, u64>>,
}

/// What has set a branch in motion. The default is the start, or nothing in particular.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Cause {
    digest: Uuid,
    /// An event with an id comes once, so it has counts of its own, which no other event can move.
    is_once: bool,
}

impl Cause {
    pub fn event(event: &Envelope) -> Self {
        let digest = hash(Uuid::nil(), &format!("{event} {}", event.fields));
        Self { digest, is_once: event.id.is_some() }
    }

    pub fn timer(due: Time) -> Self {
        Self { digest: Uuid::from_u128(due.as_millis().into()), is_once: false }
    }

    fn counts(self) -> Uuid {
        if self.is_once { self.digest } else { Uuid::nil() }
    }
}

impl CallKeys {
    pub fn random() -> Self {
        Self { seed: Uuid::new_v4(), ..Self::default() }
    }

    /// A start that is repeated with the same idempotency key gets the same call keys. Once
    /// instances have been `pruned`, the key may be that of another one.
    pub fn for_start(workflow: &str, key: &str, pruned: i64) -> Self {
        let era = hash(Uuid::nil(), &format!("{pruned} {workflow}"));
        Self { seed: hash(era, key), ..Self::default() }
    }

    /// The key for the next call at a place.
    pub fn next(&mut self, cause: Cause, place: &str) -> Uuid {
        let count = self.used.entry(cause.counts()).or_default().entry(place.into()).or_default();
        *count += 1;
        hash(self.seed, &format!("{} {count} {place}", cause.digest))
    }

    /// The key for a request that is the same whenever it is made.
    pub fn of_request(&self, request: &str) -> Uuid {
        hash(self.seed, request)
    }

    /// Forgets the counts that no parked branch will go on with.
    pub fn keep_counts_for(&mut self, causes: impl Iterator<Item = Cause>) {
        let live: Vec<_> = causes.map(Cause::counts).collect();
        self.used.retain(|counts, _| counts.is_nil() || live.contains(counts));
    }
}

fn hash(seed: Uuid, text: &str) -> Uuid {
    Uuid::new_v5(&seed, text.as_bytes())
}
