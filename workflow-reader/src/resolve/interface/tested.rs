//! The parts of results that conditions read, which no mapping has to declare.

use workflow_core::diagnostic::{Code, Diagnostic, Report, Span};
use workflow_core::lean::{LeanIterator, LeanVec};
use workflow_core::model::{MethodId, Shape, Type};

use super::{Content, Interface, SlotId, StructUse};
use crate::limits;
use crate::resolve::slot::Claim;

/// The name of a result that is a single value. It can also be a field of one that is a struct.
const VALUE: &str = "value";

impl<'a> Interface<'a> {
    /// Notes that a condition reads the part of a result with this name, such as `rebate:percent`.
    pub(in crate::resolve) fn test_result(
        &mut self,
        method: MethodId,
        name: &'a str,
        claim: Claim,
    ) {
        self.tested.push((method, name, claim));
    }

    /// The path and the type of a part that was noted, once the interface is settled.
    pub(in crate::resolve) fn tested_result(
        &self,
        method: MethodId,
        name: &str,
    ) -> Option<(Vec<String>, Type)> {
        let mut slot = self.methods[method].result?;
        let path = self.path(slot, name);
        for &field in &path {
            let Shape::Record(record) = self.shape(slot)? else { return None };
            slot = *self.records[record].field_ids.get(field)?;
        }
        let Shape::Scalar(ty) = self.shape(slot)? else { return None };
        Some((path.into_iter().map(str::to_owned).collect_vec(), ty))
    }

    pub(super) fn enter_tested(&mut self, report: &mut Report) {
        let mut tested = std::mem::take(&mut self.tested);
        // What `value` means depends on whether anything else makes the result a struct.
        tested.order_by_key(|&(_, name, _)| name == VALUE);
        for (method, name, claim) in tested {
            if let Some(slot) = self.tested_slot(method, name, claim.span, report) {
                self.use_value(slot, claim, report);
            }
        }
    }

    fn tested_slot(
        &mut self,
        method: MethodId,
        name: &str,
        span: Span,
        report: &mut Report,
    ) -> Option<SlotId> {
        let mut slot = self.result(method, span);
        let path = self.path(slot, name);
        if path.len() > limits::NESTING {
            let message = format!("structs nest more than {} deep", limits::NESTING);
            return report.fail(Diagnostic::new(Code::LimitExceeded, span, message));
        }
        if path.contains(&"") {
            let message = format!("`{name}` is not the name of a field");
            return report.fail(Diagnostic::new(Code::UnknownData, span, message));
        }
        let mut struct_name = "result";
        for field in path {
            let name = format!("{} {struct_name}", self.method_name(method));
            let used = StructUse { ty: None, name, is_result: true, is_list: false, span };
            let record = self.use_struct(slot, used, report)?;
            (slot, struct_name) = (self.field(record, field, false, span), field);
        }
        Some(slot)
    }

    fn path<'n>(&self, result: SlotId, name: &'n str) -> Vec<&'n str> {
        if name == VALUE && !matches!(self.slots[result].content, Content::Struct { .. }) {
            return Vec::new();
        }
        name.split(':').map(str::trim_ascii).collect_vec()
    }
}
