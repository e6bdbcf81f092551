//! A host that fails about one call in 64, and a caller that retries until it works.

use workflow_runtime::Error;

use super::generated::Host;
use super::{Event, Input, Instance, Steps};
use crate::contender::Contender;
use crate::tally::Tally;

pub struct Flaky<'a>(&'a mut Tally);

pub struct Outage;

macro_rules! flaky {
    ($($name:ident $(($argument:ident: $type:ty))?),*) => {
        $(#[inline(always)]
        fn $name(&mut self $(, $argument: $type)?) -> Result<(), Outage> {
            Steps::$name(self.0 $(, $argument)?);
            if self.0.0 % 64 == 0 { Err(Outage) } else { Ok(()) }
        })*
    };
}

impl Host for Flaky<'_> {
    type Error = Outage;

    flaky! {
        validate, reserve, price(amount: u32), add_tax, request_payment, book_payment,
        request_stock, update_stock, request_score, record_score, assess, refund, apologize, insure,
        pack, label, invoice, thank, archive
    }
}

/// Why a call did not go through.
pub enum Stop {
    NotAwaited,
    Failed,
}

/// An order that can take up a failed call.
pub trait Retry: 'static {
    fn new(input: Input) -> Self;
    fn run(&mut self, host: &mut Flaky<'_>) -> Result<(), Stop>;
    fn raise(&mut self, event: Event, host: &mut Flaky<'_>) -> Result<(), Stop>;
    fn retry(&mut self, host: &mut Flaky<'_>) -> Result<(), Stop>;
    fn is_complete(&self) -> bool;
}

pub struct Persistent<M>(M);

impl<M: Retry> Persistent<M> {
    #[inline]
    fn settle(&mut self, outcome: Result<(), Stop>, host: &mut Tally) {
        match outcome {
            Ok(()) => {}
            Err(Stop::NotAwaited) => host.refuse(),
            Err(Stop::Failed) => while self.0.retry(&mut Flaky(host)).is_err() {},
        }
    }
}

impl<M: Retry> Contender for Persistent<M> {
    type Input = Input;
    type Event = Event;

    #[inline]
    fn start(input: Input, host: &mut Tally) -> Self {
        let mut order = Self(M::new(input));
        let outcome = order.0.run(&mut Flaky(host));
        order.settle(outcome, host);
        order
    }

    #[inline]
    fn deliver(&mut self, event: &Event, host: &mut Tally) {
        let outcome = self.0.raise(*event, &mut Flaky(host));
        self.settle(outcome, host);
    }

    #[inline]
    fn is_complete(&self) -> bool {
        self.0.is_complete()
    }
}

impl From<Error<Outage>> for Stop {
    #[inline]
    fn from(error: Error<Outage>) -> Self {
        if matches!(error, Error::NotAwaited) { Self::NotAwaited } else { Self::Failed }
    }
}

impl Retry for Instance {
    #[inline]
    fn new(input: Input) -> Self {
        Instance::new(input)
    }

    #[inline]
    fn run(&mut self, host: &mut Flaky<'_>) -> Result<(), Stop> {
        Ok(Instance::run(self, host)?)
    }

    #[inline]
    fn raise(&mut self, event: Event, host: &mut Flaky<'_>) -> Result<(), Stop> {
        Ok(Instance::raise(self, event, host)?)
    }

    #[inline]
    fn retry(&mut self, host: &mut Flaky<'_>) -> Result<(), Stop> {
        Ok(Instance::retry(self, host)?)
    }

    #[inline]
    fn is_complete(&self) -> bool {
        Instance::is_complete(self)
    }
}
