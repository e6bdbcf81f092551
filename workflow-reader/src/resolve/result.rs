//! Resolves where the result of a call goes.

use workflow_core::diagnostic::{Code, Diagnostic};
use workflow_core::lean::LeanIterator;
use workflow_core::map::Map;
use workflow_core::model::{MethodId, ObjectId, Output, Place};

use super::interface::{SlotId, StructUse};
use super::reference::{Site, Written};
use super::slot::{Claim, Evidence};
use super::{Resolver, types};
use crate::definition::{Reference, Struct, Text, Tree};

/// A walk through the tree of one result.
struct Walk<'a> {
    method: &'a str,
    site: Site,
    /// The fields that lead to where the walk is.
    path: Vec<&'a str>,
    /// How many of them lead to a list, while the walk is inside one.
    list_depth: Option<usize>,
    outputs: Vec<Output>,
    /// The position among the outputs of each list that is filled.
    lists: Map<ObjectId, usize>,
    written: Written,
}

impl<'a> Resolver<'_, '_, 'a> {
    pub(super) fn outputs(
        &mut self,
        result: &'a Tree<'a>,
        method: MethodId,
        site: Site,
    ) -> Vec<Output> {
        if !says_anything(result) {
            return Vec::new();
        }
        let (Tree::Leaf { span, .. } | Tree::Struct(Struct { span, .. })) = *result;
        let slot = self.shared.interface.result(method, span);
        let (path, outputs, lists, written) = Default::default();
        let method = self.shared.interface.method_name(method);
        let mut walk = Walk { method, site, path, list_depth: None, outputs, lists, written };
        self.result_part(result, slot, &mut walk);
        walk.outputs
    }

    fn result_part(&mut self, tree: &'a Tree<'a>, slot: SlotId, walk: &mut Walk<'a>) -> Option<()> {
        let record = match tree {
            Tree::Leaf { ty, data, .. } => return self.result_value(*ty, *data, slot, walk),
            Tree::Struct(record) => record,
        };
        let is_list = self.list_of(record).is_some() && walk.list_depth.is_none();
        let used = StructUse {
            ty: record.ty.map(|ty| ty.value),
            name: format!("{} {}", walk.method, walk.path.last().unwrap_or(&"result")),
            is_result: true,
            is_list,
            span: record.span,
        };
        let id = self.shared.interface.use_struct(slot, used, self.report)?;
        let outer_list = walk.list_depth;
        walk.list_depth = outer_list.or(is_list.then_some(walk.path.len()));
        for (field, tree) in record.fields.iter().filter(|(_, tree)| says_anything(tree)) {
            let slot = self.shared.interface.field(id, field.value, false, field.span);
            walk.path.push(field.value);
            self.result_part(tree, slot, walk);
            walk.path.pop();
        }
        walk.list_depth = outer_list;
        Some(())
    }

    fn result_value(
        &mut self,
        ty: Option<Text<'_>>,
        data: Option<Reference<'_>>,
        slot: SlotId,
        walk: &mut Walk<'_>,
    ) -> Option<()> {
        let mut claim = match ty {
            Some(ty) => Some(Claim {
                evidence: Evidence::Declared,
                ty: types::named(ty, self.report)?,
                span: ty.span,
            }),
            None => None,
        };
        if let Some(data) = data {
            let each = walk.list_depth.and(self.data.find_list(data.object.value));
            let (to, ty) = self.data.target(data, Site { each, ..walk.site }, self.report)?;
            if let Some(declared) = claim.filter(|declared| !declared.ty.widens_to(ty)) {
                return self.report.fail(self.data.cannot_hold(to, declared.ty));
            }
            claim = claim.or(Some(Claim { evidence: Evidence::Destination, ty, span: to.span }));
            walk.written.add(to, self.data, self.report)?;
            if let Err(message) = walk.store(to, each) {
                let error = Diagnostic::new(
                    Code::ListMismatch,
                    to.span,
                    format!("`{}` {message}", data.object),
                );
                return self.data.fail(error, self.report);
            }
        }
        self.shared.interface.use_value(slot, claim?, self.report);
        Some(())
    }
}

impl Walk<'_> {
    /// Adds the output for the value where the walk is, or tells what is wrong with its target.
    fn store(&mut self, to: Place, list: Option<ObjectId>) -> Result<(), &'static str> {
        let owned = |path: &[&str]| path.iter().map(|&field| field.to_owned()).collect_vec();
        let Some(depth) = self.list_depth else {
            self.outputs.push(Output::Value { path: owned(&self.path), to });
            return Ok(());
        };
        let list = list.ok_or("holds one value, but this is a field of a list in the result")?;
        let (to_list, in_item) = self.path.split_at(depth);
        let position = *self.lists.or_insert_with(list, || {
            self.outputs.push(Output::List { path: owned(to_list), to: list, columns: Vec::new() });
            self.outputs.len() - 1
        });
        match &mut self.outputs[position] {
            Output::List { path, columns, .. } if path == to_list => {
                columns.push((owned(in_item), to.attribute));
                Ok(())
            }
            _ => Err("is already filled from another list in the result"),
        }
    }
}

/// Whether a part of a result is stored, or has a type for conditions to go by.
fn says_anything(tree: &Tree<'_>) -> bool {
    match tree {
        Tree::Leaf { ty, data, .. } => ty.is_some() || data.is_some(),
        Tree::Struct(record) => record.fields.iter().any(|(_, field)| says_anything(field)),
    }
}
