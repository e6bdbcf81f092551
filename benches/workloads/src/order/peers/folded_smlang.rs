//! Each run of automatic steps is one action, outside the state chart. An action cannot choose
//! its target, so the join and the loop remain as states that the caller pumps with `Tick`.

use super::Context;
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
    #[inline]
    fn awaits_payment(&self, _: &mut Tally) -> Result<bool, ()> {
        Ok(self.pending & 1 != 0)
    }

    #[inline]
    fn awaits_stock(&self, _: &mut Tally) -> Result<bool, ()> {
        Ok(self.pending & 2 != 0)
    }

    #[inline]
    fn awaits_score(&self, _: &mut Tally, _: &u8) -> Result<bool, ()> {
        Ok(self.pending & 4 != 0)
    }

    #[inline]
    fn is_pending(&self, _: &mut Tally) -> Result<bool, ()> {
        Ok(self.pending != 0)
    }

    #[inline]
    fn is_risky(&self, _: &mut Tally) -> Result<bool, ()> {
        Ok(self.risk >= 90)
    }

    #[inline]
    fn has_parcel(&self, _: &mut Tally) -> Result<bool, ()> {
        Ok(self.shipped < self.parcels)
    }

    #[inline]
    fn paid(&mut self, host: &mut Tally) -> Result<(), ()> {
        self.pending &= !1;
        host.book_payment();
        Ok(())
    }

    #[inline]
    fn picked(&mut self, host: &mut Tally) -> Result<(), ()> {
        self.pending &= !2;
        host.update_stock();
        Ok(())
    }

    #[inline]
    fn scored(&mut self, host: &mut Tally, risk: u8) -> Result<(), ()> {
        self.pending &= !4;
        self.risk = risk;
        host.record_score();
        Ok(())
    }

    #[inline]
    fn collected(&mut self, _: &mut Tally) -> Result<(), ()> {
        self.shipped += 1;
        Ok(())
    }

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

pub fn translate(event: &Event) -> Events {
    match *event {
        Event::PaymentReceived => Events::Paid,
        Event::StockPicked => Events::Picked,
        Event::FraudScored { risk } => Events::Scored(risk),
        Event::ParcelCollected => Events::Collected,
    }
}

on_smlang! {
    |input, host| {
        super::open(&input, host);
        Context::new(&input)
    },
    complete: States::Done,
    resting: States::Preparing | States::Shipping
}
