//! Keys that stay the same when a host call is repeated.
//!
//! A key is a hash of the instance's seed, the cause of the call, the method, and a count that a
//! crash rolls back with the step. The cause keeps the key from going to another request, whatever
//! comes before the repeat. A call that fails keeps its key for the next one, in a retry, with the
//! same method and arguments.

use std::collections::BTreeMap;
use std::fmt::Debug;

use serde::{Deserialize, Serialize};
use uuid::Uuid;
use workflow_runtime::{ActivityRef, Time};

use crate::machine::Call;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct CallKeys {
    seed: Uuid,
    /// Only calls that asked for a key or failed count, so most instances store nothing here.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    used: BTreeMap<String, u64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    parked: Vec<Parked>,
    #[serde(skip)]
    cause: Cause,
    /// Where the branch was parked that a retry has taken up last.
    #[serde(skip)]
    taken_up: Option<&'static str>,
    /// Those of the latest call. They are only hashed for a call that fails or may be a repeat.
    #[serde(skip)]
    arguments: String,
    /// The call that has not finished, and its key once it has one.
    #[serde(skip)]
    unfinished: Option<(&'static str, Option<Uuid>)>,
}

/// What has set the instance in motion.
#[derive(Debug, Default)]
struct Cause {
    /// Causes of one kind share their counts.
    kind: String,
    /// Tells them apart.
    detail: String,
    /// An event with an id comes once, so it has counts of its own, which others do not move.
    used: Option<BTreeMap<String, u64>>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Parked {
    activity: Option<String>,
    method: String,
    arguments: Uuid,
    key: Uuid,
}

impl CallKeys {
    pub fn random() -> Self {
        Self { seed: Uuid::new_v4(), ..Self::default() }
    }

    /// A start that is repeated with the same idempotency key gets the same call keys. Once
    /// instances have been `pruned`, the key may be that of another one.
    pub fn for_start(workflow: &str, key: &str, pruned: i64) -> Self {
        let era = Uuid::new_v5(&Uuid::nil(), format!("{pruned} {workflow}").as_bytes());
        Self { seed: Uuid::new_v5(&era, key.as_bytes()), ..Self::default() }
    }

    /// `due` is the time of the first timer, if it has passed.
    pub fn prepare(&mut self, call: Call<'_>, due: Option<Time>) {
        let (kind, detail, used) = match call {
            Call::Raise(event) => match &event.id {
                Some(id) => (event.address.event.clone(), id.clone(), Some(BTreeMap::new())),
                None => (event.address.to_string(), event.fields.to_string(), None),
            },
            Call::Run => ("run".into(), due.map_or(0, |time| time.as_millis()).to_string(), None),
            Call::Retry => {
                ("retry".into(), self.parked.iter().map(|it| it.key.to_string()).collect(), None)
            }
            Call::Abort => ("abort".into(), String::new(), None),
        };
        (self.cause, self.taken_up) = (Cause { kind, detail, used }, None);
    }

    /// The next call is the one that has failed at this activity.
    pub fn take_up(&mut self, activity: Option<ActivityRef>) {
        self.taken_up = Some(activity.map_or("", ActivityRef::id));
    }

    pub fn begin(&mut self, method: &'static str, arguments: &[&dyn Debug]) {
        self.arguments = format!("{arguments:?}");
        let repeated = self.taken_up.and_then(|activity| {
            let arguments = self.hash_arguments();
            let parked = self.parked.iter().enumerate();
            let alike = parked.filter(|(_, it)| it.method == method && it.arguments == arguments);
            Some(alike.min_by_key(|(_, it)| it.activity.as_deref() != Some(activity))?.0)
        });
        self.unfinished = Some((method, repeated.map(|index| self.parked.remove(index).key)));
    }

    pub fn current(&mut self) -> Uuid {
        let (method, key) = self.unfinished.get_or_insert(("", None));
        *key.get_or_insert_with(|| {
            let Cause { kind, detail, used } = &mut self.cause;
            let site = format!("{method} {kind}");
            let used = used.as_mut().unwrap_or(&mut self.used).entry(site.clone()).or_default();
            *used += 1;
            Uuid::new_v5(&self.seed, format!("{used} {site}\0{detail}").as_bytes())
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
        self.parked.push(call);
        self.finish();
    }

    /// Forgets the parked calls of cancelled branches.
    pub fn follow(&mut self, active: &[ActivityRef]) {
        let is_active = |id: &String| active.iter().any(|activity| activity.id() == id);
        self.parked.retain(|call| call.activity.as_ref().is_none_or(is_active));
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
        let mut keys = CallKeys::random();
        keys.begin("bill", &[&2]);
        let parked = keys.current();
        keys.park(None);

        keys.prepare(Call::Retry, None);
        keys.take_up(None);
        keys.begin("bill", &[&1]);
        assert_ne!(keys.current(), parked);
        keys.begin("bill", &[&2]);
        assert_eq!(keys.current(), parked);
    }
}
