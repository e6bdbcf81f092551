//! The form in which typed and dynamic values meet.

use std::fmt;

use workflow_compiler::model::{Program, Shape};
use workflow_runtime::{Date, DateTime, Money, heapless};
use workflow_sim::Value;

/// A value without names.
#[derive(Clone, PartialEq)]
pub enum Tree {
    /// No value.
    Nothing,
    /// A single value.
    Leaf(Value),
    /// The fields of a struct, the items of a list, or a variant's position and then its fields.
    Group(Vec<Tree>),
}

/// What can be shown as a [`Tree`].
pub trait ToTree {
    /// The tree.
    fn to_tree(&self) -> Tree;
}

/// What can be built from a [`Tree`].
pub trait FromTree {
    /// Panics if the tree has another shape.
    fn from_tree(tree: Tree) -> Self;
}

macro_rules! group {
    ($($part:expr),*) => { $crate::Tree::Group(vec![$($part.to_tree()),*]) };
}
pub(crate) use group;

impl Tree {
    /// The parts of a group.
    pub fn into_parts(self) -> impl Iterator<Item = Self> {
        let Self::Group(parts) = self else { panic!("{self:?} is not a group") };
        parts.into_iter()
    }

    /// The tree of a value of `shape`, in which a missing field keeps its place.
    pub(crate) fn shaped(program: &Program, shape: Shape, value: Option<&Value>) -> Self {
        match (shape, value) {
            (Shape::Record(id), Some(value)) => (program.records[id].fields.iter())
                .map(|it| Self::shaped(program, it.shape, value.at(std::slice::from_ref(&it.name))))
                .collect(),
            (Shape::List(id), Some(Value::List(items))) => {
                items.iter().map(|it| Self::shaped(program, Shape::Record(id), Some(it))).collect()
            }
            _ => value.to_tree(),
        }
    }
}

impl FromIterator<Self> for Tree {
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        Self::Group(parts.into_iter().collect())
    }
}

impl fmt::Debug for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nothing => f.write_str("-"),
            Self::Leaf(Value::String(text)) => text.fmt(f),
            Self::Leaf(Value::Integer(number)) => number.fmt(f),
            Self::Leaf(value) => value.fmt(f),
            Self::Group(parts) => parts.fmt(f),
        }
    }
}

macro_rules! leaves {
    ($($variant:ident: $($ty:ty),+;)*) => {$($(
        impl ToTree for $ty {
            fn to_tree(&self) -> Tree {
                Tree::Leaf(Value::$variant(self.clone().into()))
            }
        }

        impl FromTree for $ty {
            fn from_tree(tree: Tree) -> Self {
                let Tree::Leaf(Value::$variant(value)) = tree else {
                    panic!("{tree:?} is not a {}", stringify!($ty))
                };
                TryFrom::try_from(value).unwrap()
            }
        }
    )+)*};
}

leaves! {
    Bool: bool;
    Integer: i8, i16, i32, i64, i128, u8, u16, u32, u64;
    Float: f32;
    Double: f64;
    Money: Money;
    Char: char;
    String: String;
    Date: Date;
    DateTime: DateTime;
}

impl ToTree for Tree {
    fn to_tree(&self) -> Tree {
        self.clone()
    }
}

impl ToTree for Value {
    fn to_tree(&self) -> Tree {
        Tree::Leaf(self.clone())
    }
}

impl ToTree for str {
    fn to_tree(&self) -> Tree {
        self.to_owned().to_tree()
    }
}

impl<T: ToTree + ?Sized> ToTree for &T {
    fn to_tree(&self) -> Tree {
        T::to_tree(self)
    }
}

impl<T: ToTree> ToTree for Option<T> {
    fn to_tree(&self) -> Tree {
        self.as_ref().map_or(Tree::Nothing, T::to_tree)
    }
}

impl<T: ToTree> ToTree for [T] {
    fn to_tree(&self) -> Tree {
        self.iter().map(T::to_tree).collect()
    }
}

impl<A: ToTree, B: ToTree> ToTree for (A, B) {
    fn to_tree(&self) -> Tree {
        group![self.0, self.1]
    }
}

impl FromTree for () {
    fn from_tree(_: Tree) -> Self {}
}

impl<T: FromTree> FromTree for Option<T> {
    fn from_tree(tree: Tree) -> Self {
        (tree != Tree::Nothing).then(|| T::from_tree(tree))
    }
}

impl<T: FromTree> FromTree for Vec<T> {
    fn from_tree(tree: Tree) -> Self {
        tree.into_parts().map(T::from_tree).collect()
    }
}

impl<T: FromTree, const N: usize> FromTree for heapless::Vec<T, N> {
    fn from_tree(tree: Tree) -> Self {
        tree.into_parts().map(T::from_tree).collect()
    }
}

impl<const N: usize> FromTree for heapless::String<N> {
    fn from_tree(tree: Tree) -> Self {
        String::from_tree(tree).as_str().try_into().unwrap()
    }
}

impl<const N: usize> ToTree for heapless::String<N> {
    fn to_tree(&self) -> Tree {
        self.as_str().to_tree()
    }
}
