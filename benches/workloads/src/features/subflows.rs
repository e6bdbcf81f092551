//! A synchronous child with an input and an output, run until its answer is good.

use crate::contender::{Contender, generated};
use crate::suite::Suite;
use crate::tally::{Tally, host};

generated!("definitions/purchase.xml", subflows("definitions/quote.xml"));

host!(ask(quantity: u32), buy(price: u32), decline);

pub fn add_to(suite: &mut Suite) {
    let mut workload = suite.workload("subflows", |rng| {
        let mut prices: Vec<_> = (0..rng.u8(..3)).map(|_| rng.u32(500..1000)).collect();
        prices.push(rng.u32(..500));
        let events = prices.into_iter().map(|price| Event::SupplierQuoted { price });
        (Input { purchase_quantity: rng.u32(1..100) }, events.collect())
    });
    workload.ours::<Instance>().by_hand::<Purchase, Purchase>();
}

/// The child is a machine of its own, so that other parents can use it.
struct Purchase {
    quantity: u32,
    price: u32,
    quote: Option<Quote>,
}

struct Quote {
    _quantity: u32,
    price: u32,
    is_waiting: bool,
}

impl Quote {
    #[inline]
    fn start(quantity: u32, host: &mut Tally) -> Self {
        host.ask(quantity);
        Self { _quantity: quantity, price: 0, is_waiting: true }
    }
}

impl Contender for Purchase {
    type Input = Input;
    type Event = Event;

    #[inline]
    fn start(Input { purchase_quantity: quantity }: Input, host: &mut Tally) -> Self {
        Self { quantity, price: 0, quote: Some(Quote::start(quantity, host)) }
    }

    #[inline]
    fn deliver(&mut self, &Event::SupplierQuoted { price }: &Event, host: &mut Tally) {
        let Some(quote @ Quote { is_waiting: true, .. }) = &mut self.quote else {
            return host.refuse();
        };
        quote.price = price;
        self.price = quote.price;
        self.quote = if self.price < 500 {
            host.buy(self.price);
            None
        } else {
            host.decline();
            Some(Quote::start(self.quantity, host))
        };
    }

    #[inline]
    fn is_complete(&self) -> bool {
        self.quote.is_none()
    }
}
