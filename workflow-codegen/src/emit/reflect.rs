//! Lists what an instance holds, by name, from which the runtime compares, prints and stores it.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use workflow_core::lean::{LeanIterator, LeanVec};
use workflow_core::model::{AttributeId, Origin};

use super::accessors::Datum;
use super::types::{number, option};
use super::workflow::WorkflowEmitter;
use crate::lower::machine::{Class, Content, Cursor, Fixed, Live, Name, SlotKind};
use crate::names::ident;

/// One named part of a record.
struct Part {
    /// Its `support::Field`.
    field: TokenStream,
    /// When it has a meaning, unless it always has.
    is_live: Option<TokenStream>,
    get: TokenStream,
    /// Gives it a meaning and borrows it for loading.
    open: TokenStream,
}

impl Part {
    fn new(field: TokenStream, place: &TokenStream) -> Self {
        Self { field, is_live: None, get: quote!(&#place), open: quote!(&mut #place) }
    }

    fn states(get: TokenStream, open: TokenStream) -> Self {
        Self { field: quote!(Progress("at")), is_live: None, get, open }
    }
}

impl WorkflowEmitter<'_, '_> {
    pub fn reflection(&self) -> TokenStream {
        let one_state = || {
            Part::states(
                quote!(::core::array::from_ref(&self.state)),
                quote!(::core::array::from_mut(&mut self.state)),
            )
        };
        let mut parts = Vec::new();
        if self.has_lone_root() {
            parts.push(one_state());
        }
        if self.machine.lanes > 1 {
            parts.push(Part::states(quote!(&self.branches), quote!(&mut self.branches)));
        }
        parts.push_all(
            self.data().filter(|&datum| self.is_stored(datum)).map(|datum| self.data_part(datum)),
        );
        parts.push_all(self.content_parts(|cursor| matches!(cursor, Cursor::Lane(_))));
        let mut tokens = self.record(&ident("Instance"), &parts, quote!(Self::blank()));

        for (id, _) in self.workflow.objects.iter().filter(|(_, object)| object.is_list) {
            let parts =
                self.columns(self.id, id).map(|column| self.column_part(column)).collect_vec();
            let blank = self.new_item(crate::lower::code::Subject::Own, id, |_| None);
            tokens.extend(self.record(&self.own.list(id).item, &parts, blank));
        }
        for (id, name) in
            self.machine.slots.ids().filter_map(|id| Some((id, self.occurrences.get(&id)?)))
        {
            let parts = [one_state()]
                .into_iter()
                .chain(self.content_parts(|cursor| cursor == Cursor::Item(id)))
                .collect_vec();
            let idle = self.state(Fixed::Done);
            tokens.extend(self.record(name, &parts, quote!(Self::new(#idle))));
        }

        let snapshots = self.shared.options.serde.then(|| quote!(support::snapshots!(Instance);));
        quote! {
            #tokens

            impl PartialEq for Instance {
                fn eq(&self, other: &Self) -> bool { support::equal(self, other) }
            }

            impl ::core::fmt::Debug for Instance {
                fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result { support::debug(self, f) }
            }

            #snapshots
        }
    }

    fn record(&self, name: &Ident, parts: &[Part], blank: TokenStream) -> TokenStream {
        let (fields, count) = (parts.iter().map(|part| &part.field), number(parts.len()));
        let gets = parts.iter().enumerate().map(|(position, Part { is_live, get, .. })| {
            let (position, guard) = (number(position), is_live.iter());
            quote!(#position #(if #guard)* => Some(#get))
        });
        let restore = self.shared.options.serde.then(|| {
            let (positions, opens) = ((0..parts.len()).map(number), parts.iter().map(|part| &part.open));
            quote! {
                impl support::Blank for #name {
                    fn blank() -> Self { #blank }
                }

                impl support::Fill for #name {
                    fn open(&mut self, field: usize) -> Option<&mut dyn support::Load> {
                        match field { #(#positions => Some(#opens),)* _ => None }
                    }

                    fn with_marks(&mut self, fill: &mut dyn FnMut(&mut dyn support::Fill, &mut [bool])) {
                        fill(self, &mut [false; #count]);
                    }
                }
            }
        });
        quote! {
            impl support::Record for #name {
                fn fields(&self) -> &'static [support::Field] {
                    &[#(support::Field::#fields),*]
                }

                fn get(&self, field: usize) -> Option<&dyn support::Part> {
                    match field { #(#gets,)* _ => None }
                }
            }

            #restore
        }
    }

    fn data_part(&self, datum: Datum) -> Part {
        let name = match datum {
            Datum::Plain(id) => self.workflow.attribute_path(id),
            Datum::List(id) => self.workflow.objects[id].name.clone(),
        };
        let (field, _) = self.field(datum);
        let kind = if self.is_input(datum) { quote!(Required(#name)) } else { quote!(Data(#name)) };
        let part = Part::new(kind, &quote!(self.#field));
        match datum {
            Datum::Plain(id) if self.is_optional(id) => {
                let flag = &self.own.attributes[id].flag;
                Part {
                    is_live: Some(quote!(self.#flag)),
                    open: quote!({ self.#flag = true; &mut self.#field }),
                    ..part
                }
            }
            _ => part,
        }
    }

    fn column_part(&self, id: AttributeId) -> Part {
        let (attribute, field) = (&self.workflow.attributes[id], &self.own.attributes[id].field);
        let name = &attribute.name;
        if self.is_optional(id) {
            let (get, open) = (
                quote!(self.#field.as_ref()?),
                quote!(self.#field.insert(support::Blank::blank())),
            );
            return Part { field: quote!(Data(#name)), is_live: None, get, open };
        }
        let kind = if matches!(attribute.origin, Origin::Initial(_)) {
            quote!(Data(#name))
        } else {
            quote!(Required(#name))
        };
        Part::new(kind, &quote!(self.#field))
    }

    fn content_parts(&self, belongs: impl Fn(Cursor) -> bool) -> impl Iterator<Item = Part> {
        let contents = self
            .machine
            .contents
            .iter()
            .filter(move |content| belongs(self.machine.slots[content.slot].cursor));
        contents.map(|&Content { ref name, slot: id, ref live }| {
            let (label, field) = (self.stored_name(name), &self.slots[id]);
            let slot = &self.machine.slots[id];
            let cursor = if let Cursor::Item(_) = slot.cursor {
                quote!(self.state)
            } else {
                self.scrutinee(slot.cursor)
            };
            let mut part = Part::new(quote!(Progress(#label)), &quote!(self.#field));
            part.is_live = Some(match live {
                Live::In(states) => {
                    let states = self.pattern(states);
                    quote!(matches!(#cursor, #states))
                }
                Live::Owned(owner) => {
                    let (owner, activity) =
                        (&self.slots[*owner], option(name.activity.map(|id| self.activity(id))));
                    part.open = quote!({ self.#owner = #activity; &mut self.#field });
                    quote!(self.#owner == #activity)
                }
                Live::Filled(_) if self.children.get(&id).is_some() => {
                    let filled = self.filled(id);
                    part.get = quote!(match &self.#field { #filled => child, _ => return None });
                    return part;
                }
                Live::Filled(running) => {
                    let running = self.pattern(&[*running]);
                    let is_filled = if let SlotKind::Child(_) = slot.kind {
                        quote!(self.#field.is_some())
                    } else {
                        quote!(!self.#field.is_empty())
                    };
                    quote!(matches!(#cursor, #running) || #is_filled)
                }
            });
            part
        })
    }

    /// The name in snapshots: the activity's id, which an edit leaves alone, and the words.
    fn stored_name(&self, name: &Name) -> String {
        match name.activity.map(|activity| &self.workflow.graph.nodes[activity].id) {
            Some(id) => format!("{}:{}", id.replace(':', "::"), name.words),
            None => name.words.to_string(),
        }
    }

    pub fn state_table(&self) -> TokenStream {
        let rows = self.machine.state_order.iter().map(|&id| {
            let state = &self.machine.states[id];
            let (name, value) = (self.stored_name(&state.name), self.state(id));
            let lane = number(if let Cursor::Lane(lane) = state.cursor { lane } else { 0 });
            // A branch can be chosen before its block is open.
            let (parent, is_tentative) = (
                option(state.parent.map(|parent| self.state(parent))),
                state.class == Class::Ready,
            );
            let is_forked = state.class == Class::Forked;
            quote!(support::StateRow {
                name: #name,
                state: #value,
                lane: #lane,
                parent: #parent,
                is_forked: #is_forked,
                is_tentative: #is_tentative,
            })
        });
        quote!(const TABLE: &'static [support::StateRow<Self>] = &[#(#rows),*];)
    }
}
