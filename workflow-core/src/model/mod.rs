//! The checked model: definitions with every reference resolved and every type known.
//!
//! It knows nothing of XML or of Rust. The analyses, the code generator and the reference
//! interpreter all start from here.

mod condition;
mod data;
mod graph;
mod interface;
mod type_names;
mod wait;
mod work;

pub use condition::*;
pub use data::*;
pub use graph::*;
pub use interface::*;
pub use wait::*;
pub use work::*;

use crate::diagnostic::Span;
use crate::table::{Table, id};

id! {
    /// A workflow of a [`Program`].
    pub WorkflowId
}

/// Definitions that are compiled together, and what they have in common.
#[derive(Clone, Debug, Default)]
pub struct Program {
    /// The definitions, with each synchronous child before its parents.
    pub workflows: Table<WorkflowId, Workflow>,
    /// What the host has to implement, apart from tasks, notifications and the clock.
    pub methods: Table<MethodId, Method>,
    /// The structs in the signatures of the methods. None contains itself.
    pub records: Table<RecordId, Record>,
    /// The events that a wait or an interrupt accepts.
    pub events: Table<EventId, Event>,
}

/// One process definition.
#[derive(Clone, Debug)]
pub struct Workflow {
    /// The technical name.
    pub name: String,
    /// The version; 1 where the definition gives none.
    pub version: u32,
    /// The name for people.
    pub display_name: LocalizedText,
    /// What the process is for.
    pub description: LocalizedText,
    /// What the definition says that has no effect on a run, as label and text, for the rustdoc.
    pub metadata: Vec<(&'static str, String)>,
    /// The data objects.
    pub objects: Table<ObjectId, DataObject>,
    /// The attributes of all data objects.
    pub attributes: Table<AttributeId, Attribute>,
    /// The activities and transitions.
    pub graph: Graph,
    /// How the graph nests.
    pub structure: Structure,
    /// What each activity does.
    pub activities: Table<ActivityId, Activity>,
    /// When each transition is eligible; always, if it has no condition.
    pub conditions: Table<TransitionId, Option<Condition>>,
    /// The event of each of [`Graph::interrupts`]. The first that matches fires.
    pub interrupts: Table<InterruptId, Trigger>,
    /// Tried for a task that its own strategy gives to nobody. It has no arguments that depend on
    /// the activity, other than the task id.
    pub failure_allocation: Option<Allocation>,
    /// The loop-begins of the loops whose count is read, or selects an item.
    pub counted_loops: Vec<ActivityId>,
    /// The name in the source.
    pub span: Span,
}

/// A text in any number of languages, with white space collapsed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LocalizedText {
    /// Locale (`en`, `de_AT`) and text, in the declared order.
    pub translations: Vec<(String, String)>,
}

impl LocalizedText {
    /// The English text, or else the first.
    pub fn preferred(&self) -> Option<&str> {
        let find = |matches: fn(&str) -> bool| {
            self.translations.iter().find(|(locale, _)| matches(locale))
        };
        let english = find(|locale| locale == "en").or_else(|| find(|l| l.starts_with("en_")));
        english.or(self.translations.first()).map(|(_, text)| text.as_str())
    }
}

impl Activity {
    /// The answers to pick from, if it is a multiple-choice decision.
    pub fn choices(&self) -> &[Choice] {
        let Work::Wait(wait) = &self.work else { return &[] };
        wait.task.as_ref().and_then(|task| task.answer.as_ref()).map_or(&[], Answer::choices)
    }
}

impl Workflow {
    /// What to call an activity: its name, or else its id.
    pub fn activity_name(&self, activity: ActivityId) -> &str {
        self.activities[activity].name.preferred().unwrap_or(&self.graph.nodes[activity].id)
    }

    /// Whether an instance is started with items for this list, each with all its attributes.
    pub fn starts_with_items(&self, list: ObjectId) -> bool {
        let DataObject { is_list, attributes, .. } = &self.objects[list];
        *is_list && attributes.iter().any(|&id| self.attributes[id].origin == Origin::Input)
    }

    /// An attribute as a condition spells it: `Case.id`.
    pub fn attribute_path(&self, attribute: AttributeId) -> String {
        let attribute = &self.attributes[attribute];
        format!("{}.{}", self.objects[attribute.object].name, attribute.name)
    }

    /// An operand as a condition spells it, unless it is a literal. A picked answer has its name
    /// from the activity's [`choices`](Activity::choices).
    pub fn operand_name(&self, operand: &Operand, choices: &[Choice]) -> Option<String> {
        Some(match operand {
            Operand::Literal(_) => return None,
            Operand::Place(place) => self.attribute_path(place.attribute),
            Operand::Size(list) => format!("{}.size()", self.objects[*list].name),
            Operand::IsEmpty(list) => format!("{}.isEmpty()", self.objects[*list].name),
            Operand::LoopCount(_) => "Context_Loop.loopCount".into(),
            Operand::Occurrence => "Context_Parallel.occurrenceCount".into(),
            Operand::TaskId => "Context_Task.taskID".into(),
            Operand::Now => "Context_RuntimeInformation.enactmentTime".into(),
            Operand::Outcome(outcome) => match outcome {
                Outcome::Result(path) if path.is_empty() => "Context_Result.value".into(),
                Outcome::Result(path) => format!("Context_Result.{}", path.join(":")),
                Outcome::Failed => "Context_Error.exceptionOccurred".into(),
                Outcome::Event(value) => format!("Context_Event.{}", value.name()),
                Outcome::DeadlineExpired => "Context_Deadline.deadlineExpired".into(),
                Outcome::ExpiryTime => "Context_Deadline.expiryTime".into(),
                Outcome::Picked(at) => format!("Context_Decision.{}", choices.get(*at)?.name),
                Outcome::Reply => "Context_Decision.value".into(),
            },
        })
    }
}
