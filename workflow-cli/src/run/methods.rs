//! The host's methods under the names that people type: `bookRoom`, `Court.bookRoom`.

use workflow_compiler::diagnostic::one_of;
use workflow_compiler::model::{Method, MethodId, Program};

use super::form;

/// The methods that go by this name, with or without their interface. There is at least one.
pub fn named(program: &Program, name: &str) -> Result<Vec<MethodId>, String> {
    let methods = &program.methods;
    let is_meant = |&id: &MethodId| methods[id].name == name || qualified(&methods[id]) == name;
    let meant: Vec<_> = methods.ids().filter(is_meant).collect();
    if !meant.is_empty() {
        return Ok(meant);
    }
    let spell = |it: &Method| if name.contains('.') { qualified(it) } else { it.name.clone() };
    let known: Vec<_> = methods.values().map(spell).collect();
    Err(form::unknown("method", name, known.iter().map(String::as_str)))
}

/// The one method that a name picks.
pub fn find(program: &Program, name: &str) -> Result<MethodId, String> {
    let meant = named(program, name)?;
    let names: Vec<_> = meant.iter().map(|&id| qualified(&program.methods[id])).collect();
    match (meant.len(), names.iter().position(|it| it == name)) {
        (1, _) => Ok(meant[0]),
        (_, Some(exact)) => Ok(meant[exact]),
        _ => Err(format!("`{name}` could be {}", one_of(names.iter().map(String::as_str)))),
    }
}

/// The shorter of the names that pick this method.
pub fn name(program: &Program, id: MethodId) -> String {
    let method = &program.methods[id];
    if find(program, &method.name) == Ok(id) { method.name.clone() } else { qualified(method) }
}

fn qualified(method: &Method) -> String {
    match &method.interface {
        Some(interface) => format!("{interface}.{}", method.name),
        None => method.name.clone(),
    }
}
