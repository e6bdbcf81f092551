//! A state for each step. statig has no transitions without an event, so the caller pumps it.

use statig::blocking::InitializedStateMachine;
use statig::prelude::*;

use crate::chain::{Event, Input, Steps};
use crate::contender::Contender;
use crate::tally::Tally;

pub type Machine = InitializedStateMachine<Chain>;

pub struct Chain;

macro_rules! chain {
    ($($link:ident $next:ident),*) => {
        #[state_machine(initial = "State::link0()")]
        impl Chain {
            $(#[state]
            fn $link(context: &mut Tally) -> Outcome<State> {
                context.$link();
                Transition(State::$next())
            })*

            #[state]
            fn done(context: &mut Tally) -> Outcome<State> {
                context.refuse();
                Handled
            }
        }
    };
}

chain! {
    link0 link1, link1 link2, link2 link3, link3 link4, link4 link5, link5 link6,
    link6 link7, link7 link8, link8 link9, link9 link10, link10 link11, link11 link12,
    link12 link13, link13 link14, link14 link15, link15 link16, link16 link17, link17 link18,
    link18 link19, link19 link20, link20 link21, link21 link22, link22 link23, link23 link24,
    link24 link25, link25 link26, link26 link27, link27 link28, link28 link29, link29 link30,
    link30 link31, link31 done
}

impl Contender for Machine {
    type Input = Input;
    type Event = Event;

    #[inline]
    fn start(_: Input, host: &mut Tally) -> Self {
        Chain.uninitialized_state_machine().init_with_context(host)
    }

    #[inline]
    fn deliver(&mut self, _: &Event, host: &mut Tally) {
        self.step_with_context(host);
        while !self.is_complete() {
            self.step_with_context(host);
        }
    }

    #[inline]
    fn is_complete(&self) -> bool {
        matches!(self.state(), State::Done {})
    }
}
