//! Conditions, and the machine's own tests.

use proc_macro2::TokenStream;
use quote::quote;
use workflow_core::lean::LeanIterator;
use workflow_core::model::{Comparison, Index, Operand, Origin, Place, Type, Value};

use super::expr::{is_spelt_as, literal_of};
use super::workflow::WorkflowEmitter;
use crate::lower::code::{Source, Subject, Term, Test};
use crate::lower::machine::{Cursor, Fixed, SlotKind};

impl WorkflowEmitter<'_, '_> {
    pub fn test(&self, test: &Test<'_>) -> TokenStream {
        let operand = |part: &Test<'_>| match (part, self.test(part)) {
            (Test::All(_) | Test::Any(_) | Test::AllIdle(..), tokens) => quote!((#tokens)),
            (_, tokens) => tokens,
        };
        match test {
            Test::Known(value) => quote!(#value),
            Test::All(parts) => chain(parts.iter().map(operand).collect_vec(), &quote!(&&)),
            Test::Any(parts) => chain(parts.iter().map(operand).collect_vec(), &quote!(||)),
            Test::Not(inner) => match (&**inner, self.test(inner)) {
                (&Test::In(Cursor::ROOT, state), _) => {
                    let (root, state) = (self.cursor(Cursor::ROOT), self.state(state));
                    quote!(#root != #state)
                }
                (Test::IsTrue(_) | Test::Assigned, inner) => quote!(!#inner),
                (_, inner) => quote!(!(#inner)),
            },
            Test::Compare(parts) => self.compare(&parts.0, parts.1, &parts.2),
            Test::IsTrue(source) => self.source(source, Type::Bool).0,
            Test::IsNothing(place) => self.is_nothing(place),
            Test::IsSet(attribute) => {
                let flag = &self.own.attributes[*attribute].flag;
                quote!(self.#flag)
            }
            Test::Fail(site, fault) => {
                let fail = self.fault(*site, *fault);
                quote!(({ #fail }))
            }
            Test::In(cursor, state) => self.is_in(*cursor, *state),
            Test::InOpenBlock(cursor, state) => self.is_in_open_block(*cursor, *state),
            Test::AllIdle(lanes, branches) => self.are_idle(lanes, branches),
            Test::UnderWay => {
                let outside = Fixed::ALL.map(|state| self.state(state));
                let root = self.cursor(Cursor::ROOT);
                quote!(!matches!(#root, #(#outside)|*))
            }
            Test::HasKey(slot) => {
                let keys = self.slot(*slot);
                quote!(#keys.contains(key))
            }
            Test::NoKeys(slot) => {
                let keys = self.slot(*slot);
                quote!(#keys.is_empty())
            }
            Test::Finished(id) => {
                match (self.slot(*id), self.machine.slots[*id].kind, self.state(Fixed::Done)) {
                    (_, SlotKind::Child(_), _) => self.has_child(*id, &quote!(child.is_complete())),
                    (items, _, idle) => quote!(#items.iter().all(|item| item.state == #idle)),
                }
            }
            Test::Shared(id) => {
                match (&self.predicates[*id], self.machine.predicates[*id].cursor) {
                    (name, Cursor::Lane(_)) => quote!(self.#name()),
                    (name, Cursor::Item(_)) => quote!(Self::#name(item)),
                }
            }
            Test::Assigned => quote!(result),
            Test::Taken => quote!(support::is_taken(&accepted)),
            Test::Accepts => quote!(support::accepted(self.accept_event(&event))?),
            Test::TakesUp(cursor) => {
                let step = self.step_at(*cursor);
                quote!(host.__passes(runtime::Waypoint::Parked(#step)))
            }
            Test::AgedOnly => quote!(aged_only),
        }
    }

    fn is_nothing(&self, place: &Place) -> TokenStream {
        let (attribute, names) =
            (&self.workflow.attributes[place.attribute], &self.own.attributes[place.attribute]);
        let (field, flag) = (&names.field, &names.flag);
        let (is_text, is_optional) =
            (attribute.ty == Type::String, self.is_optional(place.attribute));
        if let Origin::Constant(value) = &attribute.origin {
            let is_empty = *value == Type::String.zero();
            return quote!(#is_empty);
        }
        let Some(index) = place.index else {
            // A string without a value is stored as the empty one.
            return match (is_text, is_optional) {
                (true, _) => quote!(self.#field.is_empty()),
                (false, true) => quote!(!self.#flag),
                (false, false) => quote!(false),
            };
        };
        let is_nothing = match (is_text, is_optional) {
            (true, true) => quote!(entry.#field.as_ref().is_none_or(|text| text.is_empty())),
            (true, false) => quote!(entry.#field.is_empty()),
            (false, true) => quote!(entry.#field.is_none()),
            (false, false) => quote!(false),
        };
        let (list, position) = (self.list(Subject::Own, attribute.object), self.position(index));
        quote!(#list.get(#position).is_none_or(|entry| #is_nothing))
    }

    /// A loop's count or a list's size as a `usize`. Comparing them so proves to the optimizer that
    /// the loop's item exists.
    fn as_position(&self, term: &Term<'_>) -> Option<TokenStream> {
        let Source::Read(subject, read, _) = term.source else { return None };
        match read.operand {
            Operand::LoopCount(begin) => Some(self.position(Index::Loop(begin))),
            Operand::Size(list) => {
                let list = self.list(subject, list);
                Some(quote!(#list.len()))
            }
            _ => None,
        }
    }

    fn compare(&self, left: &Term<'_>, comparison: Comparison, right: &Term<'_>) -> TokenStream {
        let operator = match comparison {
            Comparison::Equal => quote!(==),
            Comparison::NotEqual => quote!(!=),
            Comparison::Less => quote!(<),
            Comparison::LessOrEqual => quote!(<=),
            Comparison::Greater => quote!(>),
            Comparison::GreaterOrEqual => quote!(>=),
        };
        if let (Some(left), Some(right)) = (self.as_position(left), self.as_position(right)) {
            return quote!(#left #operator #right);
        }
        if let Some(&Value::Bool(value)) = literal_of(&right.source) {
            let left = self.term(left);
            return if value == (comparison == Comparison::Equal) { left } else { quote!(!#left) };
        }
        let fits = |term: &Term<'_>, ty| match literal_of(&term.source) {
            Some(value @ Value::Integer(_)) => is_spelt_as(value, ty),
            Some(_) => term.ty == ty,
            None => term.ty.widens_to(ty),
        };
        let common = [left.ty, right.ty].into_iter().find(|&ty| fits(left, ty) && fits(right, ty));
        let side = |term: &Term<'_>, is_typed: bool| match (common, term.ty) {
            (Some(ty), _) if is_typed => self.typed_term(&Term { ty, ..term.clone() }),
            (Some(ty), _) => self.term(&Term { ty, ..term.clone() }),
            (None, Type::String) => self.term(term),
            (None, Type::Char) => {
                let value = self.term(term);
                quote!(&*char::encode_utf8(#value, &mut [0; 4]))
            }
            (None, _) => {
                let value = self.typed_term(term);
                quote!(support::Number::from(#value))
            }
        };
        let (left, right) = (side(left, true), side(right, false));
        quote!(#left #operator #right)
    }
}

/// Joins operands with an operator, in groups, since rustc recurses on the length of a chain.
fn chain(mut operands: Vec<TokenStream>, operator: &TokenStream) -> TokenStream {
    let join = |group: &[TokenStream]| {
        let (first, rest) = (&group[0], &group[1..]);
        quote!(#first #(#operator #rest)*)
    };
    while operands.len() > 32 {
        operands = operands.chunks(32).map(join).map(|group| quote!((#group))).collect_vec();
    }
    join(&operands)
}
