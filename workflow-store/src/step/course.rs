//! Follows a machine from place to place: which call it makes, and which branches it has parked.
//!
//! A *place* names one step of one branch, such as `check/pay:call failed#0`.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::mem;

use serde::{Deserialize, Serialize};
use uuid::Uuid;
use workflow_runtime::{ActivityRef, Time, Waypoint};

use super::call_keys::{CallKeys, Cause};

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Course {
    keys: CallKeys,
    /// Why each branch is parked, by its place.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    setbacks: BTreeMap<String, Setback>,
    #[serde(skip)]
    now: Position,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Setback {
    pub error: String,
    /// The retries in a row that have got nowhere.
    pub retries: u32,
    pub retry_at: Option<u64>,
    activity: Option<String>,
    cause: Cause,
    /// If a call has failed: a hash of its request, and its key.
    call: Option<(Uuid, Uuid)>,
}

/// What only matters during a step.
#[derive(Debug, Default)]
struct Position {
    cause: Cause,
    children: Vec<&'static str>,
    /// None while the task of a cancelled branch is closed.
    step: Option<(&'static str, usize)>,
    /// The call that has not finished.
    call: Option<Unfinished>,
    /// The places at which `retry` is to take up a branch.
    due: BTreeSet<String>,
    /// The places at which it has left one parked.
    passed: BTreeSet<String>,
    /// That of the branch which was taken up last.
    resumed: Option<Setback>,
    has_progressed: bool,
}

#[derive(Debug)]
struct Unfinished {
    /// The method and its arguments.
    request: String,
    key: Option<Uuid>,
}

impl Course {
    pub fn new(keys: CallKeys) -> Self {
        Self { keys, ..Self::default() }
    }

    pub fn passes(&mut self, waypoint: Waypoint) -> bool {
        match waypoint {
            Waypoint::Call(step, occurrence) => {
                self.now.step = Some((step, occurrence));
                // A branch that was parked here has been cancelled.
                if !self.setbacks.is_empty() {
                    self.setbacks.remove(&self.place(step, occurrence));
                }
            }
            Waypoint::Closing => self.now.step = None,
            Waypoint::EnterChild(activity) => self.now.children.push(activity),
            Waypoint::LeaveChild => _ = self.now.children.pop(),
            Waypoint::Timer(due) => self.set_cause(Cause::timer(due)),
            Waypoint::Parked(step, occurrence) => {
                return self.takes_up(self.place(step, occurrence));
            }
            // The held events come before the timers.
            Waypoint::Retried => return false,
        }
        true
    }

    fn place(&self, step: &str, occurrence: usize) -> String {
        let parents: String = self.now.children.iter().flat_map(|&id| [id, "/"]).collect();
        format!("{parents}{step}#{occurrence}")
    }

    fn takes_up(&mut self, place: String) -> bool {
        if !self.now.due.remove(&place) {
            self.now.passed.insert(place);
            return false;
        }
        let setback = self.setbacks.remove(&place);
        self.set_cause(setback.as_ref().map_or_default(|it| it.cause));
        self.now.resumed = setback;
        true
    }

    pub(super) fn set_cause(&mut self, cause: Cause) {
        (self.now.cause, self.now.resumed, self.now.has_progressed) = (cause, None, false);
    }

    /// The machine is about to be called.
    pub(super) fn reset(&mut self) {
        self.now.children.clear();
        self.now.passed.clear();
        self.now.call = None;
    }

    pub fn begin_call(&mut self, method: &str, arguments: &[&dyn Debug]) {
        let request = format!("{method}{arguments:?}");
        let failed = self.now.resumed.as_mut().and_then(|setback| setback.call.take());
        let repeated = failed.filter(|&(failed, _)| failed == self.keys.of_request(&request));
        self.now.call = Some(Unfinished { request, key: repeated.map(|(_, key)| key) });
    }

    pub fn call_key(&mut self) -> Uuid {
        if let Some(Unfinished { key: Some(key), .. }) = self.now.call {
            return key;
        }
        let key = match (self.now.step, &self.now.call) {
            (None, Some(closing)) => self.keys.of_request(&closing.request),
            (step, _) => {
                let (step, occurrence) = step.unwrap_or_default();
                let place = self.place(step, occurrence);
                self.keys.next(self.now.cause, &place)
            }
        };
        self.now.call.iter_mut().for_each(|call| call.key = Some(key));
        key
    }

    pub fn finish_call(&mut self) {
        (self.now.call, self.now.has_progressed) = (None, true);
    }

    /// What to remember of the failure that has just ended the machine's call. A branch that runs
    /// out of time has made progress as well, but may never end.
    pub(super) fn setback(
        &mut self,
        error: String,
        activity: Option<ActivityRef>,
        is_timeout: bool,
    ) -> Setback {
        let request = self.now.call.as_ref().map(|call| self.keys.of_request(&call.request));
        let call = request.map(|request| (request, self.call_key()));
        let before = self.now.resumed.take().filter(|_| is_timeout || !self.now.has_progressed);
        Setback {
            error,
            retries: before.map_or(0, |before| before.retries),
            retry_at: None,
            activity: activity.map(|activity| activity.id().to_owned()),
            cause: self.now.cause,
            call,
        }
    }

    /// After a `retry` that has taken up nothing, and so has passed each parked branch: forgets the
    /// branches that are gone, and gives the `latest` setback to the one that has none yet.
    pub(super) fn settle(&mut self, latest: Option<Setback>) {
        let parked = mem::take(&mut self.now.passed);
        self.setbacks.retain(|place, _| parked.contains(place));
        let Some(latest) = latest else { return };
        let known = self.setbacks.len();
        for place in parked {
            self.setbacks.entry(place).or_insert_with(|| latest.clone());
        }
        // A branch can fail without a call at the very place where a cancelled one was parked.
        if self.setbacks.len() == known {
            let mut alike = self.setbacks.values_mut().filter(|it| it.activity == latest.activity);
            alike.next().into_iter().for_each(|stale| *stale = latest.clone());
        }
    }

    /// Chooses the places at which `retry` takes up a branch, and returns those chosen before.
    pub(super) fn set_due(&mut self, due: BTreeSet<String>) -> BTreeSet<String> {
        mem::replace(&mut self.now.due, due)
    }

    pub(super) fn due_at(&self, now: Time) -> BTreeSet<String> {
        let is_due = |it: &Setback| it.retry_at.is_some_and(|time| time <= now.as_millis());
        self.setbacks.iter().filter(|(_, it)| is_due(it)).map(|(place, _)| place.clone()).collect()
    }

    /// The places of all parked branches, whose backoff starts afresh.
    pub(super) fn start_over(&mut self) -> BTreeSet<String> {
        self.setbacks.values_mut().for_each(|it| (it.retries, it.retry_at) = (0, Some(0)));
        self.setbacks.keys().cloned().collect()
    }

    pub(super) fn retry_at(&self) -> Option<Time> {
        self.setbacks.values().filter_map(|it| it.retry_at).min().map(Time::from_millis)
    }

    /// The errors of the parked branches, each once.
    pub(super) fn error(&self) -> Option<String> {
        const SHOWN: usize = 10;
        let errors: BTreeSet<_> = self.setbacks.values().map(|it| &*it.error).collect();
        (!errors.is_empty()).then(|| Vec::from_iter(errors.into_iter().take(SHOWN)).join("; "))
    }

    /// Drops what later steps do not need.
    pub(super) fn tidy(&mut self) {
        self.keys.keep_counts_for(self.setbacks.values().map(|setback| setback.cause));
    }
}
