//! Generates code for the damaged samples that the compiler accepts, under changing options.

#[path = "../../../workflow-compiler/tests/front/mutant.rs"]
mod mutant;

use std::collections::HashSet;
use std::path::Path;
use std::{env, fs};

use workflow_compiler::{Capacity, Concurrency, Grouping, Options, Source, check, source_text};

const CHILD: &str = include_str!("../../../workflow-compiler/tests/front/fixtures/survey.xml");
const COUNT: usize = 60;

fn main() {
    let runtime = "::workflow_runtime".parse().unwrap();
    let mut seen = HashSet::new();
    let modules = (0..).filter_map(|seed| {
        let options = Options {
            capacity: (seed % 2 == 0).then(Capacity::default),
            concurrency: [Concurrency::Sync, Concurrency::Async, Concurrency::AsyncLocal]
                [seed as usize % 3],
            serde: seed % 5 == 0,
            ..Options::default()
        };
        let files = [
            Source::memory("main.xml", mutant::mutant(seed)),
            Source::memory("child.xml", CHILD).subflow(),
        ];
        let checked = check(files, Grouping::Separate, &options);
        let code = source_text(checked.units.first()?.generate(&options, &runtime));
        seen.insert(code.clone()).then(|| format!("pub mod seed_{seed} {{\n{code}}}\n"))
    });
    let output = Path::new(&env::var_os("OUT_DIR").unwrap()).join("mutants.rs");
    fs::write(output, modules.take(COUNT).collect::<String>()).unwrap();
}
