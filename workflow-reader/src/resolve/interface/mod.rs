//! Unifies the methods, structs and events of all workflows of a program.

mod events;
mod finish;
mod tested;

use workflow_core::diagnostic::{Code, Diagnostic, FileId, Report, Span};
use workflow_core::lean::LeanIterator;
use workflow_core::map::Map;
use workflow_core::model::{MethodId, Purpose, RecordId, Shape};
use workflow_core::table::{Table, id};

pub(super) use events::Events;

use super::slot::{Claim, Claims};

id! {
    /// A parameter, a result or a field, whose shape its uses decide.
    pub(super) SlotId
}

#[derive(Default)]
pub(super) struct Interface<'a> {
    pub events: Events<'a>,
    methods: Table<MethodId, Method<'a>>,
    method_ids: Map<Signature<'a>, MethodId>,
    records: Table<RecordId, Record<'a>>,
    /// The structs that have a type name, as results and as arguments.
    record_ids: Map<(&'a str, bool), RecordId>,
    slots: Table<SlotId, Slot>,
    /// The results that conditions read, to be entered once all outputs are known.
    tested: Vec<(MethodId, &'a str, Claim)>,
}

/// What makes two calls the calls of one method.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Signature<'a> {
    pub name: &'a str,
    pub interface: Option<&'a str>,
    pub purpose: Purpose,
    /// The child that the method starts.
    pub child: Option<FileId>,
}

struct Method<'a> {
    signature: Signature<'a>,
    parameters: Vec<SlotId>,
    result: Option<SlotId>,
    /// The first call.
    span: Span,
}

struct Record<'a> {
    name: String,
    qualified_name: Option<&'a str>,
    is_result: bool,
    fields: Vec<SlotId>,
    field_ids: Map<String, SlotId>,
}

struct Slot {
    name: String,
    is_optional: bool,
    content: Content,
    /// The first use.
    span: Span,
}

enum Content {
    Unused,
    Value(Claims),
    Struct {
        record: RecordId,
        is_list: bool,
    },
    /// The uses disagree, which has been reported.
    Broken,
}

/// What one use says about a struct.
pub(super) struct StructUse<'a> {
    pub ty: Option<&'a str>,
    /// The name for a struct that has no type.
    pub name: String,
    pub is_result: bool,
    pub is_list: bool,
    pub span: Span,
}

impl<'a> Interface<'a> {
    /// The method, with a slot for each of these parameters.
    pub(super) fn method(
        &mut self,
        signature: Signature<'a>,
        parameters: &[&str],
        span: Span,
        report: &mut Report,
    ) -> Option<(MethodId, Vec<SlotId>)> {
        let id = match self.method_ids.get(&signature) {
            Some(&id) => id,
            None => {
                let parameters =
                    parameters.iter().map(|name| self.new_slot(name, false, span)).collect_vec();
                let id = self.methods.push(Method { signature, parameters, result: None, span });
                *self.method_ids.or_insert(signature, id)
            }
        };
        let method = &self.methods[id];
        if method.parameters.len() == parameters.len() {
            return Some((id, method.parameters.clone()));
        }
        let count = |count| {
            if count == 1 { "1 parameter".to_owned() } else { format!("{count} parameters") }
        };
        let (here, there) = (count(parameters.len()), count(method.parameters.len()));
        report.fail(conflict(signature.name, (span, here), (method.span, there)))
    }

