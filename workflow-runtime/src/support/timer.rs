//! Arithmetic for deadlines and reminders.

use core::hint::cold_path;

use crate::Time;

/// The time of a timer that is not set.
pub const NEVER: Time = Time::from_millis(u64::MAX);

/// The earliest of the timers offered to it; the first of them if several are.
#[derive(Clone, Copy)]
pub struct Timer {
    pub due: Time,
    pub number: usize,
    pub occurrence: usize,
}

impl Timer {
    pub const NONE: Self = Self { due: NEVER, number: 0, occurrence: 0 };

    #[inline(always)]
    pub fn offer(&mut self, due: Time, number: usize, occurrence: usize) {
        if due.as_millis() < self.due.as_millis() {
            (self.number, self.occurrence) = (number, occurrence);
        }
        // As a minimum, this folds away for the first timer and needs no branch for the others.
        self.due = Time::from_millis(due.as_millis().min(self.due.as_millis()));
    }

    #[inline(always)]
    pub fn is_due(&self, now: Time) -> bool {
        self.due <= now && self.time().is_some()
    }

    #[inline(always)]
    pub fn time(&self) -> Option<Time> {
        if self.due == NEVER {
            // Where a timer is set, this is only so at the end of the clock.
            cold_path();
            return None;
        }
        Some(self.due)
    }
}

/// A negative amount counts as none.
#[inline]
pub fn millis(amount: impl TryInto<u64>, unit: u64) -> u64 {
    amount.try_into().map_or(0, |amount| amount.saturating_mul(unit))
}

#[inline(always)]
pub fn later(now: Time, millis: u64) -> Time {
    Time::from_millis(now.as_millis().saturating_add(millis))
}

/// The time of a reminder, which has to fall between now and its deadline.
#[inline]
pub fn ahead(now: Time, deadline: Time, millis: u64) -> Time {
    let due = Time::from_millis(deadline.as_millis().saturating_sub(millis));
    if now < due && due < deadline { due } else { NEVER }
}
