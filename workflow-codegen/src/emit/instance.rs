//! The `Instance` struct with its constructor, and the private `State` enum.

use proc_macro2::TokenStream;
use quote::quote;
use workflow_core::model::{Origin, Type, Value};

use super::accessors::Datum;
use super::docs;
use super::workflow::WorkflowEmitter;
use crate::lower::machine::{Class, Cursor, SlotId, SlotKind};
use crate::names::ident;

impl WorkflowEmitter<'_, '_> {
    pub fn instance(&self) -> TokenStream {
        let visibility = self.for_parent();
        let (mut fields, mut values, mut blanks) = (Vec::new(), Vec::new(), Vec::new());
        let mut is_const = true;
        for datum in self.data().filter(|&datum| self.is_stored(datum)) {
            let (name, ty) = self.field(datum);
            fields.push(quote!(#visibility #name: #ty));
            let value = match datum {
                Datum::List(_) => {
                    is_const &= !self.is_input(datum);
                    self.shared.new_list()
                }
                Datum::Plain(id) => {
                    let attribute = &self.workflow.attributes[id];
                    let value = if let Origin::Initial(value) = &attribute.origin {
                        value.clone()
                    } else {
                        attribute.ty.zero()
                    };
                    is_const &= !matches!(&value, Value::String(text) if !text.is_empty() || self.is_input(datum));
                    if self.is_optional(id) {
                        let flag = &self.own.attributes[id].flag;
                        fields.push(quote!(#visibility #flag: bool));
                        values.push(quote!(#flag: false));
                    }
                    self.shared.initial(&value, attribute.ty)
                }
            };
            if self.is_input(datum) {
                values.push(quote!(#name: input.#name));
                blanks.push(quote!(#name: #value));
            } else {
                values.push(quote!(#name: #value));
            }
        }
        let (slots, empty_slots) = self.slot_fields(|cursor| matches!(cursor, Cursor::Lane(_)));

        let ((states, start), numbers) = (self.lane_fields(), self.state_numbers());
        let constness = is_const.then(|| quote!(const));
        let blank = (self.machine.is_child || self.shared.options.serde)
            .then(|| quote!(#visibility fn blank() -> Self { Self::new(Input { #(#blanks),* }) }));
        let (doc, state_enum, occurrences) =
            (docs::workflow(self.workflow), self.state_enum(), self.occurrence_types());
        let children = self.child_enums();
        quote! {
            #doc
            #[derive(Clone)]
            pub struct Instance { #states, #(#fields,)* #(#slots,)* }

            impl Instance {
                #[doc = " An instance that starts with the first [`run`](Self::run)."]
                #[inline]
                pub #constness fn new(input: Input) -> Self {
                    Self { #start, #(#values,)* #(#empty_slots,)* }
                }

                #blank

                #[inline]
                fn state_numbers(&self) -> impl Iterator<Item = usize> + '_ {
                    #numbers
                }
            }

            #state_enum
            #occurrences
            #children
        }
    }

    /// The declarations and the first values of the slots at the cursors that `belongs` picks.
    fn slot_fields(
        &self,
        belongs: impl Fn(Cursor) -> bool,
    ) -> (Vec<TokenStream>, Vec<TokenStream>) {
        let slots = self.machine.slots.iter().filter(|(_, slot)| belongs(slot.cursor));
        let (mut fields, mut values) = (Vec::new(), Vec::new());
        for (id, _) in slots {
            if self.children.get(&id).is_some_and(|variant| variant.first != id) {
                continue;
            }
            let (name, (ty, value)) = (&self.slots[id], self.slot_type(id));
            fields.push(quote!(#name: #ty));
            values.push(quote!(#name: #value));
        }
        (fields, values)
    }

    fn slot_type(&self, id: SlotId) -> (TokenStream, TokenStream) {
        let scalar = |ty: Type| (self.shared.owned(ty), self.shared.initial(&ty.zero(), ty));
        match self.machine.slots[id].kind {
            SlotKind::Key(ty) => scalar(ty),
            SlotKind::Keys(ty) => {
                (self.shared.list_of(&self.shared.owned(ty)), self.shared.new_list())
            }
            SlotKind::Pending | SlotKind::Expired | SlotKind::JustSet => scalar(Type::Bool),
            SlotKind::Deadline | SlotKind::Reminder => {
                (quote!(runtime::Time), quote!(support::NEVER))
            }
            SlotKind::LoopCount => scalar(Type::INT32),
            SlotKind::Task => scalar(Type::INT64),
            SlotKind::TaskOwner => (quote!(Option<Activity>), quote!(None)),
            SlotKind::Occurrences(_) => {
                (self.shared.list_of(&self.occurrences[&id]), self.shared.new_list())
            }
            SlotKind::Child(child) => self.child_field(id, child),
        }
    }

    fn occurrence_types(&self) -> TokenStream {
        let types = self.machine.slots.ids().filter_map(|id| {
            let name = self.occurrences.get(&id)?;
            let (fields, values) = self.slot_fields(|cursor| cursor == Cursor::Item(id));
            Some(quote! {
                #[derive(Clone)]
                struct #name { state: State, #(#fields),* }

                impl #name {
                    fn new(state: State) -> Self {
                        Self { state, #(#values),* }
                    }
                }
            })
        });
        quote!(#(#types)*)
    }

    fn state_enum(&self) -> TokenStream {
        let machine = self.machine;
        let first = |class| self.state(machine.state_order[self.first_position(class)]);
        let (waiting, parked) = (first(Class::Waiting), first(Class::Parked));
        let active = machine
            .state_order
            .iter()
            .map(|&state| &machine.states[state])
            .filter(|state| state.class >= Class::Waiting);
        let activities =
            active.filter_map(|state| Some(&self.own.activities[state.name.activity?]));
        let branch_states = self.branch_states();
        let table = self.shared.options.serde.then(|| self.state_table());
        let state = match &self.states {
            Some(names) => {
                let variants = machine.state_order.iter().map(|&state| &names[state]);
                quote! {
                        #[derive(Clone, Copy, PartialEq)]
                        enum State { #(#variants),* }

                        impl support::State for State {
                            #table

                            fn index(self) -> usize { self as usize }
                        }
                }
            }
            None => {
                let ty = ident(if machine.has_wide_states() { "u32" } else { "u16" });
                quote!(type State = #ty;)
            }
        };
        quote! {
            #[doc = " Where a branch is. The states of waiting branches come late, and those of parked ones last."]
            #state
            #branch_states

            #[inline]
            fn is_parked(state: usize) -> bool {
                state >= #parked as usize
            }

            fn activity_at(state: usize) -> Option<Activity> {
                static ACTIVITIES: &[Activity] = &[#(Activity::#activities),*];
                ACTIVITIES.get(state.checked_sub(#waiting as usize)?).copied()
            }
        }
    }
}
