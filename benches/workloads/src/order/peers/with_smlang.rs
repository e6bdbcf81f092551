//! A state for each activity outside the parallel block, which smlang cannot express. The
//! caller pumps the automatic ones with `Tick`.

use super::smlang_context::{Context, guards_and_handlers, translate};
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

    guards_and_handlers!();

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

translate!();

on_smlang! {
    |input, _| Context::new(&input),
    complete: States::Done,
    resting: States::Preparing | States::Shipping
}
