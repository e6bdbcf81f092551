//! What both smlang machines have. Each has traits and events of its own, hence the macros.

use crate::order::Input;

/// The data of an order.
pub struct Context {
    pub amount: u32,
    pub parcels: i32,
    pub shipped: i32,
    pub risk: u8,
    pub pending: u8,
}

impl Context {
    #[inline]
    pub fn new(input: &Input) -> Self {
        Self {
            amount: input.order_amount,
            parcels: input.order_parcels,
            shipped: 0,
            risk: 0,
            pending: 0b111,
        }
    }
}

macro_rules! guards_and_handlers {
    () => {
        #[inline]
        fn awaits_payment(&self, _: &mut Tally) -> Result<bool, ()> {
            Ok(self.pending & 1 != 0)
        }

        #[inline]
        fn awaits_stock(&self, _: &mut Tally) -> Result<bool, ()> {
            Ok(self.pending & 2 != 0)
        }

        #[inline]
        fn awaits_score(&self, _: &mut Tally, _: &u8) -> Result<bool, ()> {
            Ok(self.pending & 4 != 0)
        }

        #[inline]
        fn is_pending(&self, _: &mut Tally) -> Result<bool, ()> {
            Ok(self.pending != 0)
        }

        #[inline]
        fn is_risky(&self, _: &mut Tally) -> Result<bool, ()> {
            Ok(self.risk >= 90)
        }

        #[inline]
        fn has_parcel(&self, _: &mut Tally) -> Result<bool, ()> {
            Ok(self.shipped < self.parcels)
        }

        #[inline]
        fn paid(&mut self, host: &mut Tally) -> Result<(), ()> {
            self.pending &= !1;
            host.book_payment();
            Ok(())
        }

        #[inline]
        fn picked(&mut self, host: &mut Tally) -> Result<(), ()> {
            self.pending &= !2;
            host.update_stock();
            Ok(())
        }

        #[inline]
        fn scored(&mut self, host: &mut Tally, risk: u8) -> Result<(), ()> {
            self.pending &= !4;
            self.risk = risk;
            host.record_score();
            Ok(())
        }

        #[inline]
        fn collected(&mut self, _: &mut Tally) -> Result<(), ()> {
            self.shipped += 1;
            Ok(())
        }
    };
}

macro_rules! translate {
    () => {
        pub fn translate(event: &Event) -> Events {
            match *event {
                Event::PaymentReceived => Events::Paid,
                Event::StockPicked => Events::Picked,
                Event::FraudScored { risk } => Events::Scored(risk),
                Event::ParcelCollected => Events::Collected,
            }
        }
    };
}

pub(super) use {guards_and_handlers, translate};
