//! A state for each step. smlang has no transitions without an event, so the caller pumps it.

use crate::chain::{Event, Input, Steps};
use crate::contender::Contender;
use crate::tally::{Tally, actions};

pub type Machine = StateMachine<Context>;

smlang::statemachine! {
    temporary_context: &mut Tally,
    derive_events: [Clone, Copy],
    transitions: {
        *Link0 + Tick / link0 = Link1,
        Link1 + Tick / link1 = Link2,
        Link2 + Tick / link2 = Link3,
        Link3 + Tick / link3 = Link4,
        Link4 + Tick / link4 = Link5,
        Link5 + Tick / link5 = Link6,
        Link6 + Tick / link6 = Link7,
        Link7 + Tick / link7 = Link8,
        Link8 + Tick / link8 = Link9,
        Link9 + Tick / link9 = Link10,
        Link10 + Tick / link10 = Link11,
        Link11 + Tick / link11 = Link12,
        Link12 + Tick / link12 = Link13,
        Link13 + Tick / link13 = Link14,
        Link14 + Tick / link14 = Link15,
        Link15 + Tick / link15 = Link16,
        Link16 + Tick / link16 = Link17,
        Link17 + Tick / link17 = Link18,
        Link18 + Tick / link18 = Link19,
        Link19 + Tick / link19 = Link20,
        Link20 + Tick / link20 = Link21,
        Link21 + Tick / link21 = Link22,
        Link22 + Tick / link22 = Link23,
        Link23 + Tick / link23 = Link24,
        Link24 + Tick / link24 = Link25,
        Link25 + Tick / link25 = Link26,
        Link26 + Tick / link26 = Link27,
        Link27 + Tick / link27 = Link28,
        Link28 + Tick / link28 = Link29,
        Link29 + Tick / link29 = Link30,
        Link30 + Tick / link30 = Link31,
        Link31 + Tick / link31 = Done,
    },
}

pub struct Context;

impl StateMachineContext for Context {
    actions! {
        link0, link1, link2, link3, link4, link5, link6, link7, link8, link9, link10,
        link11, link12, link13, link14, link15, link16, link17, link18, link19, link20, link21,
        link22, link23, link24, link25, link26, link27, link28, link29, link30, link31
    }
}

pub fn translate(event: &Event) -> Events {
    match *event {
        Event::ChainPulled => Events::Tick,
    }
}

impl Contender for Machine {
    type Input = Input;
    type Event = Events;

    #[inline]
    fn start(_: Input, _: &mut Tally) -> Self {
        Self::new(Context)
    }

    #[inline]
    fn deliver(&mut self, event: &Events, host: &mut Tally) {
        loop {
            match self.process_event(host, *event) {
                Ok(States::Done) => return,
                Ok(_) => {}
                Err(_) => return host.refuse(),
            }
        }
    }

    #[inline]
    fn is_complete(&self) -> bool {
        matches!(self.state(), States::Done)
    }
}
