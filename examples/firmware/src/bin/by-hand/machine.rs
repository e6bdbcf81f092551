//! `charger.xml` by hand, for a host that cannot fail.

use workflow_runtime::Time;

use super::{Event, Host};

const FULL_MILLIVOLTS: u16 = 4200;
const SAMPLE_MILLIS: u64 = 50;
const CHARGE_MILLIS: u64 = 30 * 60 * 1000;

pub struct Charger {
    state: State,
    voltage: u16,
}

enum State {
    Idle,
    Charging { sample_due: Time, limit: Time },
    Latched,
}

pub struct NotAwaited;

impl Charger {
    pub const fn new() -> Self {
        Self { state: State::Idle, voltage: 0 }
    }

    pub fn next_deadline(&self) -> Option<Time> {
        match self.state {
            State::Charging { sample_due, limit } => Some(sample_due.min(limit)),
            State::Idle | State::Latched => None,
        }
    }

    pub fn run(&mut self, host: &mut impl Host<Error = !>) {
        if let State::Charging { sample_due, limit } = self.state
            && sample_due.min(limit) <= host.now()
        {
            if sample_due <= limit { self.trip(host) } else { self.stop(host) }
        }
    }

    pub fn raise(
        &mut self,
        event: Event,
        host: &mut impl Host<Error = !>,
    ) -> Result<(), NotAwaited> {
        match (&mut self.state, event) {
            (State::Idle, Event::CellInserted) => {
                let Ok(()) = host.enable_charger();
                let now = host.now();
                let (sample_due, limit) = (after(now, SAMPLE_MILLIS), after(now, CHARGE_MILLIS));
                self.state = State::Charging { sample_due, limit };
            }
            (State::Charging { sample_due, .. }, Event::AdcSample { millivolts }) => {
                self.voltage = millivolts;
                if self.voltage >= FULL_MILLIVOLTS {
                    self.stop(host);
                } else {
                    *sample_due = after(host.now(), SAMPLE_MILLIS);
                }
            }
            (State::Latched, Event::HwReset) => self.state = State::Idle,
            (_, Event::HwFault) => self.trip(host),
            _ => return Err(NotAwaited),
        }
        Ok(())
    }

    fn stop(&mut self, host: &mut impl Host<Error = !>) {
        let Ok(()) = host.disable_charger();
        self.state = State::Idle;
    }

    fn trip(&mut self, host: &mut impl Host<Error = !>) {
        let Ok(()) = host.cut_power();
        self.state = State::Latched;
    }
}

fn after(now: Time, millis: u64) -> Time {
    Time::from_millis(now.as_millis().saturating_add(millis))
}
