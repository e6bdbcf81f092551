//! The turnstile, without `std` and without a heap.

#![cfg_attr(not(test), no_std)]

mod turnstile {
    workflow_runtime::include_workflow!("../../../workflows/turnstile.xml");
}

use turnstile::{Event, Input, Instance};

#[derive(Default)]
struct Arm {
    is_free: bool,
    turns: u32,
}

impl turnstile::Host for Arm {
    type Error = !;

    fn unlock(&mut self) -> Result<(), !> {
        self.is_free = true;
        Ok(())
    }

    fn lock(&mut self) -> Result<(), !> {
        self.turns += u32::from(self.is_free);
        self.is_free = false;
        Ok(())
    }
}

/// Counts who gets through, if each `$` is a coin and any other byte a push.
pub fn passengers(signals: &[u8]) -> Option<u32> {
    let (mut gate, mut arm) = (const { Instance::new(Input {}) }, Arm::default());
    gate.run(&mut arm).ok()?;
    for &signal in signals {
        let event = if signal == b'$' { Event::CoinInserted } else { Event::ArmPushed };
        // A push against the locked arm is not awaited, and changes nothing.
        gate.raise(event, &mut arm).ok();
    }
    gate.raise(Event::PowerOff, &mut arm).ok()?;
    gate.is_complete().then_some(arm.turns)
}

#[cfg(not(test))]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {}
}

#[test]
fn only_those_who_pay_get_through() {
    assert_eq!(passengers(b">$>>$$>"), Some(2));
}
