//! An order: runs of automatic steps, a three-way AND, an ordered XOR and a loop with a wait.

mod by_hand;
mod flaky;
#[cfg(feature = "peers")]
mod peers;
mod retrying;

use fastrand::Rng;
use flaky::Persistent;

use crate::contender::generated;
use crate::suite::Suite;
use crate::tally::host;

generated!("definitions/order.xml");

host! {
    validate, reserve, price(amount: u32), add_tax, request_payment, book_payment, request_stock,
    update_stock, request_score, record_score, assess, refund, apologize, insure, pack, label,
    invoice, thank, archive
}

pub fn add_to(suite: &mut Suite) {
    let mut workload = suite.workload("order", any_order);
    workload.ours::<Instance>().by_hand::<by_hand::Order, retrying::Order>();
    #[cfg(feature = "peers")]
    peers::add_to(&mut workload);

    suite
        .workload("order, failing host", any_order)
        .ours::<Persistent<Instance>>()
        .by_hand::<Persistent<retrying::Order>, retrying::Order>();
}

fn any_order(rng: &mut Rng) -> (Input, Vec<Event>) {
    let (parcels, risk) = (rng.i32(1..=3), rng.u8(..100));
    let mut events = vec![Event::PaymentReceived, Event::StockPicked, Event::FraudScored { risk }];
    rng.shuffle(&mut events);
    if risk < 90 {
        events.extend((0..parcels).map(|_| Event::ParcelCollected));
    }
    (Input { order_amount: rng.u32(..10_000), order_parcels: parcels }, events)
}
