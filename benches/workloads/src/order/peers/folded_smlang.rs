//! Each run of automatic steps is one action, outside the state chart. An action cannot choose
//! its target, so the join and the loop remain as states that the caller pumps with `Tick`.

use super::smlang_context::{Context, guards_and_handlers, translate};
use crate::order::{Event, Input, Steps};
use crate::peers::on_smlang;
use crate::tally::Tally;

smlang::statemachine! {
    temporary_context: &mut Tally,
    derive_events: [Clone, Copy],
    transitions: {
        *Preparing + Paid [awaits_payment] / paid = Joining,
        Preparing + Picked [awaits_stock] / picked = Joining,
        Preparing + Scored(u8) [awaits_score] / scored = Joining,
        Shipping + Collected / collected = NextParcel,
        Joining + Tick [is_pending] = Preparing,
        Joining + Tick [is_risky] / reject = Done,
        Joining + Tick / accept = NextParcel,
        NextParcel + Tick [has_parcel] / ship = Shipping,
        NextParcel + Tick / finish = Done,
    },
}

impl StateMachineContext for Context {
    guards_and_handlers!();

    #[inline]
    fn reject(&mut self, host: &mut Tally) -> Result<(), ()> {
        host.assess();
        host.refund();
        host.apologize();
        host.archive();
        Ok(())
    }

    #[inline]
    fn accept(&mut self, host: &mut Tally) -> Result<(), ()> {
        host.assess();
        if self.amount >= 5000 {
            host.insure();
        }
        Ok(())
    }

    #[inline]
    fn ship(&mut self, host: &mut Tally) -> Result<(), ()> {
        host.pack();
        host.label();
        Ok(())
    }

    #[inline]
    fn finish(&mut self, host: &mut Tally) -> Result<(), ()> {
        host.invoice();
        host.thank();
        host.archive();
        Ok(())
    }
}

translate!();

on_smlang! {
    |input, host| {
        super::open(&input, host);
        Context::new(&input)
    },
    complete: States::Done,
    resting: States::Preparing | States::Shipping
}
