//! Vectors with typed indices, so that an activity's number cannot select a transition.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut, Range};

use crate::lean::LeanIterator;

/// A position in a [`Table`].
pub trait Id: Copy {
    /// The id of the entry at `index`.
    fn from_index(index: usize) -> Self;
    /// The position of the entry, from 0.
    fn index(self) -> usize;
}

/// Declares an [`Id`] type.
#[macro_export]
macro_rules! id {
    ($(#[$meta:meta])* $visibility:vis $name:ident) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $visibility struct $name(u32);

        impl $crate::table::Id for $name {
            fn from_index(index: usize) -> Self {
                Self(index as u32)
            }

            fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}
pub use id;

/// A vector that is indexed by `I`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table<I, T> {
    entries: Vec<T>,
    id: PhantomData<I>,
}

impl<I: Id, T> Table<I, T> {
    /// Appends an entry and returns its id.
    pub fn push(&mut self, entry: T) -> I {
        self.entries.push(entry);
        I::from_index(self.entries.len() - 1)
    }

    /// The number of entries.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are no entries.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The ids, in order.
    pub fn ids(&self) -> Ids<I> {
        Ids { indices: 0..self.entries.len(), id: PhantomData }
    }

    /// The entries with their ids, in order.
    pub fn iter(&self) -> Entries<'_, I, T> {
        Entries { ids: self.ids(), entries: &self.entries }
    }

    /// The entries, in order.
    pub fn values(&self) -> std::slice::Iter<'_, T> {
        self.entries.iter()
    }

    /// The entries, in order, for changing.
    pub fn values_mut(&mut self) -> std::slice::IterMut<'_, T> {
        self.entries.iter_mut()
    }

    /// A table with the same ids and other entries.
    pub fn map<U>(&self, mut convert: impl FnMut(&T) -> U) -> Table<I, U> {
        let mut entries = Vec::new();
        for entry in self.values() {
            entries.push(convert(entry));
        }
        Table { entries, id: PhantomData }
    }

    /// A table with the same ids, and `entry` for each.
    pub fn filled<U: Clone>(&self, entry: U) -> Table<I, U> {
        Table { entries: vec![entry; self.entries.len()], id: PhantomData }
    }
}

impl<I, T> Default for Table<I, T> {
    fn default() -> Self {
        Self { entries: Vec::new(), id: PhantomData }
    }
}

impl<I, T> FromIterator<T> for Table<I, T> {
    fn from_iter<E: IntoIterator<Item = T>>(entries: E) -> Self {
        Self { entries: entries.into_iter().collect_vec(), id: PhantomData }
    }
}

impl<I, T> IntoIterator for Table<I, T> {
    type Item = T;
    type IntoIter = std::vec::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        self.entries.into_iter()
    }
}

impl<I: Id, T> Index<I> for Table<I, T> {
    type Output = T;

    fn index(&self, id: I) -> &T {
        // A slice is indexed without the layers of calls that a `Vec` has in an unoptimised macro.
        &self.entries.as_slice()[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for Table<I, T> {
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.entries.as_mut_slice()[id.index()]
    }
}

/// The ids of a [`Table`]. It is no `Map`, for the reason that [`crate::lean`] gives.
#[derive(Clone, Debug)]
pub struct Ids<I> {
    indices: Range<usize>,
    id: PhantomData<I>,
}

impl<I: Id> Iterator for Ids<I> {
    type Item = I;

    fn next(&mut self) -> Option<I> {
        Some(I::from_index(self.indices.next()?))
    }
}

impl<I: Id> DoubleEndedIterator for Ids<I> {
    fn next_back(&mut self) -> Option<I> {
        Some(I::from_index(self.indices.next_back()?))
    }
}

/// The entries of a [`Table`], with their ids.
#[derive(Debug)]
pub struct Entries<'t, I, T> {
    ids: Ids<I>,
    entries: &'t [T],
}

impl<'t, I: Id, T> Iterator for Entries<'t, I, T> {
    type Item = (I, &'t T);

    fn next(&mut self) -> Option<Self::Item> {
        let index = self.ids.indices.next()?;
        Some((I::from_index(index), &self.entries[index]))
    }
}
