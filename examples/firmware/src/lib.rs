//! What the firmware shares with its hand-written twin.

#![no_std]
#![forbid(unsafe_code)]

mod board;
mod rig;

pub mod charger {
    workflow_runtime::include_workflow!("../../workflows/charger.xml");
}

pub use board::Board;
