//! A state for each activity outside the parallel block, which statig cannot express. The
//! caller pumps the automatic ones with `None`.

use statig::blocking::InitializedStateMachine;
use statig::prelude::*;

use crate::contender::Contender;
use crate::order::{Event, Input, Steps};
use crate::peers::refuse;
use crate::tally::Tally;

pub type Machine = InitializedStateMachine<Order>;

pub struct Order {
    amount: u32,
    parcels: i32,
    shipped: i32,
    risk: u8,
}

#[state_machine(initial = "State::validate()")]
impl Order {
    #[state]
    fn validate(context: &mut Tally) -> Outcome<State> {
        context.validate();
        Transition(State::reserve())
    }

    #[state]
    fn reserve(context: &mut Tally) -> Outcome<State> {
        context.reserve();
        Transition(State::price())
    }

    #[state]
    fn price(&self, context: &mut Tally) -> Outcome<State> {
        context.price(self.amount);
        Transition(State::add_tax())
    }

    #[state]
    fn add_tax(context: &mut Tally) -> Outcome<State> {
        context.add_tax();
        context.request_payment();
        context.request_stock();
        context.request_score();
        Transition(State::preparing(0b111))
    }

    #[state]
    fn preparing(
        &mut self,
        pending: &mut u8,
        context: &mut Tally,
        event: &Option<Event>,
    ) -> Outcome<State> {
        match *event {
            Some(Event::PaymentReceived) if *pending & 1 != 0 => {
                *pending &= !1;
                context.book_payment();
            }
            Some(Event::StockPicked) if *pending & 2 != 0 => {
                *pending &= !2;
                context.update_stock();
            }
            Some(Event::FraudScored { risk }) if *pending & 4 != 0 => {
                *pending &= !4;
                self.risk = risk;
                context.record_score();
            }
            _ => return refuse(context),
        }
        if *pending == 0 { Transition(State::assess()) } else { Handled }
    }

    #[state]
    fn assess(&self, context: &mut Tally) -> Outcome<State> {
        context.assess();
        Transition(if self.risk >= 90 {
            State::refund()
        } else if self.amount >= 5000 {
            State::insure()
        } else {
            self.next_parcel()
        })
    }

    #[state]
    fn refund(context: &mut Tally) -> Outcome<State> {
        context.refund();
        Transition(State::apologize())
    }

    #[state]
    fn apologize(context: &mut Tally) -> Outcome<State> {
        context.apologize();
        Transition(State::archive())
    }

    #[state]
    fn insure(&self, context: &mut Tally) -> Outcome<State> {
        context.insure();
        Transition(self.next_parcel())
    }

    #[state]
    fn pack(context: &mut Tally) -> Outcome<State> {
        context.pack();
        Transition(State::label())
    }

    #[state]
    fn label(context: &mut Tally) -> Outcome<State> {
        context.label();
        Transition(State::shipping())
    }

    #[state]
    fn shipping(&mut self, context: &mut Tally, event: &Option<Event>) -> Outcome<State> {
        let Some(Event::ParcelCollected) = event else { return refuse(context) };
        self.shipped += 1;
        Transition(self.next_parcel())
    }

    #[state]
    fn invoice(context: &mut Tally) -> Outcome<State> {
        context.invoice();
        Transition(State::thank())
    }

    #[state]
    fn thank(context: &mut Tally) -> Outcome<State> {
        context.thank();
        Transition(State::archive())
    }

    #[state]
    fn archive(context: &mut Tally) -> Outcome<State> {
        context.archive();
        Transition(State::done())
    }

    #[state]
    fn done(context: &mut Tally) -> Outcome<State> {
        refuse(context)
    }

    #[inline]
    fn next_parcel(&self) -> State {
        if self.shipped < self.parcels { State::pack() } else { State::invoice() }
    }
}

#[inline]
fn pump(machine: &mut Machine, host: &mut Tally) {
    while !matches!(machine.state(), State::Preparing { .. } | State::Shipping {} | State::Done {})
    {
        machine.handle_with_context(&None, host);
    }
}

impl Contender for Machine {
    type Input = Input;
    type Event = Option<Event>;

    #[inline]
    fn start(input: Input, host: &mut Tally) -> Self {
        let mut machine =
            Order { amount: input.order_amount, parcels: input.order_parcels, shipped: 0, risk: 0 }
                .uninitialized_state_machine()
                .init_with_context(host);
        pump(&mut machine, host);
        machine
    }

    #[inline]
    fn deliver(&mut self, event: &Option<Event>, host: &mut Tally) {
        self.handle_with_context(event, host);
        pump(self, host);
    }

    #[inline]
    fn is_complete(&self) -> bool {
        matches!(self.state(), State::Done {})
    }
}
