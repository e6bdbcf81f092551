//! Which data needs a flag for "has a value", and which reads have to test it.

use workflow_core::Options;
use workflow_core::flow::Assigned;
use workflow_core::lean::LeanIterator;
use workflow_core::model::{
    AttributeId, ObjectId, Operand, Origin, Output, Place, Program, Read, Transfer, Work, Workflow,
    WorkflowId,
};
use workflow_core::table::Table;

/// How the data of one workflow is stored.
pub struct Data {
    /// Whether each attribute can be without a value. Its getter has to know even where every
    /// read of the workflow itself is sure to find one.
    pub optional: Table<AttributeId, bool>,
    /// None with snapshots, which may come from a version with other paths.
    assigned: Option<Assigned>,
}

impl Data {
    pub fn of(program: &Program, options: &Options) -> Table<WorkflowId, Self> {
        let mut all = program.workflows.map(|workflow| Self::without_writers(workflow, options));
        for (id, workflow) in program.workflows.iter() {
            let mut fill = |id: WorkflowId, list, filled: Vec<AttributeId>| {
                all[id].note_fill(&program.workflows[id], list, &filled);
            };
            for activity in workflow.activities.values() {
                match &activity.work {
                    Work::Call(call) => {
                        for output in &call.outputs {
                            if let Output::List { to, columns, .. } = output {
                                fill(id, *to, columns.iter().map(|column| column.1).collect_vec());
                            }
                        }
                    }
                    Work::Subflow(subflow) => {
                        let inputs = subflow.inputs.iter().map(|input| (subflow.child, input));
                        for (id, transfer) in inputs.chain(subflow.outputs.iter().map(|o| (id, o)))
                        {
                            if let Transfer::List { to, columns, .. } = transfer {
                                fill(id, *to, columns.iter().map(|column| column.1).collect_vec());
                            }
                        }
                    }
                    _ => {}
                }
            }
        }
        all
    }

    fn without_writers(workflow: &Workflow, options: &Options) -> Self {
        let has_input: Table<ObjectId, _> =
            workflow.objects.ids().map(|list| workflow.starts_with_items(list)).collect();
        let optional = workflow.attributes.map(|attribute| {
            attribute.origin == Origin::Unset
                && (!workflow.objects[attribute.object].is_list || has_input[attribute.object])
        });
        Self { optional, assigned: (!options.serde).then(|| Assigned::of(workflow)) }
    }

    /// Notes that something makes new items for `list`, with values for `filled` only.
    fn note_fill(&mut self, workflow: &Workflow, list: ObjectId, filled: &[AttributeId]) {
        for &id in &workflow.objects[list].attributes {
            let has_default =
                matches!(workflow.attributes[id].origin, Origin::Initial(_) | Origin::Constant(_));
            self.optional[id] |= !has_default && !filled.contains(&id);
        }
    }

    /// Whether a read of `place` has to test that there is a value.
    pub fn may_be_unset(&self, place: &Place) -> bool {
        let is_proven =
            || place.index.is_none() && self.assigned.as_ref().is_some_and(|a| a.is_set(place));
        self.optional[place.attribute] && !is_proven()
    }

    pub fn can_fail(&self, read: &Read) -> bool {
        matches!(&read.operand, Operand::Place(place) if place.index.is_some() || self.may_be_unset(place))
    }
}
