//! The `Event` enum and the types of answers.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use workflow_core::lean::LeanVec;
use workflow_core::model::{Answer, EventId, EventValue, Type};

use super::Emitter;
use super::docs::{doc, escape, paragraph};
use super::types::borrow;
use crate::lower::code::EventPart;
use crate::names::{EventNames, ident};

/// A field of an event's variant.
struct Field {
    name: Ident,
    binding: Ident,
    ty: TokenStream,
    is_text: bool,
    doc: String,
}

impl Emitter<'_> {
    fn event_fields(&self, id: EventId) -> Vec<Field> {
        let (event, names) = (&self.program.events[id], &self.names.events[id]);
        let field = |name: Ident, binding, ty, doc| Field {
            name,
            binding,
            ty: self.owned(ty),
            is_text: ty == Type::String,
            doc,
        };
        let fixed = |name, ty, doc: &str| field(ident(name), ident(name), ty, doc.to_owned());
        let key_doc = if event.decision.is_some() {
            "The id of the task."
        } else {
            "Tells which wait it is for."
        };
        let mut fields = Vec::from_iter(event.key.map(|ty| fixed("key", ty, key_doc)));
        for ((text, ty), (name, binding)) in event.fields.iter().zip(&names.fields) {
            fields.push(field(name.clone(), binding.clone(), *ty, escape(text)));
        }
        for &value in &event.values {
            let doc = match value {
                EventValue::Name => continue,
                EventValue::OutputData => "The secondary data.",
                EventValue::RaisedBy => "The user who raised it.",
                EventValue::TimeRaised => "When it was raised.",
            };
            fields.push(fixed(EventNames::field_for(value), value.ty(), doc));
        }
        let answer = |ty| fixed("answer", ty, "The answer.");
        match (event.decision.as_ref().map(|decision| &decision.answer), &names.answer) {
            (Some(&Answer::Free(ty)), _) => fields.push(answer(ty)),
            (_, Some((name, _))) => {
                fields.push(Field { ty: name.to_token_stream(), ..answer(Type::Bool) })
            }
            _ => {}
        }
        fields
    }

    fn serde_derive(&self) -> Option<TokenStream> {
        self.options.serde.then(|| {
            quote! {
                #[derive(support::serde::Serialize, support::serde::Deserialize)]
                #[serde(crate = "support::serde")]
            }
        })
    }

    fn serde_name(&self, name: &str) -> Option<TokenStream> {
        self.options.serde.then(|| quote!(#[serde(rename = #name)]))
    }

    pub(super) fn events(&self) -> TokenStream {
        let (mut variants, mut ids, mut answers, mut is_copy) =
            (Vec::new(), Vec::new(), Vec::new(), true);
        for (id, event) in self.program.events.iter() {
            let (variant, fields) = (&self.names.events[id].variant, self.event_fields(id));
            is_copy &= !fields.iter().any(|field| field.is_text);
            let doc = doc([match &event.decision {
                Some(decision) => format!("The answer to {}.", escape(&decision.activity)),
                None => escape(&event.name()),
            }]);
            let declarations = fields.iter().map(|Field { name, ty, doc, .. }| {
                let doc = super::docs::doc([doc.clone()]);
                quote!(#doc #name: #ty)
            });
            let body = (!fields.is_empty()).then(|| quote!({ #(#declarations),* }));
            let rename = self.serde_name(&event.name());
            variants.push(quote!(#doc #rename #variant #body));
            let (pattern, key) =
                (self.event_pattern(id), event.key.map(|_| self.event_part(id, EventPart::Key).0));
            let event_id = self.event_id(id, key);
            ids.push(quote!(#pattern => #event_id));
            answers.push_all(self.answer(id));
        }
        let (copy, serde) = (is_copy.then(|| quote!(Copy,)), self.serde_derive());
        let subject = if ids.is_empty() { quote!(*self) } else { quote!(self) };
        quote! {
            #[doc = " What can be raised."]
            #[derive(Clone, #copy Debug, PartialEq)]
            #serde
            pub enum Event { #(#variants),* }

            impl runtime::Event for Event {
                fn id(&self) -> runtime::EventId<'_> {
                    match #subject { #(#ids),* }
                }
            }

            #(#answers)*
        }
    }

    fn answer(&self, id: EventId) -> Option<TokenStream> {
        let (decision, (name, members)) =
            (self.program.events[id].decision.as_ref()?, self.names.events[id].answer.as_ref()?);
        let (Answer::One(choices) | Answer::Many(choices)) = &decision.answer else { return None };
        let attributes = choices.iter().map(|choice| {
            let (doc, rename) = (doc(paragraph(&choice.text)), self.serde_name(&choice.name));
            quote!(#doc #rename)
        });
        let item = match decision.answer {
            Answer::One(_) => quote!(pub enum #name { #(#attributes #members),* }),
            _ => {
                quote!(#[derive(Default)] pub struct #name { #(#attributes pub #members: bool),* })
            }
        };
        let (doc, serde) =
            (doc([format!("An answer to {}.", escape(&decision.activity))]), self.serde_derive());
        Some(quote!(#doc #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)] #serde #item))
    }

    /// The pattern that binds each field of a borrowed event.
    pub(super) fn event_pattern(&self, id: EventId) -> TokenStream {
        let (variant, fields) = (&self.names.events[id].variant, self.event_fields(id));
        let bindings = fields.iter().map(|Field { name, binding, .. }| {
            if name == binding { quote!(#name) } else { quote!(#name: #binding) }
        });
        if fields.is_empty() {
            quote!(Event::#variant)
        } else {
            quote!(Event::#variant { #(#bindings),* })
        }
    }

    /// A part of an event that [`Self::event_pattern`] has bound, and its type.
    pub(super) fn event_part(&self, id: EventId, part: EventPart<'_>) -> (TokenStream, Type) {
        let (event, names) = (&self.program.events[id], &self.names.events[id]);
        let answer = event.decision.as_ref().map(|decision| &decision.answer);
        let (binding, ty) = match (part, answer, &names.answer) {
            (EventPart::Picked(position), Some(Answer::One(_)), Some((name, variants))) => {
                let variant = &variants[position];
                return (quote!((*answer == #name::#variant)), Type::Bool);
            }
            (EventPart::Picked(position), _, Some((_, fields))) => {
                let field = &fields[position];
                return (quote!(answer.#field), Type::Bool);
            }
            (EventPart::Reply, Some(&Answer::Free(ty)), _) => (ident("answer"), ty),
            (EventPart::Value(value), ..) => (ident(EventNames::field_for(value)), value.ty()),
            (EventPart::Field(name), ..) => {
                let position =
                    event.fields.iter().position(|field| field.0 == name).unwrap_or_default();
                (names.fields[position].1.clone(), event.fields[position].1)
            }
            _ => (ident("key"), event.key.unwrap_or(Type::INT64)),
        };
        (if ty == Type::String { borrow(quote!(#binding), ty) } else { quote!(*#binding) }, ty)
    }

    /// The id of the event with this key, which has the event's key type.
    pub(super) fn event_id(&self, id: EventId, key: Option<TokenStream>) -> TokenStream {
        let event = &self.program.events[id];
        let (class, kind) = (&event.class, &event.kind);
        let key = match key {
            None => quote!(None),
            Some(key) if event.key == Some(Type::String) => quote!(Some(runtime::Key::Text(#key))),
            Some(key) => quote!(Some(runtime::Key::Integer(i128::from(#key)))),
        };
        quote!(runtime::EventId { class: #class, kind: #kind, key: #key })
    }
}
