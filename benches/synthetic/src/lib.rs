//! Writes machines of any size as a definition and as equivalent Rust.

mod definition;
mod random;
mod ring;

pub use random::Random;
pub use ring::Ring;

/// The texts for the items, one after the other.
fn each<T>(items: impl IntoIterator<Item = T>, text: impl FnMut(T) -> String) -> String {
    items.into_iter().map(text).collect()
}
