//! Stand-ins for the methods of `Vec` that cost a user's first build the most.
//!
//! That build compiles the compiler unoptimised. There each use of `collect` or `extend` is some
//! sixteen generic functions and each sort some thirty-five, for speed that only an optimiser finds.

use std::cmp::Ordering;

/// Collects with a plain loop.
pub trait LeanIterator: Iterator + Sized {
    /// The items, in order.
    fn collect_vec(self) -> Vec<Self::Item> {
        let mut items = Vec::new();
        for item in self {
            items.push(item);
        }
        items
    }
}

impl<I: Iterator> LeanIterator for I {}

/// Extends with a plain loop, and sorts with one function for all types.
pub trait LeanVec<T> {
    /// Appends the items, in order.
    fn push_all(&mut self, items: impl IntoIterator<Item = T>);

    /// Adds an item to a short sorted vector, and tells whether it was new.
    fn insert_sorted(&mut self, item: T) -> bool
    where
        T: Ord;

    /// A stable sort.
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// A stable sort by a key, which is computed for each comparison.
    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|one, other| key(one).cmp(&key(other)));
    }
}

impl<T> LeanVec<T> for Vec<T> {
    fn push_all(&mut self, items: impl IntoIterator<Item = T>) {
        for item in items {
            self.push(item);
        }
    }

    fn insert_sorted(&mut self, item: T) -> bool
    where
        T: Ord,
    {
        let Err(position) = self.binary_search(&item) else { return false };
        self.insert(position, item);
        true
    }

    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let items = self.as_mut_slice();
        for (one, other) in
            sorting_swaps(items.len(), &|one, other| compare(&items[one], &items[other]))
        {
            items.swap(one, other);
        }
    }
}

/// The swaps that sort `len` items, which `compare` knows by their positions before the first swap.
fn sorting_swaps(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let mut sources = (0..len).collect_vec();
    sources.sort_by(|&one, &other| compare(one, other));
    let mut swaps = Vec::new();
    for start in 0..len {
        // Each swap along a cycle of the permutation puts one item in its place.
        let mut place = start;
        while sources[place] != start {
            let source = std::mem::replace(&mut sources[place], place);
            swaps.push((place, source));
            place = source;
        }
        sources[place] = place;
    }
    swaps
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sequence_of_five_keys_is_ordered_as_by_a_stable_sort() {
        for number in 0..5_u32.pow(5) {
            let mut items =
                (0..5).map(|place| (number / 5_u32.pow(place) % 5, place)).collect_vec();
            let mut expected = items.clone();
            expected.sort_by_key(|&(key, _)| key);
            items.order_by_key(|&(key, _)| key);
            assert_eq!(items, expected);
        }
    }
}
