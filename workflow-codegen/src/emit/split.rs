//! XOR splits, as a `match` with the arms in the declared order.

use proc_macro2::TokenStream;
use quote::quote;
use workflow_core::model::{AttributeId, Comparison, Operand, Place, Read, Type, Value};

use super::block::End;
use super::expr::literal_of;
use super::function::Context;
use super::workflow::WorkflowEmitter;
use crate::lower::code::{Block, Site, Source, Term, Test};

/// The time that rustc takes for overlapping patterns grows with the square of their number.
const MOST_PATTERNS: usize = 64;

impl<'m> WorkflowEmitter<'_, 'm> {
    /// What is matched, and the arms. A split that only compares one integer with constants matches
    /// on that integer, and any other has guards.
    pub fn split(
        &self,
        arms: &[(Test<'m>, Block<'m>)],
        function: Context<'_, 'm>,
        end: End,
    ) -> (TokenStream, TokenStream) {
        let (mut tokens, always) = (TokenStream::new(), Test::Known(true));
        let Some((subject, patterns)) = self.patterns(arms) else {
            for (test, body) in arms {
                tokens.extend(self.arm(quote!(_), test, body, function, end));
            }
            return (quote!(()), tokens);
        };
        for (pattern, (_, body)) in patterns.into_iter().zip(arms) {
            tokens.extend(self.arm(pattern, &always, body, function, end));
        }
        (subject, tokens)
    }

    fn patterns(&self, arms: &[(Test<'m>, Block<'m>)]) -> Option<(TokenStream, Vec<TokenStream>)> {
        let Test::Compare(first) = &arms.first().filter(|_| arms.len() <= MOST_PATTERNS)?.0 else {
            return None;
        };
        let (subject, mut patterns) = (plain_attribute(&first.0)?, Vec::new());
        for (test, _) in arms {
            patterns.push(match test {
                Test::Known(true) => quote!(_),
                Test::Compare(parts) if plain_attribute(&parts.0) == Some(subject) => {
                    self.range(parts.0.ty, parts.1, literal_of(&parts.2.source)?)?
                }
                _ => return None,
            });
        }
        Some((self.term(&first.0), patterns))
    }

    /// The values of `ty` that compare so with `bound`. A pattern cannot be empty or overflow.
    fn range(&self, ty: Type, comparison: Comparison, bound: &Value) -> Option<TokenStream> {
        let (Type::Integer(integer), &Value::Integer(bound)) = (ty, bound) else { return None };
        let literal = |value| {
            integer
                .range()
                .contains(&value)
                .then(|| self.shared.literal(&Value::Integer(value), ty))
        };
        let value = literal(bound)?;
        match comparison {
            Comparison::Equal => Some(value),
            Comparison::Less => literal(bound - 1).map(|_| quote!(..#value)),
            Comparison::LessOrEqual => Some(quote!(..=#value)),
            Comparison::Greater => literal(bound + 1).map(|next| quote!(#next..)),
            Comparison::GreaterOrEqual => Some(quote!(#value..)),
            Comparison::NotEqual => None,
        }
    }
}

/// The attribute that the term reads, if that is outside any list and cannot fail.
fn plain_attribute(term: &Term<'_>) -> Option<AttributeId> {
    match term.source {
        Source::Read(
            _,
            Read { operand: Operand::Place(Place { attribute, index: None, .. }), .. },
            Site { park: None, .. },
        ) => Some(*attribute),
        _ => None,
    }
}
