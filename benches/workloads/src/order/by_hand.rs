//! The order for a host that cannot fail.

use super::{Event, Input, Steps};
use crate::contender::Contender;
use crate::tally::Tally;

pub struct Order {
    state: State,
    amount: u32,
    parcels: i32,
    shipped: i32,
    risk: u8,
    /// A bit for each parallel branch that still waits.
    pending: u8,
}

#[derive(PartialEq)]
enum State {
    Preparing,
    Shipping,
    Done,
}

impl Order {
    #[inline]
    fn assess(&mut self, host: &mut Tally) {
        host.assess();
        if self.risk >= 90 {
            host.refund();
            host.apologize();
            return self.archive(host);
        }
        if self.amount >= 5000 {
            host.insure();
        }
        self.ship(host);
    }

    #[inline]
    fn ship(&mut self, host: &mut Tally) {
        if self.shipped < self.parcels {
            host.pack();
            host.label();
            self.state = State::Shipping;
        } else {
            host.invoice();
            host.thank();
            self.archive(host);
        }
    }

    #[inline]
    fn archive(&mut self, host: &mut Tally) {
        host.archive();
        self.state = State::Done;
    }
}

impl Contender for Order {
    type Input = Input;
    type Event = Event;

    #[inline]
    fn start(input: Input, host: &mut Tally) -> Self {
        let Input { order_amount: amount, order_parcels: parcels } = input;
        host.validate();
        host.reserve();
        host.price(amount);
        host.add_tax();
        host.request_payment();
        host.request_stock();
        host.request_score();
        Self { state: State::Preparing, amount, parcels, shipped: 0, risk: 0, pending: 0b111 }
    }

    #[inline]
    fn deliver(&mut self, event: &Event, host: &mut Tally) {
        match *event {
            Event::PaymentReceived if self.pending & 1 != 0 => {
                self.pending &= !1;
                host.book_payment();
            }
            Event::StockPicked if self.pending & 2 != 0 => {
                self.pending &= !2;
                host.update_stock();
            }
            Event::FraudScored { risk } if self.pending & 4 != 0 => {
                self.pending &= !4;
                self.risk = risk;
                host.record_score();
            }
            Event::ParcelCollected if self.state == State::Shipping => {
                self.shipped += 1;
                return self.ship(host);
            }
            _ => return host.refuse(),
        }
        if self.pending == 0 {
            self.assess(host);
        }
    }

    #[inline]
    fn is_complete(&self) -> bool {
        self.state == State::Done
    }
}
