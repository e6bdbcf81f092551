use super::{Event, Input, Steps};
use crate::contender::Contender;
use crate::tally::Tally;

pub struct Choice {
    state: State,
    value: u32,
}

#[derive(PartialEq)]
enum State {
    Reading,
    Done,
}

impl Contender for Choice {
    type Input = Input;
    type Event = Event;

    #[inline]
    fn start(_: Input, _: &mut Tally) -> Self {
        Self { state: State::Reading, value: 0 }
    }

    #[inline]
    fn deliver(&mut self, event: &Event, host: &mut Tally) {
        let (State::Reading, &Event::SensorRead { value }) = (&self.state, event) else {
            return host.refuse();
        };
        self.value = value;
        match value {
            ..250 => host.low(),
            250..500 => host.medium(),
            500..750 => host.high(),
            _ => host.extreme(),
        }
        self.state = State::Done;
    }

    #[inline]
    fn is_complete(&self) -> bool {
        self.state == State::Done
    }
}
