//! The workflow's data as its user sees it: `Input`, `Output`, list items, getters and setters.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use workflow_core::lean::LeanIterator;
use workflow_core::model::{AttributeId, DataObject, ObjectId, Origin, Type, WorkflowId};

use super::docs::{Doc, doc, escape, paragraph};
use super::types::{borrow, to_owned};
use super::workflow::WorkflowEmitter;

/// A plain attribute or a whole list: what has one field in `Instance`.
#[derive(Clone, Copy)]
pub enum Datum {
    Plain(AttributeId),
    List(ObjectId),
}

impl WorkflowEmitter<'_, '_> {
    /// The data in the declared order, with the constants.
    pub fn data(&self) -> impl Iterator<Item = Datum> {
        self.workflow.objects.iter().flat_map(|(id, object)| {
            let plain =
                object.attributes.iter().filter(|_| !object.is_list).map(|&id| Datum::Plain(id));
            plain.chain(object.is_list.then_some(Datum::List(id)))
        })
    }

    fn is_output(&self, datum: Datum) -> bool {
        let is_output = |&id: &AttributeId| self.workflow.attributes[id].is_output;
        match datum {
            Datum::Plain(id) => is_output(&id),
            Datum::List(id) => self.workflow.objects[id].attributes.iter().any(is_output),
        }
    }

    pub fn is_input(&self, datum: Datum) -> bool {
        match datum {
            Datum::Plain(id) => self.workflow.attributes[id].origin == Origin::Input,
            Datum::List(id) => self.workflow.starts_with_items(id),
        }
    }

    pub fn is_stored(&self, datum: Datum) -> bool {
        !matches!(datum, Datum::Plain(id) if matches!(self.workflow.attributes[id].origin, Origin::Constant(_)))
    }

    pub fn is_optional(&self, id: AttributeId) -> bool {
        self.shared.data[self.id].optional[id]
    }

    /// The attributes that the items of a list have fields for.
    pub fn columns(
        &self,
        workflow: WorkflowId,
        list: ObjectId,
    ) -> impl Iterator<Item = AttributeId> {
        let workflow = &self.shared.program.workflows[workflow];
        let attributes = workflow.objects[list].attributes.iter().copied();
        attributes.filter(|&id| !matches!(workflow.attributes[id].origin, Origin::Constant(_)))
    }

    /// The name and the type of the field.
    pub fn field(&self, datum: Datum) -> (&Ident, TokenStream) {
        match datum {
            Datum::Plain(id) => {
                (&self.own.attributes[id].field, self.shared.owned(self.workflow.attributes[id].ty))
            }
            Datum::List(id) => {
                (&self.own.list(id).field, self.shared.list_of(&self.own.list(id).item))
            }
        }
    }

    fn datum_doc(&self, datum: Datum) -> Doc {
        match datum {
            Datum::Plain(id) => {
                let attribute = &self.workflow.attributes[id];
                let label =
                    paragraph(&attribute.display_name).filter(|label| *label != attribute.name);
                doc([escape(&self.workflow.attribute_path(id))].into_iter().chain(label))
            }
            Datum::List(id) => {
                let DataObject { name, display_name, description, .. } = &self.workflow.objects[id];
                doc([format!("The list {}.", escape(name))]
                    .into_iter()
                    .chain([display_name, description].into_iter().filter_map(paragraph)))
            }
        }
    }

    /// A public field that is an `Option` if the attribute can be without a value.
    fn public_field(&self, datum: Datum) -> TokenStream {
        let (doc, (name, ty)) = (self.datum_doc(datum), self.field(datum));
        match datum {
            Datum::Plain(id) if self.is_optional(id) => quote!(#doc pub #name: Option<#ty>),
            _ => quote!(#doc pub #name: #ty),
        }
    }

    fn outputs(&self) -> Vec<Datum> {
        self.data().filter(|&datum| self.is_output(datum)).collect_vec()
    }

    pub fn data_types(&self) -> TokenStream {
        let inputs = self
            .data()
            .filter(|&datum| self.is_input(datum))
            .map(|datum| self.public_field(datum))
            .collect_vec();
        let default = inputs.is_empty().then(|| quote!(Default,));
        let mut types = quote! {
            #[doc = " What an instance starts with."]
            #[derive(Clone, Debug, #default PartialEq)]
            pub struct Input { #(#inputs),* }
        };
        let outputs =
            self.outputs().into_iter().map(|datum| self.public_field(datum)).collect_vec();
        if !outputs.is_empty() {
            types.extend(quote! {
                #[doc = " What a complete instance has produced."]
                #[derive(Clone, Debug, PartialEq)]
                pub struct Output { #(#outputs),* }
            });
        }
        for (id, list) in self.workflow.objects.iter().filter(|(_, object)| object.is_list) {
            let (name, doc) = (
                &self.own.list(id).item,
                doc([format!("An item of the list {}.", escape(&list.name))]),
            );
            let fields = self.columns(self.id, id).map(|id| self.public_field(Datum::Plain(id)));
            types.extend(
                quote!(#doc #[derive(Clone, Debug, PartialEq)] pub struct #name { #(#fields),* }),
            );
        }
        types
    }

    pub fn accessors(&self) -> TokenStream {
        let accessors = self.data().map(|datum| {
            let (doc, (name, ty)) = (self.datum_doc(datum), self.field(datum));
            let (result, value, setter, flag) = match datum {
                Datum::List(id) => {
                    let list = self.own.list(id);
                    let item = &list.item;
                    (quote!(&[#item]), quote!(&self.#name), &list.setter, None)
                }
                Datum::Plain(id) => {
                    let (attribute, names) = (&self.workflow.attributes[id], &self.own.attributes[id]);
                    let (result, flag) = (self.shared.borrowed(attribute.ty), &names.flag);
                    let value = borrow(quote!(self.#name), attribute.ty);
                    match &attribute.origin {
                        Origin::Constant(value) => (result, self.shared.literal(value, attribute.ty), &names.setter, None),
                        _ if self.is_optional(id) => {
                            (quote!(Option<#result>), quote!(self.#flag.then_some(#value)), &names.setter, Some(quote!(self.#flag = true;)))
                        }
                        _ => (result, value, &names.setter, None),
                    }
                }
            };
            let setter = self.is_stored(datum).then(|| {
                let doc = super::docs::doc([format!("Changes [`Self::{name}`].")]);
                quote!(#doc #[inline] pub fn #setter(&mut self, value: #ty) { self.#name = value; #flag })
            });
            quote!(#doc #[inline] pub fn #name(&self) -> #result { #value } #setter)
        });
        let output = self.output();
        quote!(#(#accessors)* #output)
    }

    fn output(&self) -> Option<TokenStream> {
        let outputs = self.outputs();
        let fields = outputs.iter().map(|&datum| {
            let (name, _) = self.field(datum);
            let value = match datum {
                Datum::List(_) => quote!(self.#name.clone()),
                Datum::Plain(id) => match self.workflow.attributes[id].ty {
                    Type::String if self.is_optional(id) => quote!(self.#name().map(support::text)),
                    ty => to_owned(quote!(self.#name()), ty),
                },
            };
            quote!(#name: #value)
        });
        (!outputs.is_empty()).then(|| {
            quote! {
                #[doc = " The process outputs, once the instance is complete."]
                pub fn output(&self) -> Option<Output> {
                    self.is_complete().then(|| Output { #(#fields),* })
                }
            }
        })
    }
}
