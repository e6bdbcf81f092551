//! The Rust names of what a definition names.

mod interface;
mod namer;
mod workflow;

use workflow_core::lean::LeanIterator;
use workflow_core::map::Map;
use workflow_core::model::{EventId, MethodId, Program, RecordId, WorkflowId};
use workflow_core::table::Table;

pub use interface::{EventNames, Services};
use interface::{MethodNames, RecordNames};
use namer::spell;
pub use namer::{Case, Namer, ident};
pub use workflow::WorkflowNames;

/// The public names of a program's generated items.
pub struct Names {
    pub services: Services,
    pub methods: Table<MethodId, MethodNames>,
    pub records: Table<RecordId, RecordNames>,
    pub events: Table<EventId, EventNames>,
    pub workflows: Table<WorkflowId, WorkflowNames>,
}

impl Names {
    pub fn of(program: &Program) -> Self {
        let versions =
            program.workflows.values().map(|w| (w.name.as_str(), w.version)).collect_vec();
        let modules = module_names(&versions);
        let mut types = Namer::new(Case::Pascal, RESERVED_TYPES);
        // In a script without case, a module and a type can have the same name.
        for module in &modules {
            types.unique(module.clone());
        }
        let services = Services::of(program);
        let methods = interface::methods(program, services);
        let records = interface::records(program, &mut types);
        let events = interface::events(program, &mut types);

        let workflows = (program.workflows.values().zip(modules))
            .map(|(workflow, module)| WorkflowNames::of(workflow, ident(&module), types.clone()))
            .collect();
        Self { services, methods, records, events, workflows }
    }
}

/// The types that the generated code declares or takes from the prelude.
const RESERVED_TYPES: &[&str] = &[
    "Activity",
    "Event",
    "Host",
    "Input",
    "Instance",
    "List",
    "Output",
    "State",
    "Text",
    "Fault",
    "Outcome",
    "Via",
    "BranchState",
    "H",
    "S",
    "T",
    "E",
    "Option",
    "Result",
    "Some",
    "None",
    "Ok",
    "Err",
    "Send",
    "Future",
    "Iterator",
    "From",
    "Into",
    "Clone",
    "Copy",
    "PartialEq",
    "Default",
    "FnMut",
    "DEFINITION",
    "WORKFLOWS",
];

/// The module for each of the workflows with these names and versions.
///
/// It is the name in snake case, with `_v<version>` where several have that name.
pub fn module_names(workflows: &[(&str, u32)]) -> Vec<String> {
    let mut uses = Map::<_, usize>::new();
    for (name, _) in workflows {
        *uses.or_default(name) += 1;
    }
    // A module with one of these names would hide what the generated code refers to.
    let mut namer = Namer::new(Case::Snake, &RESERVED_MODULES);
    let module = |(name, version): &(&str, u32)| match uses[name] {
        1 => spell(name, Case::Snake),
        _ => spell(&format!("{name} v{version}"), Case::Snake),
    };
    workflows.iter().map(module).map(|name| namer.unique(name)).collect_vec()
}

const RESERVED_MODULES: [&str; 18] = [
    "runtime",
    "support",
    "generated",
    "bool",
    "char",
    "str",
    "usize",
    "i8",
    "i16",
    "i32",
    "i64",
    "i128",
    "u8",
    "u16",
    "u32",
    "u64",
    "f32",
    "f64",
];
