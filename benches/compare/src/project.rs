//! Scratch packages that each hold a ring of states, as a user would write it.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use synthetic::Ring;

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
    pub fn write(self, ring: Ring) -> Result<()> {
        self.put("Cargo.toml", &format!("{MANIFEST}[dependencies]\n{}", self.dependencies()))?;
        self.put("src/main.rs", &format!("pub struct Tally(u32);\n{}", self.source(ring)))?;
        if matches!(self, Self::Macro | Self::BuildScript) {
            self.put("ring.xml", &ring.to_xml())?;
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

    fn source(self, ring: Ring) -> String {
        const EVENT: &str = "pub enum Event { SignalNext, SignalBack }";
        let call = |host: &str, state| format!("{host}.0 = {host}.0.rotate_left(5) ^ {state}");
        let module = match self {
            Self::ByHand => {
                let start = "let (mut machine, mut host) = (ByHand::new(), Tally(0));";
                let main = main(start, "machine.raise(&event, &mut host)", "host.0");
                return format!("{EVENT}{}{main}", ring.by_hand(|state| call("host", state)));
            }
            Self::Statig => {
                let start = "let mut machine = Tally(0).state_machine();";
                let main = main(start, "machine.handle(&event)", "machine.inner().0");
                return format!("{EVENT}{}{main}", ring.with_statig(|state| call("self", state)));
            }
            Self::Macro => r#"mod ring { workflow_runtime::include_workflow!("ring.xml"); }"#,
            Self::BuildScript => r#"include!(concat!(env!("OUT_DIR"), "/workflows.rs"));"#,
            Self::CheckedIn => "mod workflows; use workflows::ring;",
        };
        let methods = ring.methods().into_iter().enumerate().map(|(state, name)| {
            let body = call("self", state);
            format!("fn {name}(&mut self) -> Result<(), Infallible> {{ {body}; Ok(()) }}\n")
        });
        let start = "let (mut machine, mut host) = (ring::Instance::new(ring::Input {}), Tally(0));
            machine.run(&mut host).unwrap();";
        format!(
            "{module} use ring::Event; use std::convert::Infallible;
            impl ring::Host for Tally {{ type Error = Infallible; {} }}{}",
            methods.collect::<String>(),
            main(start, "machine.raise(event, &mut host).unwrap()", "host.0")
        )
    }
}

fn main(start: &str, deliver: &str, checksum: &str) -> String {
    format!(
        "fn main() {{
            {start}
            for turn in 0..std::hint::black_box(100_000) {{
                let event = if turn % 7 == 0 {{ Event::SignalBack }} else {{ Event::SignalNext }};
                {deliver};
            }}
            println!(\"{{}}\", {checksum});
        }}"
    )
}

/// Cargo builds a dependency by path incrementally, and a published one such as statig not.
const MANIFEST: &str = r#"
package = { name = "user", edition = "2024" }
profile.dev.package."*".incremental = false
[workspace]
"#;

const BUILD_SCRIPT: &str = r#"fn main() {
    workflow_compiler::compile("ring.xml").unwrap();
    std::fs::write("out-dir", std::env::var("OUT_DIR").unwrap()).unwrap();
}"#;

fn generated_by_build_script() -> Result<String> {
    let folder = fs::read_to_string(Style::BuildScript.folder().join("out-dir"))?;
    Ok(fs::read_to_string(PathBuf::from(folder).join("workflows.rs"))?)
}
