//! A state for each activity outside the parallel block, which smlang cannot express. The
//! caller pumps the automatic ones with `Tick`.

use super::Context;
use crate::order::{Event, Input, Steps};
use crate::peers::on_smlang;
use crate::tally::{Tally, actions};

smlang::statemachine! {
    temporary_context: &mut Tally,
    derive_events: [Clone, Copy],
    transitions: {
        *Validate + Tick / validate = Reserve,
        Reserve + Tick / reserve = Price,
        Price + Tick / price = AddTax,
        AddTax + Tick / add_tax_and_split = Preparing,
        Preparing + Paid [awaits_payment] / paid = Joining,
        Preparing + Picked [awaits_stock] / picked = Joining,
        Preparing + Scored(u8) [awaits_score] / scored = Joining,
        Shipping + Collected / collected = NextParcel,
        Joining + Tick [is_pending] = Preparing,
        Joining + Tick [is_risky] / assess = Refund,
        Joining + Tick [is_valuable] / assess = Insure,
        Joining + Tick / assess = NextParcel,
        Refund + Tick / refund = Apologize,
        Apologize + Tick / apologize = Archive,
        Insure + Tick / insure = NextParcel,
        NextParcel + Tick [has_parcel] / pack = Label,
        NextParcel + Tick / invoice = Thank,
        Label + Tick / label = Shipping,
        Thank + Tick / thank = Archive,
        Archive + Tick / archive = Done,
    },
}

impl StateMachineContext for Context {
    actions!(validate, reserve, assess, refund, apologize, insure);
    actions!(pack, label, invoice, thank, archive);

    #[inline]
    fn is_valuable(&self, _: &mut Tally) -> Result<bool, ()> {
        Ok(self.amount >= 5000)
    }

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
    fn price(&mut self, host: &mut Tally) -> Result<(), ()> {
        host.price(self.amount);
        Ok(())
    }

    #[inline]
    fn add_tax_and_split(&mut self, host: &mut Tally) -> Result<(), ()> {
        host.add_tax();
        host.request_payment();
        host.request_stock();
        host.request_score();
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
    |input, _| Context::new(&input),
    complete: States::Done,
    resting: States::Preparing | States::Shipping
}
