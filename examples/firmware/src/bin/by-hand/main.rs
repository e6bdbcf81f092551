//! The same firmware with a hand-written machine, to compare its size with.

#![no_std]
#![no_main]

mod machine;

use firmware::Board;
use firmware::charger::{Event, Host};
use machine::Charger;

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut board = Board::start();
    let mut charger = Charger::new();
    loop {
        charger.run(&mut board);
        if let Some(event) = board.wait(charger.next_deadline())
            && charger.raise(event, &mut board).is_err()
        {
            board.log("event refused");
        }
    }
}
