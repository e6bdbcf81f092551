//! A connection that opens, carries data and closes, over and over.

mod by_hand;
#[cfg(feature = "peers")]
mod peers;

use fastrand::Rng;

use crate::cases::walk;
use crate::contender::generated;
use crate::suite::Suite;
use crate::tally::host;

generated!("definitions/protocol.xml");

host! {
    send_syn, connected, keep_alive, receive(length: u16), send_ack, flush, send_fin, release,
    report_reset
}

pub fn add_to(suite: &mut Suite) {
    let mut workload = suite.endless("protocol", |rng| walk::<Instance>(Input {}, rng, any_event));
    workload.ours::<Instance>().by_hand::<by_hand::Connection, by_hand::Connection>();
    #[cfg(feature = "peers")]
    peers::add_to(&mut workload);
}

fn any_event(rng: &mut Rng) -> Event {
    match rng.u8(..16) {
        0..2 => Event::UserOpen,
        2 => Event::UserClose,
        3..7 => Event::PeerAck,
        7 => Event::PeerFin,
        8 => Event::PeerReset,
        9 => Event::PeerData { length: 0 },
        _ => Event::PeerData { length: rng.u16(1..1500) },
    }
}
