//! The names of the types.

use std::fmt;

use super::{Integer, Type};

const fn integer(bits: u8, signed: bool) -> Type {
    Type::Integer(Integer { bits, signed })
}

impl Type {
    /// The widest unsigned integer.
    pub const UINT64: Self = integer(64, false);

    /// The integers come first, narrowest first. A type's usual name comes before any other.
    pub const NAMES: [(&str, Self); 18] = [
        ("INT8", integer(8, true)),
        ("UINT8", integer(8, false)),
        ("INT16", integer(16, true)),
        ("UINT16", integer(16, false)),
        ("INT32", Self::INT32),
        ("UINT32", integer(32, false)),
        ("INT64", Self::INT64),
        ("UINT64", Self::UINT64),
        ("STRING", Self::String),
        ("BOOLEAN", Self::Bool),
        ("DATE", Self::Date),
        ("DATETIME", Self::DateTime),
        ("FLOAT", Self::Float),
        ("DOUBLE", Self::Double),
        ("MONEY", Self::Money),
        ("CHAR", Self::Char),
        ("CHARACTER", Self::Char),
        ("INTEGER", Self::INT32),
    ];
}

/// The name of the type in a definition.
impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMES.iter().find(|(_, ty)| ty == self).map_or("", |(name, _)| name))
    }
}
