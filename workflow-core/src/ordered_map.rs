//! A map that is iterated in the order in which it was filled.

use std::collections::HashMap;
use std::hash::Hash;

/// Values by key, with the keys in the order of their first use.
///
/// It serves where a `BTreeMap` would, each use of which adds four times as much code to users'
/// builds.
pub struct OrderedMap<K, V> {
    positions: HashMap<K, usize>,
    entries: Vec<(K, V)>,
}

/// Several values for each key.
pub type Groups<K, V> = OrderedMap<K, Vec<V>>;

impl<K: Copy + Eq + Hash, V> OrderedMap<K, V> {
    /// The value of `key`, if it has one.
    pub fn get(&self, key: K) -> Option<&V> {
        Some(&self.entries[*self.positions.get(&key)?].1)
    }

    /// The value of `key`, if it has one, for changing.
    pub fn get_mut(&mut self, key: K) -> Option<&mut V> {
        Some(&mut self.entries[*self.positions.get(&key)?].1)
    }

    /// The value of `key`, which is `first` if it had none.
    pub fn or_insert(&mut self, key: K, first: V) -> &mut V {
        let position = *self.positions.entry(key).or_insert(self.entries.len());
        if position == self.entries.len() {
            self.entries.push((key, first));
        }
        &mut self.entries[position].1
    }

    /// The keys with their values, in order.
    pub fn entries(&self) -> &[(K, V)] {
        &self.entries
    }

    /// The keys, in order.
    pub fn keys(&self) -> impl Iterator<Item = K> {
        self.entries.iter().map(|&(key, _)| key)
    }
}

impl<K: Copy + Eq + Hash, V> Groups<K, V> {
    /// The values of `key`, which counts as a use.
    pub fn of(&mut self, key: K) -> &mut Vec<V> {
        self.or_insert(key, Vec::new())
    }

    /// Appends a value to those of `key`.
    pub fn push(&mut self, key: K, value: V) {
        self.of(key).push(value);
    }
}

impl<K, V> Default for OrderedMap<K, V> {
    fn default() -> Self {
        Self { positions: HashMap::new(), entries: Vec::new() }
    }
}

impl<K, V> IntoIterator for OrderedMap<K, V> {
    type Item = (K, V);
    type IntoIter = std::vec::IntoIter<(K, V)>;

    fn into_iter(self) -> Self::IntoIter {
        self.entries.into_iter()
    }
}
