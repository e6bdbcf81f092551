//! From definitions to the checked model: resolves every name and checks every type.
//!
//! A function here that returns `None` has reported why, or the reason has been reported before.
//! Its caller leaves that part out and goes on, to find the mistakes that do not depend on it. A
//! model with parts left out never leaves this module.

mod activity;
mod call;
mod catalog;
mod condition;
mod data;
mod deadline;
mod gates;
mod graph;
mod interface;
pub(crate) mod literal;
mod outcome;
mod people;
mod reference;
mod result;
mod room;
mod slot;
mod subflow;
mod types;
mod wait;

use workflow_core::Options;
use workflow_core::diagnostic::{FileId, Report};
use workflow_core::lean::LeanIterator;
use workflow_core::map::Map;
use workflow_core::model::{
    Activity, Allocation, Condition, InterruptId, Trigger, Workflow, WorkflowId,
};
use workflow_core::table::{Id, Table};

pub(crate) use catalog::Catalog;

use crate::Resolved;
use crate::definition::Definition;
use data::Data;
use graph::Flow;
use interface::Interface;
use reference::Site;

/// Resolves the definitions in `roots` and their synchronous children as one program.
pub(crate) fn resolve(
    roots: &[FileId],
    catalog: &Catalog<'_>,
    options: &Options,
    report: &mut Report,
) -> Option<Resolved> {
    let faults = report.faults();
    let members = catalog.members(roots, report);
    let mut shared =
        Shared { catalog, interface: Interface::default(), ids: Map::new(), started: Map::new() };

    // A result's type depends on all calls of its method, so conditions wait for all activities.
    let mut drafts = Vec::new();
    for &(file, definition) in &members {
        let draft = Draft::new(definition, &mut drafts, &mut shared, report);
        shared.ids.insert(file, WorkflowId::from_index(drafts.len()));
        drafts.push(draft);
    }
    shared.interface.settle(report);
    for draft in &mut drafts {
        draft.resolve_conditions(&mut shared, report);
    }
    if report.faults() > faults {
        return None;
    }

    subflow::pass_runtime_information(&mut drafts);
    let workflows = drafts.into_iter().map(Draft::finish).collect::<Option<_>>()?;
    let program = shared.interface.finish(workflows, report)?;
    room::check(&program, options, report);
    let files = members.iter().map(|&(file, _)| file).collect();
    (report.faults() == faults).then_some(Resolved { program, files })
}

/// What the workflows of a program have in common while they are resolved.
struct Shared<'c, 'a> {
    catalog: &'c Catalog<'a>,
    interface: Interface<'a>,
    /// The workflows that have a draft.
    ids: Map<FileId, WorkflowId>,
    /// The data of asynchronous children, which are no part of the program.
    started: Map<FileId, Option<Data<'a>>>,
}

/// A workflow while it is resolved.
struct Draft<'a> {
    definition: &'a Definition<'a>,
    data: Data<'a>,
    flow: Flow,
    activities: Vec<Option<Activity>>,
    conditions: Vec<Option<Condition>>,
    interrupts: Table<InterruptId, Trigger>,
    failure_allocation: Option<Allocation>,
}

/// Resolves the parts of one workflow.
struct Resolver<'r, 'c, 'a> {
    definition: &'a Definition<'a>,
    data: &'r mut Data<'a>,
    shared: &'r mut Shared<'c, 'a>,
    /// The workflows before this one, among them its synchronous children.
    earlier: &'r mut [Draft<'a>],
    report: &'r mut Report,
}

impl<'a> Draft<'a> {
    /// Resolves everything but the conditions of transitions.
    fn new(
        definition: &'a Definition<'a>,
        earlier: &mut [Self],
        shared: &mut Shared<'_, 'a>,
        report: &mut Report,
    ) -> Self {
        if definition.gaps.any {
            report.add_consequence();
        }
        let mut data = Data::new(definition, report);
        let flow = Flow::new(definition, report);
        let mut resolver = Resolver { definition, data: &mut data, shared, earlier, report };
        let activities = resolver.activities(&flow);
        resolver.infer_results(&flow, &activities);
        let events = definition.interrupts.iter().filter_map(|interrupt| interrupt.event.as_ref());
        let interrupts = events.filter_map(|event| resolver.interrupt(event)).collect();
        let failure_allocation = (definition.failure_allocation.as_ref())
            .and_then(|it| resolver.allocation(it, Site { has_task: true, ..Site::PROCESS }));
        Self {
            definition,
            data,
            flow,
            activities,
            conditions: Vec::new(),
            interrupts,
            failure_allocation,
        }
    }

    fn resolve_conditions(&mut self, shared: &mut Shared<'_, 'a>, report: &mut Report) {
        let (definition, data) = (self.definition, &mut self.data);
        let mut resolver = Resolver { definition, data, shared, earlier: &mut [], report };
        self.conditions = resolver.transition_conditions(&self.flow, &self.activities);
        resolver.require_event_values(&self.conditions, &self.flow, &self.activities);
    }

    fn finish(self) -> Option<Workflow> {
        let (definition, (graph, structure)) = (self.definition, self.flow.sound?);
        Some(Workflow {
            name: definition.name.value.to_owned(),
            version: definition.version,
            display_name: definition.display_name.clone(),
            description: definition.description.clone(),
            metadata: definition.metadata.clone(),
            counted_loops: graph
                .nodes
                .ids()
                .filter(|id| self.data.counted_loops.contains(id))
                .collect_vec(),
            objects: self.data.objects,
            attributes: self.data.attributes,
            graph,
            structure,
            activities: self.activities.into_iter().collect::<Option<_>>()?,
            conditions: self.conditions.into_iter().collect(),
            interrupts: self.interrupts,
            failure_allocation: self.failure_allocation,
            span: definition.name.span,
        })
    }
}
