//! Where an instance keeps its synchronous children.
//!
//! A lane runs one child at a time. If it has several kinds, they are the variants of one field, so
//! that the instance grows by the largest and not by their sum.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use workflow_core::map::{Groups, Map};
use workflow_core::model::{Program, WorkflowId};

use super::workflow::WorkflowEmitter;
use crate::lower::machine::{Machine, SlotId, SlotKind};
use crate::names::{Case, Namer};

/// The place of a child in the enum of its lane.
pub struct Variant {
    /// The slot that stands for the field.
    pub first: SlotId,
    enumeration: Ident,
    name: Ident,
}

/// The variants of those children that share a field.
pub fn variants(
    program: &Program,
    machine: &Machine<'_>,
    types: &mut Namer,
) -> Map<SlotId, Variant> {
    let (mut lanes, mut variants) = (Groups::new(), Map::new());
    for (id, slot) in machine.slots.iter() {
        if let SlotKind::Child(child) = slot.kind {
            lanes.push(slot.cursor, (id, child));
        }
    }
    for (_, children) in lanes.iter() {
        let [(first, _), _, ..] = children[..] else { continue };
        let (enumeration, mut names) = (types.name("child"), Namer::new(Case::Pascal, &["None"]));
        for &(id, child) in children {
            let name = names.name(&program.workflows[child].name);
            variants.insert(id, Variant { first, enumeration: enumeration.clone(), name });
        }
    }
    variants
}

impl WorkflowEmitter<'_, '_> {
    pub fn child_instance(&self, child: WorkflowId) -> TokenStream {
        let module = &self.shared.names.workflows[child].module;
        quote!(#module::Instance)
    }

    /// The type of the slot's field, and its value without a child.
    pub fn child_field(&self, slot: SlotId, child: WorkflowId) -> (TokenStream, TokenStream) {
        match (self.children.get(&slot), self.child_instance(child)) {
            (Some(Variant { enumeration, .. }), _) => {
                (quote!(#enumeration), quote!(#enumeration::None))
            }
            (None, instance) => (quote!(Option<#instance>), quote!(None)),
        }
    }

    /// The value or the pattern of the slot's field with the variable `child` in it.
    pub fn filled(&self, slot: SlotId) -> TokenStream {
        match self.children.get(&slot) {
            Some(Variant { enumeration, name, .. }) => quote!(#enumeration::#name(child)),
            None => quote!(Some(child)),
        }
    }

    /// Whether the slot has a `child`, and `test` holds for it.
    pub fn has_child(&self, slot: SlotId, test: &TokenStream) -> TokenStream {
        let (field, filled) = (self.slot(slot), self.filled(slot));
        quote!(matches!(&#field, #filled if #test))
    }

    /// Drops the slot's child, but not another that is in its place.
    pub fn drop_child(&self, slot: SlotId) -> TokenStream {
        let field = self.slot(slot);
        match self.children.get(&slot) {
            Some(Variant { enumeration, name, .. }) => {
                quote!(if let #enumeration::#name(_) = #field { #field = #enumeration::None; })
            }
            None => quote!(#field = None;),
        }
    }

    pub fn child_enums(&self) -> TokenStream {
        let (mut lanes, mut tokens) = (Groups::new(), TokenStream::new());
        for (id, slot) in self.machine.slots.iter() {
            if let (Some(variant), SlotKind::Child(child)) = (self.children.get(&id), slot.kind) {
                let (name, instance) = (&variant.name, self.child_instance(child));
                lanes.push(variant.first, quote!(#name(#instance)));
            }
        }
        for (first, variants) in lanes.iter() {
            let enumeration = &self.children[first].enumeration;
            tokens.extend(quote!(#[derive(Clone)] enum #enumeration { None, #(#variants),* }));
        }
        tokens
    }
}
