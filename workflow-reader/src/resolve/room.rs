//! Refuses what is sound, but has no room under the chosen options.

use workflow_core::diagnostic::{Code, Diagnostic, Report, Span};
use workflow_core::lean::{LeanIterator, LeanVec};
use workflow_core::model::{
    EventValue, Operand, Origin, Program, Read, Scope, Transfer, Value, Wait, Work, Workflow,
    WorkflowId,
};
use workflow_core::table::Table;
use workflow_core::{Concurrency, Options};

use crate::limits;

pub(super) fn check(program: &Program, options: &Options, report: &mut Report) {
    if let Some(capacity) = options.capacity {
        let mut strings = Strings { program, capacity: capacity.string, report };
        for workflow in program.workflows.values() {
            strings.workflow(workflow);
        }
    }
    if options.concurrency != Concurrency::Sync {
        check_async_nesting(program, report);
    }
}

/// Checks each known string that an instance has to hold.
struct Strings<'r> {
    program: &'r Program,
    capacity: usize,
    report: &'r mut Report,
}

impl Strings<'_> {
    fn workflow(&mut self, workflow: &Workflow) {
        for attribute in workflow.attributes.values() {
            if let Origin::Initial(value) = &attribute.origin {
                self.value(value, attribute.span);
            }
        }
        workflow
            .interrupts
            .values()
            .flat_map(|trigger| &trigger.key)
            .for_each(|key| self.read(key));
        for activity in workflow.activities.values() {
            match &activity.work {
                Work::Wait(wait) => self.wait(wait),
                Work::Subflow(subflow) => {
                    subflow.inputs.iter().chain(&subflow.outputs).for_each(|it| self.transfer(it))
                }
                Work::Nothing | Work::Loop(_) | Work::Call(_) => {}
            }
        }
    }

    fn wait(&mut self, wait: &Wait) {
        let name_output = wait.outputs.iter().find(|(value, _)| *value == EventValue::Name);
        for trigger in &wait.triggers {
            if let Some(key) = &trigger.key {
                self.read(key);
            }
            if let Some((_, to)) = name_output {
                self.text(&self.program.events[trigger.event].name(), to.span);
            }
        }
        for choice in &wait.choices {
            choice
                .picked
                .iter()
                .chain(&choice.not_picked)
                .for_each(|value| self.value(value, choice.to.span));
        }
    }

    fn transfer(&mut self, transfer: &Transfer) {
        for (from, _) in transfer.assignments() {
            self.read(from);
        }
    }

    fn read(&mut self, read: &Read) {
        if let Operand::Literal(value) = &read.operand {
            self.value(value, read.span);
        }
    }

    fn value(&mut self, value: &Value, span: Span) {
        if let Value::String(text) = value {
            self.text(text, span);
        }
    }

    fn text(&mut self, text: &str, span: Span) {
        let (needed, capacity) = (text.len(), self.capacity);
        if needed > capacity {
            let message =
                format!("`{text}` takes {needed} bytes, but a string has room for {capacity}");
            let error = Diagnostic::new(Code::CapacityExceeded, span, message);
            self.report.push(error.help(format!("use `capacity(string = {needed})` or more")));
        }
    }
}

fn check_async_nesting(program: &Program, report: &mut Report) {
    let mut depths = Table::<WorkflowId, usize>::default();
    for workflow in program.workflows.values() {
        let structure = &workflow.structure;
        let is_branch = |&scope: &_| matches!(structure.scopes[scope], Scope::Branch { .. });
        let blocks = |scope| structure.enclosing(scope).filter(is_branch).count();
        // A block whose branches are empty has only transitions in it.
        let in_blocks = (workflow.graph.transitions.iter()).map(|(id, it)| {
            (blocks(structure.transition_scopes[id]), workflow.graph.nodes[it.from].split_span)
        });
        let in_children = workflow.activities.iter().filter_map(|(id, activity)| {
            let Work::Subflow(subflow) = &activity.work else { return None };
            let depth = blocks(structure.activity_scopes[id]) + 1 + depths[subflow.child];
            Some((depth, workflow.graph.nodes[id].span))
        });
        let mut all = in_blocks.chain(in_children).collect_vec();
        all.order_by(Ord::cmp);
        let too_deep = all.iter().find(|(depth, _)| *depth > limits::ASYNC_NESTING);
        if let Some(&(_, span)) = too_deep {
            let limit = limits::ASYNC_NESTING;
            let message = format!(
                "with `async`, parallel blocks and synchronous subflows can nest only {limit} deep"
            );
            report.push(Diagnostic::new(Code::LimitExceeded, span, message));
        }
        // A child that is too deep by itself is one mistake, not one more in each parent.
        depths.push(all.last().filter(|_| too_deep.is_none()).map_or(0, |&(depth, _)| depth));
    }
}
