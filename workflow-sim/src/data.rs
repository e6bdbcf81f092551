//! The data of one process.

use std::collections::BTreeMap;

use workflow_compiler::model::{AttributeId, ObjectId, Origin, Workflow};

use crate::Value;

/// The attributes of a list item that have a value.
pub type Item = BTreeMap<AttributeId, Value>;

/// The values of a workflow's data objects.
#[derive(Clone, Debug)]
pub struct Data<'p> {
    pub(crate) workflow: &'p Workflow,
    plain: Item,
    lists: BTreeMap<ObjectId, Vec<Item>>,
}

/// One value of the data: an attribute, and the position of its item if it belongs to a list.
#[derive(Clone, Copy)]
pub(crate) struct Cell {
    pub attribute: AttributeId,
    pub item: Option<usize>,
}

impl<'p> Data<'p> {
    /// The initial values and the constants. The inputs are still to be set.
    pub fn new(workflow: &'p Workflow) -> Self {
        let plain = workflow.objects.iter().filter(|(_, object)| !object.is_list);
        let plain = plain.flat_map(|(object, _)| first_values(workflow, object)).collect();
        Self { workflow, plain, lists: BTreeMap::new() }
    }

    /// The value of an attribute that belongs to no list.
    pub fn get(&self, attribute: AttributeId) -> Option<&Value> {
        self.plain.get(&attribute)
    }

    /// Changes an attribute that belongs to no list.
    pub fn set(&mut self, attribute: AttributeId, value: Value) {
        self.write(Cell { attribute, item: None }, value);
    }

    /// The items of a list.
    pub fn list(&self, list: ObjectId) -> &[Item] {
        self.lists.get(&list).map_or(&[], Vec::as_slice)
    }

    /// Replaces the items of a list. What an item leaves out has its initial value, or none.
    pub fn set_list(&mut self, list: ObjectId, items: impl IntoIterator<Item = Item>) {
        let workflow = self.workflow;
        let widen = |(id, value): (_, Value)| (id, value.widened(workflow.attributes[id].ty));
        let complete =
            |item: Item| first_values(workflow, list).chain(item.into_iter().map(widen)).collect();
        self.lists.insert(list, items.into_iter().map(complete).collect());
    }

    pub(crate) fn read(&self, cell: Cell) -> Option<&Value> {
        let list = self.list(self.workflow.attributes[cell.attribute].object);
        cell.item.map_or(Some(&self.plain), |item| list.get(item))?.get(&cell.attribute)
    }

    pub(crate) fn write(&mut self, cell: Cell, value: Value) {
        let attribute = &self.workflow.attributes[cell.attribute];
        let values = match cell.item {
            None => Some(&mut self.plain),
            Some(item) => self.lists.get_mut(&attribute.object).and_then(|list| list.get_mut(item)),
        };
        if let Some(values) = values {
            values.insert(cell.attribute, value.widened(attribute.ty));
        }
    }
}

fn first_values(
    workflow: &Workflow,
    object: ObjectId,
) -> impl Iterator<Item = (AttributeId, Value)> {
    workflow.objects[object].attributes.iter().filter_map(|&id| {
        let attribute = &workflow.attributes[id];
        match &attribute.origin {
            Origin::Initial(value) | Origin::Constant(value) => {
                Some((id, Value::literal(value, attribute.ty)))
            }
            Origin::Unset | Origin::Input => None,
        }
    })
}
