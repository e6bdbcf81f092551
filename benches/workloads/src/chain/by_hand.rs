use super::{Event, Input, Steps};
use crate::contender::Contender;
use crate::tally::Tally;

#[derive(PartialEq)]
pub enum Chain {
    Ready,
    Done,
}

impl Contender for Chain {
    type Input = Input;
    type Event = Event;

    #[inline]
    fn start(_: Input, _: &mut Tally) -> Self {
        Self::Ready
    }

    #[inline]
    fn deliver(&mut self, event: &Event, host: &mut Tally) {
        let (Self::Ready, Event::ChainPulled) = (&self, event) else {
            return host.refuse();
        };
        host.link0();
        host.link1();
        host.link2();
        host.link3();
        host.link4();
        host.link5();
        host.link6();
        host.link7();
        host.link8();
        host.link9();
        host.link10();
        host.link11();
        host.link12();
        host.link13();
        host.link14();
        host.link15();
        host.link16();
        host.link17();
        host.link18();
        host.link19();
        host.link20();
        host.link21();
        host.link22();
        host.link23();
        host.link24();
        host.link25();
        host.link26();
        host.link27();
        host.link28();
        host.link29();
        host.link30();
        host.link31();
        *self = Self::Done;
    }

    #[inline]
    fn is_complete(&self) -> bool {
        *self == Self::Done
    }
}
