//! Turns a settled interface into the model's.

use workflow_core::diagnostic::{Code, Diagnostic, Report};
use workflow_core::lean::{LeanIterator, LeanVec};
use workflow_core::model::{
    Allocation, Call, Field, Method, Notification, Program, Record, RecordId, Work, Workflow,
    WorkflowId,
};
use workflow_core::table::Table;

use super::{Content, Interface, SlotId};
use crate::limits;

/// How far the search through the structs has got with one.
#[derive(Clone, Copy)]
enum Visit {
    Pending,
    Open,
    /// It is this many structs deep.
    Done(usize),
}

impl Interface<'_> {
    pub(in crate::resolve) fn finish(
        self,
        mut workflows: Table<WorkflowId, Workflow>,
        report: &mut Report,
    ) -> Option<Program> {
        let mut visits = self.records.map(|_| Visit::Pending);
        for slot in self.slots.ids() {
            self.depth(slot, 1, &mut visits, report)?;
        }
        let records = self.records.map(|record| Record {
            name: record.name.clone(),
            qualified_name: record.qualified_name.map(str::to_owned),
            is_result: record.is_result,
            fields: self.fields(&record.fields),
        });
        let methods = self.methods.map(|method| Method {
            interface: method.signature.interface.map(str::to_owned),
            name: method.signature.name.to_owned(),
            purpose: method.signature.purpose,
            parameters: self.fields(&method.parameters),
            result: method.result.and_then(|slot| self.shape(slot)),
        });
        // The struct of inputs exists only if some call fills it, and then every call passes it.
        for call in workflows.values_mut().flat_map(calls) {
            call.arguments.truncate(methods[call.method].parameters.len());
        }
        Some(Program { workflows, methods, records, events: self.events.finish() })
    }

    /// The slots that are used.
    fn fields(&self, slots: &[SlotId]) -> Vec<Field> {
        let field = |&id| {
            let (shape, slot) = (self.shape(id)?, &self.slots[id]);
            Some(Field { name: slot.name.clone(), shape, optional: slot.is_optional })
        };
        slots.iter().filter_map(field).collect_vec()
    }

    /// How many structs deep a slot is. Merging the uses of a struct can make it contain itself.
    fn depth(
        &self,
        slot: SlotId,
        level: usize,
        visits: &mut Table<RecordId, Visit>,
        report: &mut Report,
    ) -> Option<usize> {
        let Content::Struct { record, .. } = self.slots[slot].content else { return Some(0) };
        let span = self.slots[slot].span;
        match visits[record] {
            Visit::Open => {
                let message = format!("the struct `{}` contains itself", self.records[record].name);
                report.fail(Diagnostic::new(Code::ConflictingSignature, span, message))
            }
            Visit::Done(depth) if level + depth - 1 <= limits::NESTING => Some(depth),
            Visit::Pending if level <= limits::NESTING => {
                visits[record] = Visit::Open;
                let mut depth = 1;
                for &field in &self.records[record].fields {
                    depth = depth.max(self.depth(field, level + 1, visits, report)? + 1);
                }
                visits[record] = Visit::Done(depth);
                Some(depth)
            }
            Visit::Done(_) | Visit::Pending => {
                let message = format!("structs nest more than {} deep", limits::NESTING);
                report.fail(Diagnostic::new(Code::LimitExceeded, span, message))
            }
        }
    }
}

/// The calls of a workflow that can be of a rule set or of a child.
fn calls(workflow: &mut Workflow) -> Vec<&mut Call> {
    fn recipient(notification: &mut Notification) -> Option<&mut Allocation> {
        notification.allocation.as_mut()
    }

    let mut calls = Vec::new();
    let mut allocations = Vec::from_iter(&mut workflow.failure_allocation);
    for activity in workflow.activities.values_mut() {
        allocations.push_all(activity.notification.as_mut().and_then(recipient));
        match &mut activity.work {
            Work::Call(call) => calls.push(call),
            Work::Wait(wait) => {
                allocations.push_all(wait.task.as_mut().and_then(|task| task.allocation.as_mut()));
                let reminders =
                    wait.deadline.iter_mut().flat_map(|deadline| &mut deadline.reminders);
                allocations.push_all(
                    reminders.filter_map(|reminder| recipient(&mut reminder.notification)),
                );
            }
            Work::Nothing | Work::Loop(_) | Work::Subflow(_) => {}
        }
    }
    calls.push_all(allocations.into_iter().filter_map(|allocation| match allocation {
        Allocation::Call(call) => Some(call),
        Allocation::Target(_) => None,
    }));
    calls
}
