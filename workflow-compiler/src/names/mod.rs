//! The Rust names of what a definition names.

mod namer;

use namer::{Case, Namer, spell};

/// The module for each of the workflows with these names and versions.
///
/// It is the name in snake case, with `_v<version>` where several have that name.
pub fn module_names(workflows: &[(&str, u32)]) -> Vec<String> {
    let mut uses = std::collections::HashMap::<_, usize>::new();
    for (name, _) in workflows {
        *uses.entry(name).or_default() += 1;
    }
    // A module with one of these names would hide what the generated code refers to.
    let mut namer = Namer::new(Case::Snake, &RESERVED_MODULES);
    let module = |(name, version): &(&str, u32)| match uses[name] {
        1 => spell(name, Case::Snake),
        _ => spell(&format!("{name} v{version}"), Case::Snake),
    };
    workflows.iter().map(module).map(|name| namer.unique(name)).collect()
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
