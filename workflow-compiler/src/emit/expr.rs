//! Terms and tests.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::scope::Scope;
use super::types::{borrow, number, option, to_owned};
use crate::lower::code::{Fault, Site, Source, Subject, Term, Test};
use crate::lower::machine::{Fixed, SlotKind};
use crate::model::{
    AttributeId, Comparison, Index, MethodId, ObjectId, Operand, Origin, Place, Read, Shape, Type,
    Value, WorkflowId,
};

impl Scope<'_, '_> {
    /// The workflow whose data is meant, and the Rust value that holds it.
    pub fn holder(&self, subject: Subject) -> (WorkflowId, TokenStream) {
        match subject {
            Subject::Own => (self.id, quote!(self)),
            Subject::Child(child) => (child, quote!(child)),
        }
    }

    pub fn list(&self, subject: Subject, list: ObjectId) -> TokenStream {
        let (workflow, holder) = self.holder(subject);
        let field = &self.names.workflows[workflow].list(list).field;
        quote!(#holder.#field)
    }

    /// The position of the item that `index` selects.
    pub fn position(&self, index: Index) -> TokenStream {
        match index {
            Index::Loop(begin) => {
                let counter = self.slot(self.machine.counters[&begin]);
                quote!(#counter as usize)
            }
            Index::Occurrence | Index::Each => quote!(occurrence),
        }
    }

    pub fn out_of_range(&self, workflow: WorkflowId, place: &Place, site: Site) -> TokenStream {
        let workflow = &self.program.workflows[workflow];
        let list = self
            .subject(workflow.objects[workflow.attributes[place.attribute].object].name.clone());
        self.fail(site, quote!(IndexOutOfRange(#list)))
    }

    fn place(&self, subject: Subject, place: &Place, site: Site) -> TokenStream {
        let (id, holder) = self.holder(subject);
        let (workflow, names) =
            (&self.program.workflows[id], &self.names.workflows[id].attributes[place.attribute]);
        let (attribute, field) = (&workflow.attributes[place.attribute], &names.field);
        let unset = self.emitter.data[id].may_be_unset(place).then(|| {
            let name = self.subject(workflow.attribute_path(place.attribute));
            self.fail(site, quote!(Unset(#name)))
        });
        let Some(index) = place.index else {
            let (value, flag) = (borrow(quote!(#holder.#field), attribute.ty), &names.flag);
            return unset.map_or(
                value.clone(),
                |unset| quote!((if #holder.#flag { #value } else { #unset })),
            );
        };
        let in_item = |item: TokenStream| match &unset {
            Some(unset) if attribute.ty == Type::String => {
                quote!((match &#item.#field { Some(value) => value.as_str(), None => { #unset } }))
            }
            Some(unset) => {
                quote!((match #item.#field { Some(value) => value, None => { #unset } }))
            }
            None => borrow(quote!(#item.#field), attribute.ty),
        };
        if index == Index::Each {
            return in_item(quote!(each));
        }
        let (list, position) = (self.list(subject, attribute.object), self.position(index));
        let (value, missing) = (in_item(quote!(entry)), self.out_of_range(id, place, site));
        quote!((match #list.get(#position) { Some(entry) => #value, None => { #missing } }))
    }

    /// `read` as a `ty`.
    pub fn read(&self, read: &Read, ty: Type, site: Site) -> TokenStream {
        self.term(&Term { source: Source::Read(Subject::Own, read, site), ty })
    }

    /// The value of the term, with a type that may have to follow from where it stands.
    pub fn term(&self, term: &Term<'_>) -> TokenStream {
        if let Some(value) = literal_of(&term.source).filter(|value| is_spelt_as(value, term.ty)) {
            return self.literal(value, term.ty);
        }
        let (value, ty) = self.source(&term.source, term.ty);
        match &term.source {
            Source::Read(subject, read, site) if !ty.widens_to(term.ty) => {
                let workflow = &self.program.workflows[self.holder(*subject).0];
                let name = self.subject(match &read.operand {
                    Operand::Place(place) => workflow.attribute_path(place.attribute),
                    Operand::Size(list) => format!("{}.size()", workflow.objects[*list].name),
                    Operand::LoopCount(_) => "Context_Loop.loopCount".to_owned(),
                    Operand::Occurrence => "Context_Parallel.occurrenceCount".to_owned(),
                    Operand::TaskId => "Context_Task.taskID".to_owned(),
                    _ => "a constant".to_owned(),
                });
                let (to, overflow) =
                    (self.owned(term.ty), self.fail(*site, quote!(Overflow(#name))));
                quote!((match #to::try_from(#value) { Ok(value) => value, Err(_) => { #overflow } }))
            }
            _ => self.widen(value, ty, term.ty),
        }
    }

    /// The value of the term, with its type wherever it stands.
    pub fn typed_term(&self, term: &Term<'_>) -> TokenStream {
        match literal_of(&term.source).filter(|value| is_spelt_as(value, term.ty)) {
            Some(value) => self.typed_literal(value, term.ty),
            None => self.term(term),
        }
    }

    pub fn stored_term(&self, term: &Term<'_>) -> TokenStream {
        to_owned(self.term(term), term.ty)
    }

    /// The value and its own type. That of a bare literal or a local is `expected`.
    fn source(&self, source: &Source<'_>, expected: Type) -> (TokenStream, Type) {
        let scalar = |(shape, selection), value: TokenStream| {
            let ty = if let Shape::Scalar(ty) = shape { ty } else { expected };
            let selection: TokenStream = selection;
            (borrow(quote!(#value #selection), ty), ty)
        };
        match source {
            Source::Literal(value) => (self.typed_literal(value, expected), expected),
            Source::Read(subject, read, site) => (self.operand(*subject, read, *site), read.ty),
            Source::Attribute(id) => {
                let (field, ty) =
                    (&self.own.attributes[*id].field, self.workflow.attributes[*id].ty);
                (borrow(quote!(self.#field), ty), ty)
            }
            Source::Slot(id) => match (self.slot(*id), self.machine.slots[*id].kind) {
                (slot, SlotKind::Key(ty)) => (borrow(slot, ty), ty),
                (slot, SlotKind::Deadline) => {
                    (self.widen(slot, Type::INT64, Type::DateTime), Type::DateTime)
                }
                (slot, _) => (slot, expected),
            },
            Source::Local(number) => (local(*number), expected),
            Source::Result(method, path) => scalar(self.result(*method, path), quote!(result)),
            Source::ResultItem(method, list, path) => {
                scalar(self.select(self.result(*method, list).0, path), quote!(each))
            }
            Source::Event(event, part) => self.event_part(*event, *part),
        }
    }

    /// The field at `path` in the result of the method.
    pub fn result(&self, method: MethodId, path: &[String]) -> (Shape, TokenStream) {
        self.select(self.program.methods[method].result.unwrap_or(Shape::Scalar(Type::Bool)), path)
    }

    fn operand(&self, subject: Subject, read: &Read, site: Site) -> TokenStream {
        match &read.operand {
            Operand::Literal(value) => self.typed_literal(value, read.ty),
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
            Operand::Now => self.widen(quote!(host.now()), Type::INT64, Type::DateTime),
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
        let names = &self.names.workflows[id];
        let fields = self.columns(id, list).map(|attribute| {
            let (field, details) = (
                &names.attributes[attribute].field,
                &self.program.workflows[id].attributes[attribute],
            );
            let value = match (column(attribute), &details.origin) {
                (value, _) if self.emitter.data[id].optional[attribute] => option(value),
                (Some(value), _) => value,
                (None, Origin::Initial(value)) => self.initial(value, details.ty),
                (None, _) => self.initial(&details.ty.zero(), details.ty),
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

    pub fn test(&self, test: &Test<'_>) -> TokenStream {
        let operand = |part: &Test<'_>| match (part, self.test(part)) {
            (Test::All(_) | Test::Any(_), tokens) => quote!((#tokens)),
            (_, tokens) => tokens,
        };
        match test {
            Test::Known(value) => quote!(#value),
            Test::All(parts) => chain(parts.iter().map(operand).collect(), &quote!(&&)),
            Test::Any(parts) => chain(parts.iter().map(operand).collect(), &quote!(||)),
            Test::Not(inner) => match (&**inner, self.test(inner)) {
                (Test::In(cursor, state), _) => {
                    let (cursor, state) = (self.cursor(*cursor), self.state(*state));
                    quote!(#cursor != #state)
                }
                (Test::IsTrue(_) | Test::Assigned | Test::AllIdle(_), inner) => quote!(!#inner),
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
            Test::In(cursor, state) => {
                let (cursor, state) = (self.cursor(*cursor), self.state(*state));
                quote!(#cursor == #state)
            }
            Test::AllIdle(lanes) => {
                let (start, end, idle) =
                    (number(lanes.start), number(lanes.end), self.state(Fixed::Idle));
                quote!(self.branches[#start..#end].iter().all(|&state| state == #idle))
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
                match (self.slot(*id), self.machine.slots[*id].kind, self.state(Fixed::Idle)) {
                    (child, SlotKind::Child(_), _) => {
                        quote!(#child.as_ref().is_some_and(|child| child.is_complete()))
                    }
                    (items, _, idle) => quote!(#items.iter().all(|item| item.state == #idle)),
                }
            }
            Test::Assigned => quote!(result),
            Test::Taken => quote!(support::is_taken(&accepted)),
            Test::Accepts => quote!(support::accepted(self.accept_event(&event))?),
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

    fn compare(&self, left: &Term<'_>, comparison: Comparison, right: &Term<'_>) -> TokenStream {
        let operator = match comparison {
            Comparison::Equal => quote!(==),
            Comparison::NotEqual => quote!(!=),
            Comparison::Less => quote!(<),
            Comparison::LessOrEqual => quote!(<=),
            Comparison::Greater => quote!(>),
            Comparison::GreaterOrEqual => quote!(>=),
        };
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
                quote!(&*#value.encode_utf8(&mut [0; 4]))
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
        operands = operands.chunks(32).map(join).map(|group| quote!((#group))).collect();
    }
    join(&operands)
}

pub fn local(number: usize) -> TokenStream {
    let name = format_ident!("value_{number}");
    quote!(#name)
}

fn literal_of<'s>(source: &'s Source<'_>) -> Option<&'s Value> {
    match source {
        Source::Literal(value)
        | Source::Read(_, Read { operand: Operand::Literal(value), .. }, _) => Some(value),
        _ => None,
    }
}

/// Whether the literal can be written directly as a `ty`.
fn is_spelt_as(value: &Value, ty: Type) -> bool {
    match (value, ty) {
        (Value::Integer(value), Type::Integer(ty)) => ty.range().contains(value),
        (Value::Integer(_), _) => false,
        _ => true,
    }
}
