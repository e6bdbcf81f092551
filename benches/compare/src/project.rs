//! Scratch packages that each hold one machine, as a user would write it.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use synthetic::Machine;

use crate::shell::path;

/// How a package gets its machine.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    ByHand,
    Statig,
    Macro,
    BuildScript,
    /// The file that the build script wrote, with the feature `macros` off.
    CheckedIn,
}

impl Style {
    pub fn name(self) -> &'static str {
        match self {
            Self::ByHand => "hand-written",
            Self::Statig => "statig",
            Self::Macro => "macro",
            Self::BuildScript => "build script",
            Self::CheckedIn => "checked in",
        }
    }

    pub fn folder(self) -> PathBuf {
        path("benches/target/projects").join(format!("{self:?}"))
    }

    /// Writes those files of the package that differ, as an edit would.
    pub fn write(self, machine: &dyn Machine) -> Result<()> {
        self.put("Cargo.toml", &format!("{MANIFEST}[dependencies]\n{}", self.dependencies()))?;
        self.put("src/main.rs", &format!("{TALLY}{}", self.source(machine)))?;
        if matches!(self, Self::Macro | Self::BuildScript) {
            self.put("machine.xml", &machine.to_xml())?;
        }
        match self {
            Self::BuildScript => self.put("build.rs", BUILD_SCRIPT),
            Self::CheckedIn => self.put("src/workflows.rs", &generated_by_build_script()?),
            _ => Ok(()),
        }
    }

    fn put(self, file: &str, text: &str) -> Result<()> {
        let file = self.folder().join(file);
        if fs::read_to_string(&file).ok().as_deref() != Some(text) {
            fs::create_dir_all(self.folder().join("src"))?;
            fs::write(file, text)?;
        }
        Ok(())
    }

    fn dependencies(self) -> String {
        let ours = |name, options| format!("{name} = {{ path = {:?}{options} }}\n", path(name));
        let runtime_alone = ours("workflow-runtime", ", default-features = false");
        match self {
            Self::ByHand => String::new(),
            Self::Statig => "statig = \"=0.4.1\"\n".into(),
            Self::Macro => ours("workflow-runtime", ""),
            Self::BuildScript => {
                format!("{runtime_alone}[build-dependencies]\n{}", ours("workflow-compiler", ""))
            }
            Self::CheckedIn => runtime_alone,
        }
    }

    fn source(self, machine: &dyn Machine) -> String {
        let call = &|host: &str, number| format!("{host}.0 = {host}.0.rotate_left(5) ^ {number}");
        let module = match self {
            Self::ByHand => {
                let start = "let (mut machine, mut host) = (ByHand::new(), Tally(0));";
                let main = main(machine, start, "machine.raise(&event, &mut host)", "host.0");
                return event_enum(machine) + &machine.by_hand(call) + &main;
            }
            Self::Statig => {
                let start = "let mut machine = Storage::default().state_machine();";
                let main = main(machine, start, "machine.handle(&event)", "machine.inner().host.0");
                return event_enum(machine) + &machine.with_statig(call) + &main;
            }
            Self::Macro => {
                r#"mod synthetic { workflow_runtime::include_workflow!("machine.xml", allow(parallel_write)); }"#
            }
            Self::BuildScript => r#"include!(concat!(env!("OUT_DIR"), "/workflows.rs"));"#,
            Self::CheckedIn => "mod workflows; use workflows::synthetic;",
        };
        let methods = (0..machine.calls()).map(|number| {
            let body = call("self", number);
            format!("fn step{number}(&mut self) -> Result<(), !> {{ {body}; Ok(()) }}\n")
        });
        let start = "let (mut machine, mut host) = (Instance::new(Input {}), Tally(0));
            machine.run(&mut host).unwrap();";
        let deliver = "if machine.raise(event, &mut host).is_err() { host.refuse() }";
        format!(
            "{module} use synthetic::{{Event, Input, Instance}};
            impl synthetic::Host for Tally {{ type Error = !; {} }}{}",
            methods.collect::<String>(),
            main(machine, start, deliver, "host.0")
        )
    }
}

fn event_enum(machine: &dyn Machine) -> String {
    let fields = if machine.has_values() { "{ value: u16 }," } else { "," };
    let variants: String = machine.events().into_iter().map(|name| name + fields).collect();
    format!("#[derive(Clone, Copy)] pub enum Event {{ {variants} }}")
}

fn main(machine: &dyn Machine, start: &str, deliver: &str, checksum: &str) -> String {
    let fields = if machine.has_values() { "{ value: turn as u16 % 1000 }" } else { "" };
    let events =
        Vec::from_iter(machine.events().iter().map(|name| format!("Event::{name} {fields}")));
    format!(
        "fn main() {{
            {start}
            for turn in 0..std::hint::black_box(100_000_usize) {{
                let events = [{}];
                let event = events[turn % 101 % 11 % events.len()];
                {deliver};
            }}
            println!(\"{{}}\", {checksum});
        }}",
        events.join(", ")
    )
}

const TALLY: &str = "#![allow(dead_code)]
#[derive(Default)] pub struct Tally(u32);
impl Tally { fn refuse(&mut self) { self.0 = !self.0 } }
";

/// Cargo builds a dependency by path incrementally, and a published one such as statig not.
const MANIFEST: &str = r#"
package = { name = "user", edition = "2024" }
profile.dev.package."*".incremental = false
[workspace]
"#;

const BUILD_SCRIPT: &str = r#"fn main() {
    workflow_compiler::Builder::new().allow("parallel_write").compile("machine.xml").unwrap();
    std::fs::write("out-dir", std::env::var("OUT_DIR").unwrap()).unwrap();
}"#;

fn generated_by_build_script() -> Result<String> {
    let folder = fs::read_to_string(Style::BuildScript.folder().join("out-dir"))?;
    Ok(fs::read_to_string(PathBuf::from(folder).join("workflows.rs"))?)
}
