//! Writes the large definitions and compiles them.

use std::fmt::Write;
use std::path::PathBuf;

use workflow_compiler::{Concurrency, Grouping, Options, Source, check, diagnostic::Style};

const SIZE: usize = 5_000;

#[derive(Default)]
struct Definition {
    activities: String,
    transitions: String,
}

impl Definition {
    fn activity(&mut self, kind: &str, id: &str, content: &str) {
        write!(self.activities, r#"<{kind}-activity id="{id}">{content}</{kind}-activity>"#)
            .unwrap();
    }

    fn step(&mut self, id: &str, gates: &str) {
        self.activity("automatic", id, &format!(r#"{gates}<bpo-mapping method-name="step"/>"#));
    }

    fn wait(&mut self, id: &str, gates: &str) {
        let events = r#"<event-wait><events><event event-class="GO" event-type="ON"/></events></event-wait>"#;
        self.activity("event-wait", id, &format!("{gates}{events}"));
    }

    fn connect(&mut self, from: &str, to: &str) {
        write!(self.transitions, r#"<transition id="{from}-{to}" from-activity-idref="{from}" to-activity-idref="{to}"/>"#).unwrap();
    }

    fn compile(&self, name: &str, concurrency: Concurrency) {
        let Self { activities, transitions } = self;
        let xml = format!(
            "<workflow-process><name>{name}</name><activities>{activities}</activities>\
             <transitions>{transitions}</transitions></workflow-process>"
        );
        let options = Options { concurrency, ..Options::default() };
        let checked = check([Source::memory(name, xml)], Grouping::Separate, &options);
        assert!(checked.diagnostics.is_empty(), "{}", checked.render(Style::Plain));
        let code = checked.generate(&options, &"::workflow_runtime".parse().unwrap());
        let folder = PathBuf::from(std::env::var_os("OUT_DIR").unwrap());
        std::fs::write(folder.join(name).with_extension("rs"), code.to_string()).unwrap();
    }
}

fn long(size: usize) -> Definition {
    let mut definition = Definition::default();
    definition.activity("start-process", "0", "");
    for step in 1..=size {
        definition.step(&step.to_string(), "");
    }
    definition.activity("end-process", &(size + 1).to_string(), "");
    (0..=size).for_each(|step| definition.connect(&step.to_string(), &(step + 1).to_string()));
    definition
}

/// Each branch waits, and then has one step.
fn wide(size: usize) -> Definition {
    let (mut definition, mut branches) = (Definition::default(), String::new());
    for branch in 0..size / 2 {
        let (wait, step) = (format!("w{branch}"), format!("s{branch}"));
        definition.wait(&wait, "");
        definition.step(&step, "");
        definition.connect("start", &wait);
        definition.connect(&wait, &step);
        definition.connect(&step, "end");
        write!(branches, r#"<transition-id idref="start-{wait}"/>"#).unwrap();
    }
    definition.activity(
        "start-process",
        "start",
        &format!(r#"<split type="and">{branches}</split>"#),
    );
    definition.activity("end-process", "end", r#"<join type="and"/>"#);
    definition
}

/// A ring in which waits and steps alternate.
fn cyclic(size: usize) -> Definition {
    let mut definition = Definition::default();
    definition.activity("start-process", "start", "");
    definition.connect("start", "w0");
    for pair in 0..size / 2 {
        let (wait, step) = (format!("w{pair}"), format!("s{pair}"));
        definition.wait(&wait, if pair == 0 { r#"<join type="xor"/>"# } else { "" });
        definition.step(&step, "");
        definition.connect(&wait, &step);
        definition.connect(&step, &format!("w{}", (pair + 1) % (size / 2)));
    }
    definition
}

/// Parallel blocks inside one another, with a wait in the innermost.
fn deep(levels: usize) -> Definition {
    let mut definition = Definition::default();
    definition.activity("start-process", "start", "");
    definition.connect("start", "f0");
    for level in 0..levels {
        let [fork, join, inner] =
            [format!("f{level}"), format!("j{level}"), format!("f{}", level + 1)];
        let split = format!(
            r#"<split type="and"><transition-id idref="{fork}-{inner}"/><transition-id idref="{fork}-{join}"/></split>"#
        );
        definition.step(&fork, &split);
        definition.step(&join, r#"<join type="and"/>"#);
        definition.connect(&fork, &inner);
        definition.connect(&fork, &join);
        definition.connect(
            &join,
            &level.checked_sub(1).map_or("end".into(), |outer| format!("j{outer}")),
        );
    }
    definition.wait(&format!("f{levels}"), "");
    definition.connect(&format!("f{levels}"), &format!("j{}", levels - 1));
    definition.activity("end-process", "end", "");
    definition
}

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    long(SIZE).compile("long", Concurrency::Sync);
    wide(SIZE).compile("wide", Concurrency::Sync);
    cyclic(SIZE).compile("cyclic", Concurrency::Sync);
    deep(64).compile("deep", Concurrency::Sync);
    long(SIZE / 5).compile("long_async", Concurrency::Async);
    wide(SIZE / 25).compile("wide_async", Concurrency::Async);
    cyclic(SIZE / 25).compile("cyclic_async", Concurrency::Async);
    deep(6).compile("deep_async", Concurrency::Async);
}
