//! Maps and sets that are iterated in the order in which they were filled.
//!
//! That order makes the output repeatable. And they all use one `HashMap`, from hash to position,
//! where one for each type of key and value would all be compiled in a user's first build.

use std::borrow::Borrow;
use std::hash::{BuildHasher, Hash};
use std::ops::Index;

use rustc_hash::{FxBuildHasher, FxHashMap};

/// Values by key, with the keys in the order of their first use.
#[derive(Clone, Debug)]
pub struct Map<K, V> {
    positions: Positions,
    entries: Vec<(K, V)>,
}

/// Several values for each key.
pub type Groups<K, V> = Map<K, Vec<V>>;

/// Where each hash has its entry. A key whose hash is taken by another has the next free one.
#[derive(Clone, Debug, Default)]
struct Positions(FxHashMap<u64, usize>);

impl<K, V> Map<K, V> {
    /// An empty map.
    pub fn new() -> Self {
        Self { positions: Positions::default(), entries: Vec::new() }
    }

    /// The number of keys.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are no keys.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The keys with their values.
    pub fn iter(&self) -> std::slice::Iter<'_, (K, V)> {
        self.entries.iter()
    }

    /// The keys.
    pub fn keys(&self) -> impl Iterator<Item = &K> {
        self.iter().map(|(key, _)| key)
    }

    /// The values.
    pub fn values(&self) -> impl Iterator<Item = &V> {
        self.iter().map(|(_, value)| value)
    }

    /// The keys, with their values for changing.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (&K, &mut V)> {
        self.entries.iter_mut().map(|(key, value)| (&*key, value))
    }
}

impl<K: Eq + Hash, V> Map<K, V> {
    /// The position of `key`, or else the hash that is free for it.
    fn find<Q: Eq + Hash + ?Sized>(&self, key: &Q) -> Result<usize, u64>
    where
        K: Borrow<Q>,
    {
        let mut hash = FxBuildHasher.hash_one(key);
        while let Some(&position) = self.positions.0.get(&hash) {
            if self.entries.as_slice()[position].0.borrow() == key {
                return Ok(position);
            }
            hash = hash.wrapping_add(1);
        }
        Err(hash)
    }

    fn append(&mut self, hash: u64, key: K, value: V) -> usize {
        let position = self.entries.len();
        self.positions.0.insert(hash, position);
        self.entries.push((key, value));
        position
    }

    fn value_mut(&mut self, position: usize) -> &mut V {
        &mut self.entries.as_mut_slice()[position].1
    }

    /// The value of `key`, if it has one.
    pub fn get<Q: Eq + Hash + ?Sized>(&self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
    {
        let Ok(position) = self.find(key) else { return None };
        Some(&self.entries.as_slice()[position].1)
    }

    /// The value of `key`, if it has one, for changing.
    pub fn get_mut(&mut self, key: &K) -> Option<&mut V> {
        let Ok(position) = self.find(key) else { return None };
        Some(self.value_mut(position))
    }

    /// Whether `key` has a value.
    pub fn contains_key<Q: Eq + Hash + ?Sized>(&self, key: &Q) -> bool
    where
        K: Borrow<Q>,
    {
        self.find(key).is_ok()
    }

    /// Sets the value of `key`, and returns the one that it had.
    pub fn insert(&mut self, key: K, value: V) -> Option<V> {
        match self.find(&key) {
            Ok(position) => Some(std::mem::replace(self.value_mut(position), value)),
            Err(hash) => {
                self.append(hash, key, value);
                None
            }
        }
    }

    /// The value of `key`, which `first` makes if it has none.
    pub fn or_insert_with(&mut self, key: K, first: impl FnOnce() -> V) -> &mut V {
        let position = match self.find(&key) {
            Ok(position) => position,
            Err(hash) => self.append(hash, key, first()),
        };
        self.value_mut(position)
    }

    /// The value of `key`, which is `first` if it had none.
    pub fn or_insert(&mut self, key: K, first: V) -> &mut V {
        self.or_insert_with(key, || first)
    }

    /// The value of `key`, which is the default if it had none.
    pub fn or_default(&mut self, key: K) -> &mut V
    where
        V: Default,
    {
        self.or_insert_with(key, V::default)
    }
}

impl<K: Eq + Hash, V> Groups<K, V> {
    /// Appends a value to those of `key`.
    pub fn push(&mut self, key: K, value: V) {
        self.or_default(key).push(value);
    }
}

impl<K, V> Default for Map<K, V> {
    fn default() -> Self {
        Self::new()
    }
}

impl<K: Eq + Hash + Borrow<Q>, Q: Eq + Hash + ?Sized, V> Index<&Q> for Map<K, V> {
    type Output = V;

    fn index(&self, key: &Q) -> &V {
        self.get(key).expect("the key is in the map")
    }
}

impl<K: Eq + Hash, V> FromIterator<(K, V)> for Map<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let mut map = Self::new();
        for (key, value) in entries {
            map.insert(key, value);
        }
        map
    }
}

impl<K, V> IntoIterator for Map<K, V> {
    type Item = (K, V);
    type IntoIter = std::vec::IntoIter<(K, V)>;

    fn into_iter(self) -> Self::IntoIter {
        self.entries.into_iter()
    }
}

/// Different items, in the order of their first use.
#[derive(Clone, Debug)]
pub struct Set<T>(Map<T, ()>);

impl<T: Eq + Hash> Set<T> {
    /// An empty set.
    pub fn new() -> Self {
        Self(Map::new())
    }

    /// Adds an item, and tells whether it was new.
    pub fn insert(&mut self, item: T) -> bool {
        let Err(hash) = self.0.find(&item) else { return false };
        self.0.append(hash, item, ());
        true
    }

    /// Whether the item is in the set.
    pub fn contains(&self, item: &T) -> bool {
        self.0.contains_key(item)
    }

    /// Whether there are no items.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The items.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.0.keys()
    }
}

impl<T> Default for Set<T> {
    fn default() -> Self {
        Self(Map::new())
    }
}

impl<T: Eq + Hash> Extend<T> for Set<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        for item in items {
            self.insert(item);
        }
    }
}

impl<T: Eq + Hash> FromIterator<T> for Set<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut set = Self::new();
        set.extend(items);
        set
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq, Eq)]
    struct Colliding(u8);

    impl Hash for Colliding {
        fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
    }

    #[test]
    fn keys_with_one_hash_keep_their_values_and_their_order() {
        let mut map = Map::from_iter([3, 1, 2].map(|key| (Colliding(key), key)));
        assert_eq!(map.insert(Colliding(1), 10), Some(1));
        assert_eq!(*map.or_insert(Colliding(2), 20), 2);
        assert_eq!(map.get(&Colliding(4)), None);
        *map.or_default(Colliding(4)) += 40;
        assert_eq!(Vec::from_iter(map.values().copied()), [3, 10, 2, 40]);
    }
}
