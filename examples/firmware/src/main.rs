//! A battery charger, driven by a timer and by a queue that an interrupt handler fills.

#![no_std]
#![no_main]

use firmware::Board;
use firmware::charger::{Input, Instance};

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut board = Board::start();
    let mut charger = Instance::new(Input {});
    loop {
        if charger.run(&mut board).is_err() {
            board.log("stuck");
        }
        if let Some(event) = board.wait(charger.next_deadline())
            && charger.raise(event, &mut board).is_err()
        {
            board.log("event refused");
        }
    }
}
