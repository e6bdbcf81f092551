//! The states of all parallel branches in one word.

use super::reflect::{Lanes, Part, View};

/// `BITS` bits for each lane. Lanes count from 1, as the root is kept apart, and 0 is idle.
#[derive(Clone, Copy)]
pub struct Branches<Word, const BITS: u32>(pub Word);

macro_rules! words {
    ($($word:ty),*) => {$(
        impl<const BITS: u32> Branches<$word, BITS> {
            const ONES: u8 = (1 << BITS) - 1;

            #[inline(always)]
            fn shift(lane: usize) -> u32 {
                (lane as u32).wrapping_sub(1).wrapping_mul(BITS)
            }

            #[inline(always)]
            pub fn get(self, lane: usize) -> u8 {
                self.0.wrapping_shr(Self::shift(lane)) as u8 & Self::ONES
            }

            #[inline(always)]
            pub fn has(self, lane: usize, bit: u8) -> bool {
                !self.are_idle(<$word>::from(bit) << Self::shift(lane))
            }

            #[inline(always)]
            pub fn set(&mut self, lane: usize, state: u8) {
                self.clear(<$word>::from(Self::ONES) << Self::shift(lane));
                self.0 |= <$word>::from(state) << Self::shift(lane);
            }

            #[inline(always)]
            pub fn clear(&mut self, mask: $word) {
                self.0 &= !mask;
            }

            #[inline(always)]
            pub fn are_idle(self, mask: $word) -> bool {
                self.0 & mask == 0
            }
        }

        impl<const BITS: u32> Part for Branches<$word, BITS> {
            fn view(&self) -> View<'_> {
                View::Lanes(self)
            }
        }

        impl<const BITS: u32> Lanes for Branches<$word, BITS> {
            fn state(&self, index: usize) -> Option<(usize, &'static str)> {
                (index < (<$word>::BITS / BITS) as usize).then(|| (self.get(index + 1).into(), ""))
            }
        }
    )*};
}
words!(u8, u16, u32, u64);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lanes_of_a_full_word_leave_one_another_alone() {
        let mut branches = Branches::<u64, 4>(0);
        (1..=16).for_each(|lane| branches.set(lane, 15));
        branches.set(16, 9);
        branches.set(2, 0);
        assert_eq!([1, 2, 3, 15, 16].map(|lane| branches.get(lane)), [15, 0, 15, 15, 9]);
        assert!(branches.has(16, 8) && !branches.has(16, 4));
    }
}
