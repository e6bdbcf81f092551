//! A loop over a list, with a call and a keyed wait for each item.

use self::generated::ItemsItem;
use workflow_runtime::heapless;

use crate::contender::{Contender, generated};
use crate::suite::Suite;
use crate::tally::{Tally, host};

generated!("definitions/batch.xml", capacity(list = 8));

host!(submit(item: i64), report);

pub fn add_to(suite: &mut Suite) {
    let mut workload = suite.workload("lists", |rng| {
        let items = (0..rng.usize(1..=8)).map(|_| ItemsItem { id: rng.i64(..) });
        let input = Input { items: items.collect() };
        let events = input.items.iter().map(|item| Event::ItemConfirmed { key: item.id }).collect();
        (input, events)
    });
    workload.ours::<Instance>().by_hand::<Batch, Batch>();
}

struct Batch {
    items: heapless::Vec<ItemsItem, 8>,
    /// The key of the open wait, which stays as it is if the list is changed meanwhile.
    awaited: i64,
    confirmed: u32,
    is_complete: bool,
}

impl Batch {
    #[inline]
    fn advance(&mut self, host: &mut Tally) {
        if let Some(item) = self.items.get(self.confirmed as usize) {
            host.submit(item.id);
            self.awaited = item.id;
        } else {
            host.report();
            self.is_complete = true;
        }
    }
}

impl Contender for Batch {
    type Input = Input;
    type Event = Event;

    #[inline]
    fn start(Input { items }: Input, host: &mut Tally) -> Self {
        let mut batch = Self { items, awaited: 0, confirmed: 0, is_complete: false };
        batch.advance(host);
        batch
    }

    #[inline]
    fn deliver(&mut self, &Event::ItemConfirmed { key }: &Event, host: &mut Tally) {
        if self.is_complete || key != self.awaited {
            return host.refuse();
        }
        self.confirmed += 1;
        self.advance(host);
    }

    #[inline]
    fn is_complete(&self) -> bool {
        self.is_complete
    }
}
