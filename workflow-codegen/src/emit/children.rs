//! The fields that hold synchronous children: an `Option`, or an enum where several share one.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use workflow_core::map::Map;
use workflow_core::model::{Program, WorkflowId};

use super::workflow::WorkflowEmitter;
use crate::lower::machine::{Machine, SlotId};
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
    let mut variants = Map::new();
    for children in &machine.shared_children {
        let (first, _) = children[0];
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
        let enums = self.machine.shared_children.iter().map(|children| {
            let enumeration = &self.children[&children[0].0].enumeration;
            let variants = children.iter().map(|&(slot, child)| {
                let (name, instance) = (&self.children[&slot].name, self.child_instance(child));
                quote!(#name(#instance))
            });
            quote!(#[derive(Clone)] enum #enumeration { None, #(#variants),* })
        });
        quote!(#(#enums)*)
    }
}
