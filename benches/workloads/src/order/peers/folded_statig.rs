//! A state for each wait only. The automatic steps are Rust, outside the state chart.

use statig::blocking::InitializedStateMachine;
use statig::prelude::*;

use crate::contender::Contender;
use crate::order::{Event, Input, Steps};
use crate::tally::Tally;

pub type Machine = InitializedStateMachine<Order>;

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

#[inline]
fn refuse(host: &mut Tally) -> Outcome<State> {
    host.refuse();
    Handled
}

impl Contender for Machine {
    type Input = Input;
    type Event = Event;

    #[inline]
    fn start(input: Input, host: &mut Tally) -> Self {
        host.validate();
        host.reserve();
        host.price(input.order_amount);
        host.add_tax();
        host.request_payment();
        host.request_stock();
        host.request_score();
        Order { amount: input.order_amount, parcels: input.order_parcels, shipped: 0, risk: 0 }
            .uninitialized_state_machine()
            .init_with_context(host)
    }

    #[inline]
    fn deliver(&mut self, event: &Event, host: &mut Tally) {
        self.handle_with_context(event, host);
    }

    #[inline]
    fn is_complete(&self) -> bool {
        matches!(self.state(), State::Done {})
    }
}
