//! What an instance tells its host along the way.

use core::fmt;

use crate::{ActivityRef, TransitionRef};

/// Something that happened in an instance. `Host::observe` ignores it by default, at no cost.
#[derive(Debug)]
#[non_exhaustive]
pub enum Observation<'a, E> {
    /// A branch follows this transition, so its source is done.
    Followed(TransitionRef),
    /// The activity's method failed with this error, and a transition for failures takes over.
    Recovered(ActivityRef, &'a E),
    /// The activity's deadline has passed.
    Expired(ActivityRef),
    /// An interrupt has ended every branch, and the instance continues at this activity.
    Interrupted(ActivityRef),
    /// No allocation strategy found anybody for the activity's task. It stays open.
    Unassigned(ActivityRef),
}

impl<E> Clone for Observation<'_, E> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<E> Copy for Observation<'_, E> {}

impl<E: fmt::Display> fmt::Display for Observation<'_, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Followed(way) => {
                write!(f, "{} -> {} (transition {})", way.from(), way.to(), way.id())
            }
            Self::Recovered(activity, error) => write!(f, "{activity} failed and goes on: {error}"),
            Self::Expired(activity) => write!(f, "the deadline of {activity} has passed"),
            Self::Interrupted(activity) => write!(f, "interrupted, going on at {activity}"),
            Self::Unassigned(activity) => write!(f, "nobody got the task of {activity}"),
        }
    }
}

#[cfg(any(feature = "tracing", feature = "defmt"))]
impl<E> Observation<'_, E> {
    fn activity(&self) -> ActivityRef {
        match *self {
            Self::Followed(transition) => transition.to(),
            Self::Recovered(activity, _)
            | Self::Expired(activity)
            | Self::Interrupted(activity)
            | Self::Unassigned(activity) => activity,
        }
    }
}

#[cfg(feature = "tracing")]
impl<E: fmt::Display> Observation<'_, E> {
    /// Emits it as a `tracing` event with the target `workflow` and the fields `workflow` and
    /// `activity`: a transition at the debug level, a failure or an unassigned task as a warning,
    /// and the rest as information.
    pub fn trace(self) {
        let (workflow, activity) = (self.activity().definition().name(), self.activity().id());
        match self {
            Self::Followed(_) => tracing::debug!(target: "workflow", workflow, activity, "{self}"),
            Self::Recovered(..) | Self::Unassigned(_) => {
                tracing::warn!(target: "workflow", workflow, activity, "{self}");
            }
            Self::Expired(_) | Self::Interrupted(_) => {
                tracing::info!(target: "workflow", workflow, activity, "{self}");
            }
        }
    }
}

/// Gives the name of the workflow and the ids of the activities, as in `Charger: idle -> enable`.
#[cfg(feature = "defmt")]
impl<E: defmt::Format> defmt::Format for Observation<'_, E> {
    fn format(&self, f: defmt::Formatter<'_>) {
        // A child shares its parent's host, and often the ids of its activities.
        defmt::write!(f, "{=str}: ", self.activity().definition().name());
        let activity = self.activity().id();
        match self {
            Self::Followed(way) => defmt::write!(f, "{=str} -> {=str}", way.from().id(), activity),
            Self::Recovered(_, error) => defmt::write!(f, "{=str} failed: {}", activity, error),
            Self::Expired(_) => defmt::write!(f, "{=str} expired", activity),
            Self::Interrupted(_) => defmt::write!(f, "interrupt -> {=str}", activity),
            Self::Unassigned(_) => defmt::write!(f, "{=str} unassigned", activity),
        }
    }
}
