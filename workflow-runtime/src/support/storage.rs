//! Strings and lists, on the heap or inline.
//!
//! All strings of a program have one capacity, as have all its lists, and the compiler checks the
//! literals against it. So nothing that generated code copies can overflow.

pub trait Text: Sized {
    /// None if it does not fit.
    fn copy_of(text: &str) -> Option<Self>;
}

pub trait List {
    type Item;

    fn with_room(items: usize) -> Self;
    /// False if it is full.
    fn add(&mut self, item: Self::Item) -> bool;
}

#[inline]
pub fn text<T: Text + Default>(text: &str) -> T {
    T::copy_of(text).unwrap_or_default()
}

#[inline]
pub fn list_for<L: List>(items: usize) -> L {
    L::with_room(items)
}

/// The item that belongs to a pass of a loop. A count that has wrapped is past the end of any list.
#[inline(always)]
pub const fn position(count: i32) -> usize {
    count.cast_unsigned() as usize
}

#[inline]
pub fn push<L: List>(list: &mut L, item: L::Item) {
    list.add(item);
}

#[cfg(feature = "alloc")]
impl Text for alloc::string::String {
    #[inline]
    fn copy_of(text: &str) -> Option<Self> {
        Some(text.into())
    }
}

#[cfg(feature = "alloc")]
impl<T> List for alloc::vec::Vec<T> {
    type Item = T;

    fn with_room(items: usize) -> Self {
        Self::with_capacity(items)
    }

    fn add(&mut self, item: T) -> bool {
        self.push(item);
        true
    }
}

#[cfg(feature = "heapless")]
impl<const N: usize> Text for heapless::String<N> {
    fn copy_of(text: &str) -> Option<Self> {
        text.try_into().ok()
    }
}

#[cfg(feature = "heapless")]
impl<T, const N: usize> List for heapless::Vec<T, N> {
    type Item = T;

    fn with_room(_: usize) -> Self {
        Self::new()
    }

    fn add(&mut self, item: T) -> bool {
        self.push(item).is_ok()
    }
}
