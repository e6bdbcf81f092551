//! A state for each wait only. The automatic steps are Rust, outside the state chart.

use statig::prelude::*;

use crate::order::{Event, Input, Steps};
use crate::peers::{on_statig, refuse};
use crate::tally::Tally;

pub struct Order {
    amount: u32,
    parcels: i32,
    shipped: i32,
    risk: u8,
}

#[state_machine(initial = "State::preparing(0b111)")]
impl Order {
    #[state]
    fn preparing(
        &mut self,
        pending: &mut u8,
        context: &mut Tally,
        event: &Event,
    ) -> Outcome<State> {
        match *event {
            Event::PaymentReceived if *pending & 1 != 0 => {
                *pending &= !1;
                context.book_payment();
            }
            Event::StockPicked if *pending & 2 != 0 => {
                *pending &= !2;
                context.update_stock();
            }
            Event::FraudScored { risk } if *pending & 4 != 0 => {
                *pending &= !4;
                self.risk = risk;
                context.record_score();
            }
            _ => return refuse(context),
        }
        if *pending != 0 {
            return Handled;
        }
        context.assess();
        if self.risk >= 90 {
            context.refund();
            context.apologize();
            context.archive();
            return Transition(State::done());
        }
        if self.amount >= 5000 {
            context.insure();
        }
        self.ship(context)
    }

    #[state]
    fn shipping(&mut self, context: &mut Tally, event: &Event) -> Outcome<State> {
        let Event::ParcelCollected = event else { return refuse(context) };
        self.shipped += 1;
        self.ship(context)
    }

    #[state]
    fn done(context: &mut Tally) -> Outcome<State> {
        refuse(context)
    }

    #[inline]
    fn ship(&self, host: &mut Tally) -> Outcome<State> {
        if self.shipped < self.parcels {
            host.pack();
            host.label();
            return Transition(State::shipping());
        }
        host.invoice();
        host.thank();
        host.archive();
        Transition(State::done())
    }
}

on_statig! {
    Order,
    |input, host| {
        super::open(&input, host);
        Order { amount: input.order_amount, parcels: input.order_parcels, shipped: 0, risk: 0 }
    },
    complete: State::Done {}
}
