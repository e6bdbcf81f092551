//! The clock, the event queue and the outputs.

use core::cell::RefCell;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use cortex_m::interrupt::{self, Mutex};
use cortex_m::peripheral::syst::SystClkSource;
use cortex_m_semihosting::{debug, hio};
use heapless::Deque;
use workflow_runtime::Time;

use crate::charger::{Event, Host};
use crate::rig;

const TICK_MILLIS: u32 = 10;
const CYCLES_PER_MILLI: u32 = 12_500;

/// Enough for 49 days. A product would count the overflows too.
static MILLIS: AtomicU32 = AtomicU32::new(0);
static EVENTS: Mutex<RefCell<Deque<Event, 8>>> = Mutex::new(RefCell::new(Deque::new()));

/// The hardware. Its outputs are lines on the debugger's console.
pub struct Board {
    console: hio::HostStream,
}

impl Board {
    /// Starts the timer.
    pub fn start() -> Self {
        let (Some(mut core), Ok(console)) = (cortex_m::Peripherals::take(), hio::hstdout()) else {
            halt(debug::EXIT_FAILURE);
        };
        core.SYST.set_clock_source(SystClkSource::Core);
        core.SYST.set_reload(TICK_MILLIS * CYCLES_PER_MILLI - 1);
        core.SYST.clear_current();
        core.SYST.enable_interrupt();
        core.SYST.enable_counter();
        Self { console }
    }

    /// Sleeps until there is an event, or until the deadline.
    pub fn wait(&mut self, deadline: Option<Time>) -> Option<Event> {
        loop {
            let event = with_events(|events| {
                let event = events.pop_front();
                if event.is_none() {
                    // A masked interrupt ends the sleep too, so none slips in before it.
                    cortex_m::asm::wfi();
                }
                event
            });
            if event.is_some() || deadline.is_some_and(|deadline| deadline <= self.now()) {
                return event;
            }
        }
    }

    /// Prints the time and `text`, without `core::fmt`.
    pub fn log(&mut self, text: &str) {
        let (mut time, mut rest) = ([b' '; 8], MILLIS.load(Relaxed));
        for digit in time.iter_mut().rev().skip(1) {
            *digit = b'0' + (rest % 10) as u8;
            rest /= 10;
        }
        for part in [&time, text.as_bytes(), b"\n"] {
            if self.console.write_all(part).is_err() {
                halt(debug::EXIT_FAILURE);
            }
        }
    }
}

impl Host for Board {
    type Error = !;

    fn now(&mut self) -> Time {
        Time::from_millis(MILLIS.load(Relaxed).into())
    }

    fn enable_charger(&mut self) -> Result<(), !> {
        self.log("charger on");
        Ok(())
    }

    fn disable_charger(&mut self) -> Result<(), !> {
        self.log("charger off");
        Ok(())
    }

    fn cut_power(&mut self) -> Result<(), !> {
        self.log("power cut");
        Ok(())
    }
}

#[cortex_m_rt::exception]
fn SysTick() {
    let millis = MILLIS.fetch_add(TICK_MILLIS, Relaxed) + TICK_MILLIS;
    if millis > rig::END {
        halt(debug::EXIT_SUCCESS);
    }
    if let Some(event) = rig::signal(millis)
        && with_events(|events| events.push_back(event)).is_err()
    {
        // The event that did not fit could be a fault.
        halt(debug::EXIT_FAILURE);
    }
}

fn with_events<T>(access: impl FnOnce(&mut Deque<Event, 8>) -> T) -> T {
    interrupt::free(|section| match EVENTS.borrow(section).try_borrow_mut() {
        Ok(mut events) => access(&mut events),
        Err(_) => halt(debug::EXIT_FAILURE),
    })
}

fn halt(status: debug::ExitStatus) -> ! {
    loop {
        debug::exit(status);
    }
}

/// The language requires one. Nothing calls it, so it is not linked.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    halt(debug::EXIT_FAILURE)
}
