//! Types by name, and the type that several have in common.

use std::fmt;

use workflow_core::diagnostic::{Code, Diagnostic, Report, Span};
use workflow_core::model::Type;

use crate::definition::Text;

pub(super) fn named(name: Text<'_>, report: &mut Report) -> Option<Type> {
    let known = Type::NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.value));
    known.map(|&(_, ty)| ty).or_else(|| {
        let all =
            workflow_core::diagnostic::one_of(Type::NAMES[..16].iter().map(|(name, _)| *name));
        let error =
            Diagnostic::new(Code::InvalidValue, name.span, format!("unknown type `{name}`"));
        report.unknown(
            error.help(format!("expected {all}")),
            name.value,
            Type::NAMES.map(|(name, _)| name),
        )
    })
}

/// The narrowest type that each of `types` widens to, one of themselves if possible.
pub(super) fn widest(types: impl Iterator<Item = Type> + Clone) -> Option<Type> {
    let mut candidates =
        types.clone().chain(Type::NAMES.iter().map(|&(_, ty)| ty).filter(|ty| is_integer(*ty)));
    candidates.find(|&wide| types.clone().all(|ty| ty.widens_to(wide)))
}

pub(super) fn is_integer(ty: Type) -> bool {
    matches!(ty, Type::Integer(_))
}

pub(super) fn mismatch(span: Span, expected: impl fmt::Display, found: Type) -> Diagnostic {
    Diagnostic::new(Code::TypeMismatch, span, format!("expected {expected}, found {found}"))
}
