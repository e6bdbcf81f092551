//! Stands in for the cell, the ADC and the fault line.

use crate::charger::Event;

/// When the last scene is over, in milliseconds.
pub const END: u32 = 1_805_000;

/// What the hardware signals at this time.
pub fn signal(millis: u32) -> Option<Event> {
    Some(match millis {
        // A cell charges until it is full, at 1,200.
        1000 => Event::CellInserted,
        1010..=1200 => Event::AdcSample { millivolts: 3000 + millis as u16 },
        // The ADC falls silent, and the charger takes no cell until it is reset.
        2000 | 2400 => Event::CellInserted,
        2010..=2100 => Event::AdcSample { millivolts: 3700 },
        2500 => Event::HwReset,
        // A fault interrupts the charge.
        3000 => Event::CellInserted,
        3020 => Event::HwFault,
        3500 => Event::HwReset,
        // A cell never fills, so the charge ends after 30 minutes.
        4000 => Event::CellInserted,
        4010..1_804_000 => Event::AdcSample { millivolts: 3900 },
        _ => return None,
    })
}
