//! The names of one workflow's activities and data.

use proc_macro2::Ident;
use workflow_core::model::{ActivityId, AttributeId, ObjectId, Workflow};
use workflow_core::table::Table;

use super::namer::{Case, Namer, ident};

/// What `Instance` has whatever its data is.
const MEMBERS: [&str; 37] = [
    "new",
    "blank",
    "run",
    "raise",
    "retry",
    "abort",
    "status",
    "is_complete",
    "rest",
    "rest_or_park",
    "is_parked",
    "next_deadline",
    "active",
    "is_active",
    "awaits",
    "for_each_active",
    "for_each_awaited",
    "output",
    "definition",
    "clone",
    "fmt",
    "eq",
    "state",
    "branches",
    "state_numbers",
    "park",
    "catch_up",
    "deliver",
    "accept_event",
    "advance_released",
    "advance_ready",
    "advance_parked",
    "stop_branches",
    "next_timer",
    "fire_timer",
    "age_timers",
    "visit_awaited",
];

pub struct WorkflowNames {
    pub module: Ident,
    pub activities: Table<ActivityId, Ident>,
    pub attributes: Table<AttributeId, AttributeNames>,
    pub lists: Table<ObjectId, Option<ListNames>>,
    /// The fields and methods of `Instance` that are taken.
    pub members: Namer,
    /// The types that are taken.
    pub types: Namer,
}

/// For an attribute of a list, these are all the name of the item's field.
pub struct AttributeNames {
    /// The field, and its getter.
    pub field: Ident,
    pub setter: Ident,
    /// The field that tells whether it has a value.
    pub flag: Ident,
}

pub struct ListNames {
    pub field: Ident,
    pub setter: Ident,
    pub item: Ident,
}

impl WorkflowNames {
    pub(super) fn of(workflow: &Workflow, module: Ident, mut types: Namer) -> Self {
        let mut variants = Namer::new(Case::Pascal, &[]);
        let activities =
            workflow.activities.ids().map(|id| variants.name(workflow.activity_name(id))).collect();

        // Fields go first, so that a setter or a flag never takes the name of one.
        let mut members = Namer::new(Case::Snake, &MEMBERS);
        let mut item_fields = workflow.objects.map(|_| Namer::new(Case::Snake, &[]));
        let lists =
            workflow.objects.map(|object| object.is_list.then(|| members.name(&object.name)));
        let fields =
            workflow.attributes.map(|attribute| match &workflow.objects[attribute.object] {
                object if object.is_list => item_fields[attribute.object].name(&attribute.name),
                object => members.name(&format!("{} {}", object.name, attribute.name)),
            });
        let mut prefixed = |prefix: &str, field: &Ident| {
            ident(&members.unique(format!("{prefix}_{}", field.to_string().trim_matches('_'))))
        };
        let attributes = (fields.into_iter().zip(workflow.attributes.values()))
            .map(|(field, attribute)| match workflow.objects[attribute.object].is_list {
                true => AttributeNames { setter: field.clone(), flag: field.clone(), field },
                false => AttributeNames {
                    setter: prefixed("set", &field),
                    flag: prefixed("has", &field),
                    field,
                },
            })
            .collect();
        let lists = (lists.into_iter().zip(workflow.objects.values()))
            .map(|(field, object)| {
                field.map(|field| ListNames {
                    setter: prefixed("set", &field),
                    item: types.name(&format!("{} item", object.name)),
                    field,
                })
            })
            .collect();
        Self { module, activities, attributes, lists, members, types }
    }

    pub fn list(&self, object: ObjectId) -> &ListNames {
        self.lists[object].as_ref().expect("the model indexes only lists")
    }
}