    pub(super) fn method_name(&self, method: MethodId) -> &'a str {
        self.methods[method].signature.name
    }

    pub(super) fn result(&mut self, method: MethodId, span: Span) -> SlotId {
        let slot = (self.methods[method].result).unwrap_or_else(|| {
            self.new_slot(&format!("{} result", self.method_name(method)), false, span)
        });
        *self.methods[method].result.insert(slot)
    }

    pub(super) fn field(
        &mut self,
        record: RecordId,
        name: &str,
        is_optional: bool,
        span: Span,
    ) -> SlotId {
        if let Some(&slot) = self.records[record].field_ids.get(name) {
            return slot;
        }
        let slot = self.new_slot(name, is_optional, span);
        self.records[record].fields.push(slot);
        self.records[record].field_ids.insert(name.to_owned(), slot);
        slot
    }

    fn new_slot(&mut self, name: &str, is_optional: bool, span: Span) -> SlotId {
        self.slots.push(Slot { name: name.to_owned(), is_optional, content: Content::Unused, span })
    }

    /// Notes that a slot holds one value.
    pub(super) fn use_value(&mut self, id: SlotId, claim: Claim, report: &mut Report) {
        let slot = &mut self.slots[id];
        if matches!(slot.content, Content::Unused) {
            (slot.content, slot.span) = (Content::Value(Claims::default()), claim.span);
        }
        match &mut slot.content {
            Content::Value(claims) => claims.add(claim),
            _ => self.disagree(id, claim.span, "a single value".to_owned(), report),
        }
    }

    /// Notes that a slot holds a struct or a list of structs.
    pub(super) fn use_struct(
        &mut self,
        id: SlotId,
        used: StructUse<'a>,
        report: &mut Report,
    ) -> Option<RecordId> {
        match self.slots[id].content {
            Content::Unused => {
                let (is_list, span) = (used.is_list, used.span);
                let record = self.record(used);
                (self.slots[id].content, self.slots[id].span) =
                    (Content::Struct { record, is_list }, span);
                return Some(record);
            }
            Content::Struct { record, is_list } => {
                let known = self.records[record].qualified_name;
                let is_same_type = known.zip(used.ty).is_none_or(|(known, ty)| known == ty);
                // One struct can be passed as a list of one, but a list has no single item to store.
                if is_same_type && (is_list == used.is_list || !used.is_result) {
                    self.slots[id].content =
                        Content::Struct { record, is_list: is_list || used.is_list };
                    return Some(record);
                }
            }
            Content::Value(_) | Content::Broken => {}
        }
        self.disagree(id, used.span, describe_struct(used.ty, used.is_list), report);
        None
    }

    fn record(&mut self, StructUse { ty, name, is_result, .. }: StructUse<'a>) -> RecordId {
        if let Some(&id) = ty.and_then(|ty| self.record_ids.get(&(ty, is_result))) {
            return id;
        }
        let name = ty.map_or(name, |ty| unqualified(ty).to_owned());
        let (fields, field_ids) = Default::default();
        let id =
            self.records.push(Record { name, qualified_name: ty, is_result, fields, field_ids });
        if let Some(ty) = ty {
            self.record_ids.insert((ty, is_result), id);
        }
        id
    }

    fn disagree(&mut self, id: SlotId, span: Span, here: String, report: &mut Report) {
        let slot = &mut self.slots[id];
        let there = match std::mem::replace(&mut slot.content, Content::Broken) {
            Content::Struct { record, is_list } => {
                describe_struct(self.records[record].qualified_name, is_list)
            }
            Content::Value(_) => "a single value".to_owned(),
            Content::Unused | Content::Broken => return,
        };
        report.push(conflict(&slot.name, (span, here), (slot.span, there)));
    }

    /// The shape of a slot, if it is used and its uses agree.
    fn shape(&self, id: SlotId) -> Option<Shape> {
        match self.slots[id].content {
            Content::Value(ref claims) => claims.settle()?.ok().map(Shape::Scalar),
            Content::Struct { record, is_list: false } => Some(Shape::Record(record)),
            Content::Struct { record, is_list: true } => Some(Shape::List(record)),
            Content::Unused | Content::Broken => None,
        }
    }

    /// Reports each value whose uses disagree on its type. No use may be added afterwards.
    pub(super) fn settle(&mut self, report: &mut Report) {
        self.enter_tested(report);
        for slot in self.slots.values() {
            if let Content::Value(claims) = &slot.content
                && let Some(Err([first, other])) = claims.settle()
            {
                let [here, there] = [other, first].map(|claim| (claim.span, claim.ty.to_string()));
                report.push(conflict(&slot.name, here, there));
            }
        }
        self.events.settle(report);
    }
}

/// A type's name without its package.
pub(super) fn unqualified(ty: &str) -> &str {
    ty.rsplit('.').next().unwrap_or(ty)
}

fn describe_struct(ty: Option<&str>, is_list: bool) -> String {
    match (ty, is_list) {
        (Some(ty), false) => format!("a `{ty}`"),
        (Some(ty), true) => format!("a list of `{ty}`"),
        (None, false) => "a struct".to_owned(),
        (None, true) => "a list".to_owned(),
    }
}

fn conflict(name: &str, here: (Span, String), there: (Span, String)) -> Diagnostic {
    Diagnostic::new(Code::ConflictingSignature, here.0, format!("two uses of `{name}` disagree"))
        .label(here.0, format!("{} here", here.1))
        .label(there.0, format!("but {} here", there.1))
        .note("the host has one method for all calls, so they need one signature")
}
