//! `workflow check`

use std::path::PathBuf;

use workflow_compiler::diagnostic::{Diagnostic, Level, Style};
use workflow_compiler::{Grouping, Sources};

use crate::compile::{self, Compiler};
use crate::failure::Failure;
use crate::terminal::{self, GOOD, paint};

const EXAMPLES: &str = "\
Examples:
  workflow check order.xml
  workflow check workflows/ --deny unset_read
  workflow check workflows/ --format json";

/// Find the mistakes in definitions
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Check {
    /// Files, or folders to search for `.xml` files
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// How to print the diagnostics
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Check that the definitions can have one `Host` and one `Event`
    #[arg(long)]
    shared: bool,
    #[command(flatten)]
    compiler: Compiler,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Human,
    Json,
}

impl Check {
    pub fn execute(self) -> Result<(), Failure> {
        let grouping = if self.shared { Grouping::Shared } else { Grouping::Separate };
        let checked = self.compiler.check(compile::find(&self.paths)?, grouping)?;
        terminal::print(match self.format {
            Format::Human => checked.render(Style::Colored),
            Format::Json => {
                checked.diagnostics.iter().map(|it| json_line(it, &checked.sources)).collect()
            }
        })?;
        let summary = compile::verdict(&checked)?;
        terminal::tell(format_args!("{}: {summary}\n", paint(GOOD.bold(), "ok")));
        Ok(())
    }
}

fn json_line(diagnostic: &Diagnostic, sources: &Sources) -> String {
    let location = sources.location(diagnostic.span);
    let object = serde_json::json!({
        "file": location.file,
        "line": location.line,
        "column": location.column,
        "severity": if diagnostic.level == Level::Error { "error" } else { "warning" },
        "code": diagnostic.code.name(),
        "message": diagnostic.message,
        "notes": diagnostic.notes,
        "help": diagnostic.help,
    });
    // JSON allows these characters as they are, but a terminal would act on them.
    let mut line = String::new();
    for c in object.to_string().chars() {
        if terminal::is_printable(c) {
            line.push(c);
        } else {
            line += &format!("\\u{:04x}", u32::from(c));
        }
    }
    line + "\n"
}
