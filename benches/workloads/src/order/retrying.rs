//! The order by hand for a host that can fail: `retry` repeats the failed call and no other.

use super::flaky::{Flaky, Outage, Retry, Stop};
use super::generated::Host;
use super::{Event, Input};

pub struct Order {
    next: Step,
    branches: [Branch; 3],
    amount: u32,
    parcels: i32,
    shipped: i32,
    risk: u8,
}

/// The call that comes next, or the wait.
#[derive(Clone, Copy, PartialEq)]
enum Step {
    Validate,
    Reserve,
    Price,
    AddTax,
    Preparing,
    Assess,
    Refund,
    Apologize,
    Insure,
    Pack,
    Label,
    Shipping,
    Invoice,
    Thank,
    Archive,
    Done,
}

#[derive(Clone, Copy, PartialEq)]
enum Branch {
    Request,
    Waiting,
    Handle,
    Joined,
}

impl From<Outage> for Stop {
    fn from(_: Outage) -> Self {
        Self::Failed
    }
}

impl Order {
    #[inline]
    fn advance(&mut self, host: &mut Flaky<'_>) -> Result<(), Stop> {
        loop {
            self.next = match self.next {
                Step::Validate => host.validate().map(|()| Step::Reserve)?,
                Step::Reserve => host.reserve().map(|()| Step::Price)?,
                Step::Price => host.price(self.amount).map(|()| Step::AddTax)?,
                Step::AddTax => host.add_tax().map(|()| Step::Preparing)?,
                Step::Preparing => {
                    self.resume(0, host, Host::request_payment, Host::book_payment)?;
                    self.resume(1, host, Host::request_stock, Host::update_stock)?;
                    self.resume(2, host, Host::request_score, Host::record_score)?;
                    if self.branches != [Branch::Joined; 3] {
                        return Ok(());
                    }
                    Step::Assess
                }
                Step::Assess => host.assess().map(|()| self.verdict())?,
                Step::Refund => host.refund().map(|()| Step::Apologize)?,
                Step::Apologize => host.apologize().map(|()| Step::Archive)?,
                Step::Insure => host.insure().map(|()| self.next_parcel())?,
                Step::Pack => host.pack().map(|()| Step::Label)?,
                Step::Label => host.label().map(|()| Step::Shipping)?,
                Step::Invoice => host.invoice().map(|()| Step::Thank)?,
                Step::Thank => host.thank().map(|()| Step::Archive)?,
                Step::Archive => host.archive().map(|()| Step::Done)?,
                Step::Shipping | Step::Done => return Ok(()),
            };
        }
    }

    #[inline]
    fn resume<'a>(
        &mut self,
        branch: usize,
        host: &mut Flaky<'a>,
        request: impl FnOnce(&mut Flaky<'a>) -> Result<(), Outage>,
        handle: impl FnOnce(&mut Flaky<'a>) -> Result<(), Outage>,
    ) -> Result<(), Outage> {
        self.branches[branch] = match self.branches[branch] {
            Branch::Request => request(host).map(|()| Branch::Waiting)?,
            Branch::Handle => handle(host).map(|()| Branch::Joined)?,
            Branch::Waiting | Branch::Joined => return Ok(()),
        };
        Ok(())
    }

    #[inline]
    fn release<'a>(
        &mut self,
        branch: usize,
        host: &mut Flaky<'a>,
        handle: impl FnOnce(&mut Flaky<'a>) -> Result<(), Outage>,
    ) -> Result<(), Outage> {
        handle(host).inspect_err(|_| self.branches[branch] = Branch::Handle)?;
        self.branches[branch] = Branch::Joined;
        Ok(())
    }

    fn verdict(&self) -> Step {
        match self.risk {
            90.. => Step::Refund,
            _ if self.amount >= 5000 => Step::Insure,
            _ => self.next_parcel(),
        }
    }

    fn next_parcel(&self) -> Step {
        if self.shipped < self.parcels { Step::Pack } else { Step::Invoice }
    }
}

impl Retry for Order {
    #[inline]
    fn new(Input { order_amount: amount, order_parcels: parcels }: Input) -> Self {
        let branches = [Branch::Request; 3];
        Self { next: Step::Validate, branches, amount, parcels, shipped: 0, risk: 0 }
    }

    #[inline]
    fn run(&mut self, host: &mut Flaky<'_>) -> Result<(), Stop> {
        self.advance(host)
    }

    #[inline]
    fn raise(&mut self, event: Event, host: &mut Flaky<'_>) -> Result<(), Stop> {
        let waits = |branch: usize| self.branches[branch] == Branch::Waiting;
        match event {
            Event::PaymentReceived if waits(0) => self.release(0, host, Host::book_payment)?,
            Event::StockPicked if waits(1) => self.release(1, host, Host::update_stock)?,
            Event::FraudScored { risk } if waits(2) => {
                self.risk = risk;
                self.release(2, host, Host::record_score)?;
            }
            Event::ParcelCollected if self.next == Step::Shipping => {
                self.shipped += 1;
                self.next = self.next_parcel();
                return self.advance(host);
            }
            _ => return Err(Stop::NotAwaited),
        }
        if self.branches != [Branch::Joined; 3] {
            return Ok(());
        }
        self.next = Step::Assess;
        self.advance(host)
    }

    #[inline]
    fn retry(&mut self, host: &mut Flaky<'_>) -> Result<(), Stop> {
        self.advance(host)
    }

    #[inline]
    fn is_complete(&self) -> bool {
        self.next == Step::Done
    }
}
