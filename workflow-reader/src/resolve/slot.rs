//! Works out one type from everything that the definitions say about a value.

use workflow_core::diagnostic::Span;
use workflow_core::model::Type;

use super::types;

/// What one use says about the type of a value. The strongest kind comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Evidence {
    /// It has exactly this type.
    Declared,
    /// It is stored in a place of this type.
    Destination,
    /// It is fed from data of this type.
    Source,
    /// It is compared with data of this type.
    Compared,
    /// It is compared with a literal of this type.
    Literal,
    /// It is tested in a way that is usual for this type.
    Guess,
}

#[derive(Clone, Copy)]
pub(super) struct Claim {
    pub evidence: Evidence,
    pub ty: Type,
    pub span: Span,
}

/// The uses of one parameter, field or key, without repeats.
#[derive(Default)]
pub(super) struct Claims(Vec<Claim>);

impl Claims {
    pub(super) fn add(&mut self, claim: Claim) {
        if !self.0.iter().any(|it| it.evidence == claim.evidence && it.ty == claim.ty) {
            self.0.push(claim);
        }
    }

    /// The type that serves every use, or two uses that disagree. There is none without a use.
    pub(super) fn settle(&self) -> Option<Result<Type, [Claim; 2]>> {
        let first = *self.0.iter().min_by_key(|claim| claim.evidence)?;
        let peers =
            || self.0.iter().filter(|claim| claim.evidence == first.evidence).map(|claim| claim.ty);
        let ty = match first.evidence {
            Evidence::Declared | Evidence::Guess => None,
            Evidence::Destination => peers().find(|narrow| peers().all(|ty| narrow.widens_to(ty))),
            Evidence::Literal
                if first.ty == Type::INT64 && peers().any(|ty| ty == Type::Double) =>
            {
                Some(Type::Double)
            }
            Evidence::Source | Evidence::Compared | Evidence::Literal => types::widest(peers()),
        };
        let ty = ty.unwrap_or(first.ty);
        let is_served = |claim: &&Claim| match claim.evidence {
            Evidence::Declared => ty == claim.ty,
            Evidence::Destination => ty.widens_to(claim.ty),
            Evidence::Source if first.evidence == Evidence::Declared => claim.ty.converts_to(ty),
            Evidence::Source => claim.ty.widens_to(ty),
            // The comparison itself reports operands that do not fit.
            Evidence::Compared | Evidence::Literal | Evidence::Guess => true,
        };
        Some(
            self.0
                .iter()
                .find(|claim| !is_served(claim))
                .map_or(Ok(ty), |&other| Err([first, other])),
        )
    }
}
