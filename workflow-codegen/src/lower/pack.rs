//! Puts the lanes below the root into one word, where that makes the instance smaller.

use workflow_core::map::Groups;

use super::Lowering;
use super::machine::{Class, Cursor, Machine, Packing};

/// With more bits a lane, little is saved, and the table that tells the states apart grows.
const MOST_BITS: u32 = 4;

impl Lowering<'_> {
    pub(super) fn pack_lanes(&mut self) {
        // Snapshots are checked and loaded lane by lane.
        if self.machine.lanes > 1 && !self.has_snapshots {
            self.machine.packing = packing(&self.machine);
        }
    }
}

fn packing(machine: &Machine<'_>) -> Option<Packing> {
    let mut by_lane = Groups::new();
    for &state in &machine.state_order {
        if let Cursor::Lane(lane @ 1..) = machine.states[state].cursor {
            by_lane.push((machine.root_during(state), lane), state);
        }
    }
    let &(first_block, _) = by_lane.keys().next()?;
    let is_ambiguous = by_lane.keys().any(|&(block, _)| block != first_block);

    let (mut codes, mut has_own_bit) = (machine.states.filled(0), machine.states.filled(false));
    for (_, mut states) in by_lane {
        let is_wait = |&state: &_| machine.states[state].class == Class::Waiting;
        // With a bit to itself, a lane's only wait is found by one instruction instead of three.
        if let Some(position) = states.iter().position(is_wait)
            && !states[position + 1..].iter().any(is_wait)
        {
            let wait = states.remove(position);
            (codes[wait], has_own_bit[wait]) = ((states.len() + 1).next_power_of_two(), true);
        }
        for (position, &state) in states.iter().enumerate() {
            codes[state] = position + 1;
        }
    }

    let bits = codes.values().max()?.bit_width();
    let word_bytes = ((machine.lanes - 1) * bits as usize).div_ceil(8).next_power_of_two();
    let state_bytes = machine.state_bytes();
    let is_smaller = 2 * word_bytes.max(state_bytes) < machine.lanes * state_bytes;
    let packing = Packing { bits, word_bytes, codes, has_own_bit, is_ambiguous };
    (bits <= MOST_BITS && word_bytes <= size_of::<u64>() && is_smaller).then_some(packing)
}
