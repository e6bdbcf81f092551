//! The names of the types.

use std::fmt;

use crate::definition::Text;
use crate::diagnostic::{Code, Diagnostic, Report, Span};
use crate::model::{Integer, Type};

const fn integer(bits: u8, signed: bool) -> Type {
    Type::Integer(Integer { bits, signed })
}

pub(super) const UINT64: Type = integer(64, false);

/// The integers come first, narrowest first. A type's usual name comes before any other.
const NAMES: [(&str, Type); 18] = [
    ("INT8", integer(8, true)),
    ("UINT8", integer(8, false)),
    ("INT16", integer(16, true)),
    ("UINT16", integer(16, false)),
    ("INT32", Type::INT32),
    ("UINT32", integer(32, false)),
    ("INT64", Type::INT64),
    ("UINT64", UINT64),
    ("STRING", Type::String),
    ("BOOLEAN", Type::Bool),
    ("DATE", Type::Date),
    ("DATETIME", Type::DateTime),
    ("FLOAT", Type::Float),
    ("DOUBLE", Type::Double),
    ("MONEY", Type::Money),
    ("CHAR", Type::Char),
    ("CHARACTER", Type::Char),
    ("INTEGER", Type::INT32),
];

/// The name of the type in a definition.
impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES.iter().find(|(_, ty)| ty == self).map_or("", |(name, _)| name))
    }
}

pub(super) fn named(name: Text<'_>, report: &mut Report) -> Option<Type> {
    let known = NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.value));
    known.map(|&(_, ty)| ty).or_else(|| {
        let all = crate::diagnostic::one_of(NAMES[..16].iter().map(|(name, _)| *name));
        let error =
            Diagnostic::new(Code::InvalidValue, name.span, format!("unknown type `{name}`"));
        report.unknown(
            error.help(format!("expected {all}")),
            name.value,
            NAMES.map(|(name, _)| name),
        )
    })
}

/// The narrowest type that each of `types` widens to, one of themselves if possible.
pub(super) fn widest(types: impl Iterator<Item = Type> + Clone) -> Option<Type> {
    let mut candidates =
        types.clone().chain(NAMES.iter().map(|&(_, ty)| ty).filter(|ty| is_integer(*ty)));
    candidates.find(|&wide| types.clone().all(|ty| ty.widens_to(wide)))
}

pub(super) fn is_integer(ty: Type) -> bool {
    matches!(ty, Type::Integer(_))
}

pub(super) fn mismatch(span: Span, expected: impl fmt::Display, found: Type) -> Diagnostic {
    Diagnostic::new(Code::TypeMismatch, span, format!("expected {expected}, found {found}"))
}
