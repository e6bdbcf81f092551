//! A view of what an instance holds, by name. Equality, `Debug` and snapshots are built on it.
//!
//! It leaves out what a finished wait left behind, so equal instances are those that behave alike.

use core::fmt;

use crate::{Money, Time, Value, Workflow};

/// A named part of a [`Record`].
#[derive(Clone, Copy)]
pub enum Field {
    /// Data that a snapshot must have.
    Required(&'static str),
    /// Data that keeps its first value where a snapshot lacks it.
    Data(&'static str),
    /// What the machine remembers. A snapshot must have it exactly where it has a meaning.
    Progress(&'static str),
}

impl Field {
    pub(crate) fn name(self) -> &'static str {
        let (Self::Required(name) | Self::Data(name) | Self::Progress(name)) = self;
        name
    }
}

/// An instance, an item of a list, or an occurrence of a parallel activity.
pub trait Record {
    fn fields(&self) -> &'static [Field];
    /// The field at this position, unless it has no value or no meaning now.
    fn get(&self, field: usize) -> Option<&dyn Part>;
}

pub trait Part {
    fn view(&self) -> View<'_>;
}

#[derive(Clone, Copy)]
pub enum View<'a> {
    Nothing,
    Value(Value<'a>),
    Lanes(&'a dyn Lanes),
    List(&'a dyn Items),
    Record(&'a dyn Record),
}

pub trait Items {
    fn item(&self, index: usize) -> Option<View<'_>>;
}

pub trait Lanes {
    /// The position and the stored name of the lane's state. Position 0 is the idle state.
    fn state(&self, lane: usize) -> Option<(usize, &'static str)>;
}

pub trait State: Copy + PartialEq + 'static {
    /// Each state in order, with the option `serde`.
    const TABLE: &'static [StateRow<Self>] = &[];

    fn index(self) -> usize;

    /// What snapshots call it.
    fn name(self) -> &'static str {
        Self::TABLE.get(self.index()).map_or("", |row| row.name)
    }
}

impl State for u16 {
    fn index(self) -> usize {
        self.into()
    }
}

impl State for u32 {
    fn index(self) -> usize {
        self as usize
    }
}

pub struct StateRow<S> {
    /// The name in snapshots.
    pub name: &'static str,
    pub state: S,
    pub lane: usize,
    /// The state that the branch around it has to be in.
    pub parent: Option<S>,
    /// Whether it waits for branches of its own.
    pub is_forked: bool,
    /// Whether it can occur before its block is open.
    pub is_tentative: bool,
}

pub(crate) fn items(list: &dyn Items) -> impl Iterator<Item = View<'_>> + Clone {
    (0..).map_while(|index| list.item(index))
}

pub(crate) fn states(lanes: &dyn Lanes) -> impl Iterator<Item = (usize, &'static str)> + Clone {
    (0..).map_while(|lane| lanes.state(lane))
}

/// The fields that have a value.
pub(crate) fn entries(record: &dyn Record) -> impl Iterator<Item = (Field, View<'_>)> + Clone {
    let fields = record.fields().iter().enumerate();
    fields.filter_map(|(index, &field)| Some((field, record.get(index)?.view())))
}

pub fn equal(left: &dyn Record, right: &dyn Record) -> bool {
    (0..left.fields().len())
        .all(|field| left.get(field).map(Part::view) == right.get(field).map(Part::view))
}

pub fn debug<W: Workflow + Record>(instance: &W, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    struct Active<'a, W>(&'a W);

    impl<W: Workflow> fmt::Debug for Active<'_, W> {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            let mut list = f.debug_list();
            self.0.for_each_active(&mut |activity| _ = list.entry(&activity.id()));
            list.finish()
        }
    }

    let mut fields = f.debug_struct(W::definition().name());
    fields.field("status", &instance.status()).field("active", &Active(instance));
    for (field, view) in entries(instance).filter(|(_, view)| !matches!(view, View::Lanes(_))) {
        fields.field(field.name(), &view);
    }
    fields.finish()
}

impl PartialEq for View<'_> {
    fn eq(&self, other: &Self) -> bool {
        match (*self, *other) {
            (Self::Nothing, Self::Nothing) => true,
            (Self::Value(left), Self::Value(right)) => left == right,
            (Self::Lanes(left), Self::Lanes(right)) => {
                states(left).map(|s| s.0).eq(states(right).map(|s| s.0))
            }
            (Self::List(left), Self::List(right)) => items(left).eq(items(right)),
            (Self::Record(left), Self::Record(right)) => equal(left, right),
            _ => false,
        }
    }
}

impl fmt::Debug for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Nothing => f.write_str("None"),
            Self::Value(Value::Text(text)) => text.fmt(f),
            Self::Value(Value::Char(letter)) => letter.fmt(f),
            Self::Value(value) => write!(f, "{value}"),
            Self::Lanes(lanes) => {
                f.debug_list().entries(states(lanes).map(|state| state.0)).finish()
            }
            Self::List(list) => f.debug_list().entries(items(list)).finish(),
            Self::Record(record) => f
                .debug_map()
                .entries(entries(record).map(|(field, view)| (field.name(), view)))
                .finish(),
        }
    }
}

impl<R: Record> Part for R {
    fn view(&self) -> View<'_> {
        View::Record(self)
    }
}

impl<R: Record> Part for Option<R> {
    fn view(&self) -> View<'_> {
        self.as_ref().map_or(View::Nothing, Part::view)
    }
}

impl<S: State, const N: usize> Part for [S; N] {
    fn view(&self) -> View<'_> {
        View::Lanes(self)
    }
}

impl<S: State, const N: usize> Lanes for [S; N] {
    fn state(&self, lane: usize) -> Option<(usize, &'static str)> {
        let index = self.get(lane)?.index();
        Some((index, S::TABLE.get(index).map_or("", |row| row.name)))
    }
}

impl Part for Time {
    fn view(&self) -> View<'_> {
        View::Value(self.as_millis().into())
    }
}

macro_rules! values {
    ($($ty:ty),*) => {$(
        impl Part for $ty {
            fn view(&self) -> View<'_> {
                View::Value((*self).into())
            }
        }
    )*};
}
values!(bool, i8, i16, i32, i64, u8, u16, u32, u64, f32, f64, char, Money);
#[cfg(feature = "dates")]
values!(crate::Date, crate::DateTime);

#[cfg(any(feature = "alloc", feature = "heapless"))]
macro_rules! storage {
    ([$($size:tt)*] $text:ty, $list:ty) => {
        impl<$($size)*> Part for $text {
            fn view(&self) -> View<'_> {
                View::Value(Value::Text(self))
            }
        }

        impl<T: Part, $($size)*> Part for $list {
            fn view(&self) -> View<'_> {
                View::List(self)
            }
        }

        impl<T: Part, $($size)*> Items for $list {
            fn item(&self, index: usize) -> Option<View<'_>> {
                self.get(index).map(Part::view)
            }
        }
    };
}
#[cfg(feature = "alloc")]
storage!([] alloc::string::String, alloc::vec::Vec<T>);
#[cfg(feature = "heapless")]
storage!([const N: usize] heapless::String<N>, heapless::Vec<T, N>);
