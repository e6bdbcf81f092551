//! Terms: reads of the data, with the checks and conversions that they need.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use workflow_core::model::{
    AttributeId, Index, MethodId, ObjectId, Operand, Origin, Place, Read, Shape, Type, Value,
    WorkflowId,
};

use super::types::{borrow, option, to_owned};
use super::workflow::WorkflowEmitter;
use crate::lower::code::{Fault, Site, Source, Subject, Term};
use crate::lower::machine::SlotKind;

impl WorkflowEmitter<'_, '_> {
    /// The workflow whose data is meant, and the Rust value that holds it.
    pub fn holder(&self, subject: Subject) -> (WorkflowId, TokenStream) {
        match subject {
            Subject::Own => (self.id, quote!(self)),
            Subject::Child(child) => (child, quote!(child)),
        }
    }

    pub fn list(&self, subject: Subject, list: ObjectId) -> TokenStream {
        let (workflow, holder) = self.holder(subject);
        let field = &self.shared.names.workflows[workflow].list(list).field;
        quote!(#holder.#field)
    }

    /// The position of the item that `index` selects.
    pub fn position(&self, index: Index) -> TokenStream {
        match index {
            Index::Loop(begin) => {
                let counter = self.slot(self.machine.counters[&begin]);
                quote!(support::position(#counter))
            }
            Index::Occurrence | Index::Each => quote!(occurrence),
        }
    }

    pub fn out_of_range(&self, workflow: WorkflowId, place: &Place, site: Site) -> TokenStream {
        let workflow = &self.shared.program.workflows[workflow];
        let list = self
            .subject(workflow.objects[workflow.attributes[place.attribute].object].name.clone());
        self.fail(site, quote!(IndexOutOfRange(#list)))
    }

    fn place(&self, subject: Subject, place: &Place, site: Site) -> TokenStream {
        let (id, holder) = self.holder(subject);
        let (workflow, names) = (
            &self.shared.program.workflows[id],
            &self.shared.names.workflows[id].attributes[place.attribute],
        );
        let (attribute, field) = (&workflow.attributes[place.attribute], &names.field);
        let unset = self.shared.data[id].may_be_unset(place).then(|| {
            let name = self.subject(workflow.attribute_path(place.attribute));
            self.fail(site, quote!(Unset(#name)))
        });
        let Some(index) = place.index else {
            let (value, flag) = (borrow(quote!(#holder.#field), attribute.ty), &names.flag);
            return unset.map_or(
                value.clone(),
                |unset| quote!(if #holder.#flag { #value } else { #unset }),
            );
        };
        let in_item = |item: TokenStream| match &unset {
            Some(unset) if attribute.ty == Type::String => {
                quote!(match &#item.#field { Some(value) => value.as_str(), None => { #unset } })
            }
            Some(unset) => {
                quote!(match #item.#field { Some(value) => value, None => { #unset } })
            }
            None => borrow(quote!(#item.#field), attribute.ty),
        };
        if index == Index::Each {
            return in_item(quote!(each));
        }
        let (list, position) = (self.list(subject, attribute.object), self.position(index));
        let (value, missing) = (in_item(quote!(entry)), self.out_of_range(id, place, site));
        quote!(match #list.get(#position) { Some(entry) => #value, None => { #missing } })
    }

    /// `read` as a `ty`.
    pub fn read(&self, read: &Read, ty: Type, site: Site) -> TokenStream {
        self.term(&Term { source: Source::Read(Subject::Own, read, site), ty })
    }

    /// The value of the term, with a type that may have to follow from where it stands.
    pub fn term(&self, term: &Term<'_>) -> TokenStream {
        if let Some(value) = literal_of(&term.source).filter(|value| is_spelt_as(value, term.ty)) {
            return self.shared.literal(value, term.ty);
        }
        let (value, ty) = self.source(&term.source, term.ty);
        match &term.source {
            Source::Read(subject, read, site) if !ty.widens_to(term.ty) => {
                let workflow = &self.shared.program.workflows[self.holder(*subject).0];
                let name = self.subject(match &read.operand {
                    Operand::Literal(Value::Integer(value)) => value.to_string(),
                    operand => workflow.operand_name(operand, &[]).unwrap_or_default(),
                });
                let (to, overflow) =
                    (self.shared.owned(term.ty), self.fail(*site, quote!(Overflow(#name))));
                quote!(match #to::try_from(#value) { Ok(value) => value, Err(_) => { #overflow } })
            }
            _ => self.shared.widen(value, ty, term.ty),
        }
    }

    /// The value of the term, with its type wherever it stands.
    pub fn typed_term(&self, term: &Term<'_>) -> TokenStream {
        match literal_of(&term.source).filter(|value| is_spelt_as(value, term.ty)) {
            Some(value) => self.shared.typed_literal(value, term.ty),
            None => self.term(term),
        }
    }

    pub fn stored_term(&self, term: &Term<'_>) -> TokenStream {
        to_owned(self.term(term), term.ty)
    }

    /// The value and its own type. That of a bare literal or a local is `expected`.
    pub fn source(&self, source: &Source<'_>, expected: Type) -> (TokenStream, Type) {
        let scalar = |(shape, selection), value: TokenStream| {
            let ty = if let Shape::Scalar(ty) = shape { ty } else { expected };
            let selection: TokenStream = selection;
            (borrow(quote!(#value #selection), ty), ty)
        };
        match source {
            Source::Literal(value) => (self.shared.typed_literal(value, expected), expected),
            Source::Read(subject, read, site) => (self.operand(*subject, read, *site), read.ty),
            Source::Attribute(id) => {
                let (field, ty) =
                    (&self.own.attributes[*id].field, self.workflow.attributes[*id].ty);
                (borrow(quote!(self.#field), ty), ty)
            }
            Source::Slot(id) => match (self.slot(*id), self.machine.slots[*id].kind) {
                (slot, SlotKind::Key(ty)) => (borrow(slot, ty), ty),
                (slot, SlotKind::Deadline) => {
                    (self.shared.widen(slot, Type::INT64, Type::DateTime), Type::DateTime)
                }
                (slot, _) => (slot, expected),
            },
            Source::Local(number) => (local(*number), expected),
            Source::Result(method, path) => scalar(self.result(*method, path), quote!(result)),
            Source::ResultItem(method, list, path) => {
                scalar(self.shared.select(self.result(*method, list).0, path), quote!(each))
            }
            Source::Event(event, part) => self.shared.event_part(*event, *part),
        }
    }

    /// The field at `path` in the result of the method.
    pub fn result(&self, method: MethodId, path: &[String]) -> (Shape, TokenStream) {
        self.shared.select(
            self.shared.program.methods[method].result.unwrap_or(Shape::Scalar(Type::Bool)),
            path,
        )
    }

    fn operand(&self, subject: Subject, read: &Read, site: Site) -> TokenStream {
        match &read.operand {
            Operand::Literal(value) => self.shared.typed_literal(value, read.ty),
            Operand::Place(place) => self.place(subject, place, site),
            Operand::Size(list) => {
                let list = self.list(subject, *list);
                quote!((#list.len() as i32))
            }
            Operand::IsEmpty(list) => {
                let list = self.list(subject, *list);
                quote!(#list.is_empty())
            }
            Operand::LoopCount(begin) => self.slot(self.machine.counters[begin]),
            Operand::Occurrence => quote!((occurrence as i32)),
            Operand::TaskId => self.slot(self.machine.tasks[&site.activity]),
            Operand::Now => self.shared.widen(quote!(host.now()), Type::INT64, Type::DateTime),
            Operand::Outcome(_) => unreachable!("lowering replaces each outcome"),
        }
    }

    /// An item of `list` with the values that `column` gives, and otherwise its first ones.
    pub fn new_item(
        &self,
        of: Subject,
        list: ObjectId,
        column: impl Fn(AttributeId) -> Option<TokenStream>,
    ) -> TokenStream {
        let (id, _) = self.holder(of);
        let names = &self.shared.names.workflows[id];
        let fields = self.columns(id, list).map(|attribute| {
            let (field, details) = (
                &names.attributes[attribute].field,
                &self.shared.program.workflows[id].attributes[attribute],
            );
            let value = match (column(attribute), &details.origin) {
                (value, _) if self.shared.data[id].optional[attribute] => option(value),
                (Some(value), _) => value,
                (None, Origin::Initial(value)) => self.shared.initial(value, details.ty),
                (None, _) => self.shared.initial(&details.ty.zero(), details.ty),
            };
            quote!(#field: #value)
        });
        let (module, item) =
            ((of != Subject::Own).then_some(&names.module).into_iter(), &names.list(list).item);
        quote!(#(#module::)* #item { #(#fields),* })
    }

    pub fn fault(&self, site: Site, fault: Fault) -> TokenStream {
        match fault {
            Fault::NoEligibleTransition => self.fail(site, quote!(NoEligibleTransition)),
            Fault::Unset(name) => {
                let name = self.subject(name.to_owned());
                self.fail(site, quote!(Unset(#name)))
            }
        }
    }
}

pub fn local(number: usize) -> TokenStream {
    let name = format_ident!("value_{number}");
    quote!(#name)
}

pub fn literal_of<'s>(source: &'s Source<'_>) -> Option<&'s Value> {
    match source {
        Source::Literal(value)
        | Source::Read(_, Read { operand: Operand::Literal(value), .. }, _) => Some(value),
        _ => None,
    }
}

/// Whether the literal can be written directly as a `ty`.
pub fn is_spelt_as(value: &Value, ty: Type) -> bool {
    match (value, ty) {
        (Value::Integer(value), Type::Integer(ty)) => ty.range().contains(value),
        (Value::Integer(_), _) => false,
        _ => true,
    }
}
