//! Points on the host's clock.

use core::ops::Add;
use core::time::Duration;

/// A point on the host's clock, in milliseconds from any epoch.
///
/// Dates and the store need the epoch to be that of Unix time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(u64);

impl Time {
    /// The time this many milliseconds after the epoch.
    #[inline]
    pub const fn from_millis(millis: u64) -> Self {
        Self(millis)
    }

    /// The milliseconds since the epoch.
    #[inline]
    pub const fn as_millis(self) -> u64 {
        self.0
    }

    /// How long after `earlier` this is; zero if it is not after it.
    #[inline]
    pub const fn since(self, earlier: Self) -> Duration {
        Duration::from_millis(self.0.saturating_sub(earlier.0))
    }

    /// The system's clock, as Unix time.
    #[cfg(feature = "std")]
    pub fn now() -> Self {
        Self::default() + std::time::UNIX_EPOCH.elapsed().unwrap_or_default()
    }
}

impl Add<Duration> for Time {
    type Output = Self;

    /// Saturates at the end of the clock's range.
    fn add(self, duration: Duration) -> Self {
        Self(self.0.saturating_add(duration.as_millis().try_into().unwrap_or(u64::MAX)))
    }
}

#[cfg(feature = "dates")]
mod dates {
    use jiff::SignedDuration;
    use jiff::civil::{DateTime, datetime};

    use super::Time;

    const EPOCH: DateTime = datetime(1970, 1, 1, 0, 0, 0, 0);

    impl From<DateTime> for Time {
        /// Reads the date and time as UTC. One before 1970 gives the epoch.
        fn from(moment: DateTime) -> Self {
            Self(moment.duration_since(EPOCH).as_millis().try_into().unwrap_or(0))
        }
    }

    impl From<Time> for DateTime {
        /// The date and time in UTC, or the last one of the year 9999.
        fn from(time: Time) -> Self {
            EPOCH.saturating_add(SignedDuration::from_millis(time.0.try_into().unwrap_or(i64::MAX)))
        }
    }
}
