//! Writes machines of any size as a definition and as equivalent Rust.

mod definition;
mod random;
mod ring;

pub use random::Random;
pub use ring::Ring;

/// Spells the call with this number on the host that has this name.
pub type Call<'a> = &'a dyn Fn(&str, usize) -> String;

/// A machine that never ends, in each form that is compared.
pub trait Machine {
    fn to_xml(&self) -> String;

    /// How many calls it has. Each is a method of the host: `step0`, `step1` and so on.
    fn calls(&self) -> usize;

    /// The variants of `Event`.
    fn events(&self) -> Vec<String>;

    /// Whether each event has the field `value`.
    fn has_values(&self) -> bool;

    /// Gives one transition another target.
    fn edit(&mut self, target: usize);

    /// The type `ByHand`, whose host is a `Tally`, and `Retrying`, which has its size if it could retry.
    fn by_hand(&self, call: Call) -> String;

    /// A statig machine with the type `Storage`, which has a `Tally` as its `host`.
    fn with_statig(&self, call: Call) -> String;
}

/// The texts for the items, one after the other.
fn each<T>(items: impl IntoIterator<Item = T>, text: impl FnMut(T) -> String) -> String {
    items.into_iter().map(text).collect()
}
