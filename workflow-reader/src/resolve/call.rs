//! Resolves calls of the host and their arguments.

use workflow_core::diagnostic::Span;
use workflow_core::lean::{LeanIterator, LeanVec};
use workflow_core::map::Map;
use workflow_core::model::{Allocation, Argument, Call, ObjectId, Purpose, Read, RecordId};

use super::interface::{Signature, SlotId, StructUse, unqualified};
use super::reference::{Site, mapped_twice};
use super::slot::{Claim, Evidence};
use super::{Resolver, types};
use crate::definition::{self as written, Mapping, Reference, Struct, Text, Tree};

impl<'a> Resolver<'_, '_, 'a> {
    pub(super) fn call(
        &mut self,
        call: &'a written::Call<'a>,
        purpose: Purpose,
        site: Site,
    ) -> Option<Call> {
        let signature =
            Signature { name: call.method.value, interface: call.interface, purpose, child: None };
        let names = call.arguments.iter().map(parameter_name).collect_vec();
        let (method, slots) =
            self.shared.interface.method(signature, &names, call.method.span, self.report)?;
        let arguments =
            call.arguments.iter().zip(slots).zip(names).filter_map(|((tree, slot), name)| {
                self.argument(tree, slot, (signature.name, name), site)
            });
        let arguments = arguments.collect_vec();
        let outputs = call.result.as_ref().map(|result| self.outputs(result, method, site));
        Some(Call { method, arguments, outputs: outputs.unwrap_or_default() })
    }

    /// `name` is that of the method and that of the parameter or field.
    fn argument(
        &mut self,
        tree: &'a Tree<'a>,
        slot: SlotId,
        name: (&str, &str),
        site: Site,
    ) -> Option<Argument> {
        let record = match tree {
            Tree::Leaf { ty, data, .. } => {
                return self.value(*ty, (*data)?, slot, site).map(Argument::Value);
            }
            Tree::Struct(record) => record,
        };
        let list = self.list_of(record).filter(|_| site.each.is_none());
        let used = StructUse {
            ty: record.ty.map(|ty| ty.value),
            name: format!("{} {}", name.0, name.1),
            is_result: false,
            is_list: list.is_some(),
            span: record.ty.map_or(record.span, |ty| ty.span),
        };
        let id = self.shared.interface.use_struct(slot, used, self.report)?;
        let site = Site { each: list.or(site.each), ..site };
        let (mut fields, mut seen) = (Vec::new(), Map::new());
        for (field, tree) in record.fields.iter().filter(|(_, tree)| tree.is_mapped()) {
            if let Some(first) = seen.insert(field.value, field.span) {
                self.report.push(mapped_twice(field.value, field.span, first));
                continue;
            }
            let slot = self.shared.interface.field(id, field.value, false, field.span);
            let argument = self.argument(tree, slot, (name.0, field.value), site);
            fields.push_all(argument.map(|argument| (field.value.to_owned(), argument)));
        }
        Some(match list {
            Some(list) => Argument::List(list, fields),
            None => Argument::Record(fields),
        })
    }

    /// The list that a struct is an item of. Only its fields tell, by naming one without an index.
    pub(super) fn list_of(&self, record: &Struct<'_>) -> Option<ObjectId> {
        record.fields.iter().find_map(|(_, field)| match field {
            Tree::Leaf { data: Some(data), .. } => self.data.find_list(data.object.value),
            _ => None,
        })
    }

    fn value(
        &mut self,
        ty: Option<Text<'_>>,
        data: Reference<'_>,
        slot: SlotId,
        site: Site,
    ) -> Option<Read> {
        let declared = ty.map(|ty| (types::named(ty, self.report), ty.span));
        let read = self.data.read(data, site, self.report)?;
        let claim = match declared {
            Some((ty, span)) => Claim { evidence: Evidence::Declared, ty: ty?, span },
            None => Claim { evidence: Evidence::Source, ty: read.ty, span: read.span },
        };
        if !read.ty.converts_to(claim.ty) {
            let error = self.data.mismatch(&read, claim.ty);
            return self.report.fail(error.label(claim.span, "the method takes this type"));
        }
        self.shared.interface.use_value(slot, claim, self.report);
        Some(read)
    }

    pub(super) fn allocation(
        &mut self,
        allocation: &'a written::Allocation<'a>,
        site: Site,
    ) -> Option<Allocation> {
        Some(match allocation {
            written::Allocation::Target(target) => Allocation::Target((*target).to_owned()),
            written::Allocation::Function(call) => {
                Allocation::Call(self.call(call, Purpose::AllocationFunction, site)?)
            }
            written::Allocation::Rules { name, class, inputs } => {
                Allocation::Call(self.rules(*name, *class, inputs, site)?)
            }
        })
    }

    fn rules(
        &mut self,
        name: Text<'a>,
        class: Option<&'a str>,
        inputs: &[Mapping<'a>],
        site: Site,
    ) -> Option<Call> {
        let signature = Signature {
            name: name.value,
            interface: class,
            purpose: Purpose::AllocationRules,
            child: None,
        };
        let (method, slots) =
            self.shared.interface.method(signature, &["input"], name.span, self.report)?;
        let (mut fields, mut seen) = (Vec::new(), Map::new());
        let mut lists = Map::new();
        for &Mapping { from, to } in inputs {
            if let Some(first) = seen.insert((to.object.value, to.attribute.value), to.span()) {
                self.report.push(mapped_twice(&to.to_string(), to.span(), first));
                continue;
            }
            let record = self.input_struct(slots[0], format!("{name} input"), false, name.span)?;
            let Some(list) = self.data.find_list(from.object.value) else {
                let slot = self.shared.interface.field(record, &to.to_string(), false, to.span());
                fields.push_all(
                    self.value(None, from, slot, site)
                        .map(|read| (to.to_string(), Argument::Value(read))),
                );
                continue;
            };
            let (each, columns) = lists.or_insert(to.object.value, (list, Vec::new()));
            let slot = self.shared.interface.field(record, to.object.value, false, to.span());
            let item = self.input_struct(
                slot,
                format!("{name} {}", unqualified(to.object.value)),
                true,
                to.span(),
            )?;
            let slot = self.shared.interface.field(item, to.attribute.value, false, to.span());
            let read = self.value(None, from, slot, Site { each: Some(*each), ..site });
            columns
                .push_all(read.map(|read| (to.attribute.value.to_owned(), Argument::Value(read))));
        }
        fields.push_all(
            lists
                .into_iter()
                .map(|(name, (list, columns))| (name.to_owned(), Argument::List(list, columns))),
        );
        Some(Call { method, arguments: vec![Argument::Record(fields)], outputs: Vec::new() })
    }

    /// The struct that holds the inputs of a rule set or of a child, or one item of them.
    pub(super) fn input_struct(
        &mut self,
        slot: SlotId,
        name: String,
        is_list: bool,
        span: Span,
    ) -> Option<RecordId> {
        let used = StructUse { ty: None, name, is_result: false, is_list, span };
        self.shared.interface.use_struct(slot, used, self.report)
    }
}

fn parameter_name<'a>(tree: &Tree<'a>) -> &'a str {
    match tree {
        Tree::Leaf { data: Some(data), .. } => data.attribute.value,
        Tree::Struct(Struct { ty: Some(ty), .. }) => unqualified(ty.value),
        _ => "argument",
    }
}
