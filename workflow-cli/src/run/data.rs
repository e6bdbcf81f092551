//! A workflow's data under the names that people type: `Case.id`, `Sites[0].name`.

use workflow_compiler::model::{AttributeId, Origin, Workflow};
use workflow_sim::{Data, Item, Value};

use super::console::{Console, Problem};
use super::form::{Form, Slot, Slots};

/// The name of an attribute, in the item at this position if it belongs to a list.
pub fn name(workflow: &Workflow, attribute: AttributeId, item: Option<usize>) -> String {
    let Some(item) = item else { return workflow.attribute_path(attribute) };
    let attribute = &workflow.attributes[attribute];
    format!("{}[{item}].{}", workflow.objects[attribute.object].name, attribute.name)
}

/// The names of the attributes, other than the constants.
pub fn slots(workflow: &Workflow) -> Slots {
    let mut slots = Slots::new();
    for attribute in workflow.attributes.values() {
        let object = &workflow.objects[attribute.object];
        if object.is_list {
            slots.insert(object.name.clone(), Slot::List);
        }
        if !matches!(attribute.origin, Origin::Constant(_)) {
            let index = if object.is_list { "[]" } else { "" };
            let name = format!("{}{index}.{}", object.name, attribute.name);
            slots.insert(name, Slot::Value(attribute.ty));
        }
    }
    slots
}

/// Asks for each input that the form lacks.
pub fn ask_inputs(
    workflow: &Workflow,
    form: &mut Form,
    console: &mut Console,
) -> Result<(), Problem> {
    for object in workflow.objects.values() {
        let inputs = object.attributes.iter().map(|&id| (id, &workflow.attributes[id]));
        let inputs: Vec<_> = inputs.filter(|(_, it)| it.origin == Origin::Input).collect();
        let items = if object.is_list && !inputs.is_empty() {
            (0..form.length(console, &object.name)?).map(Some).collect()
        } else {
            vec![None]
        };
        for item in items {
            for &(id, attribute) in &inputs {
                form.value(console, &name(workflow, id, item), attribute.ty)?;
            }
        }
    }
    Ok(())
}

/// Writes what the form has. A list keeps its other items, unless it is given as `[]`.
pub fn store(workflow: &Workflow, form: &Form, data: &mut Data<'_>) {
    for (id, object) in workflow.objects.iter() {
        let given = |item| {
            object.attributes.iter().filter_map(move |&attribute| {
                Some((attribute, form.values.get(&name(workflow, attribute, item))?.clone()))
            })
        };
        if !object.is_list {
            given(None).for_each(|(attribute, value)| data.set(attribute, value));
        } else if let Some(&length) = form.lengths.get(&object.name) {
            let is_emptied = form.emptied.contains(&object.name);
            let mut items = if is_emptied { Vec::new() } else { data.list(id).to_vec() };
            items.resize(length.max(items.len()), Item::new());
            for (position, item) in items.iter_mut().enumerate() {
                item.extend(given(Some(position)));
            }
            data.set_list(id, items);
        }
    }
}

/// Each value by its name, in the declared order.
pub fn entries<'d>(workflow: &Workflow, data: &'d Data<'_>) -> Vec<(String, Option<&'d Value>)> {
    let mut entries = Vec::new();
    for (id, object) in workflow.objects.iter() {
        let attributes = object.attributes.iter().copied();
        if !object.is_list {
            entries.extend(attributes.clone().map(|it| (name(workflow, it, None), data.get(it))));
        }
        for (position, item) in data.list(id).iter().enumerate() {
            let entry = |it| (name(workflow, it, Some(position)), item.get(&it));
            entries.extend(attributes.clone().map(entry));
        }
    }
    entries
}
