//! `workflow new`

use std::path::Path;

use heck::ToUpperCamelCase;

use crate::failure::Failure;
use crate::output::Output;
use crate::terminal::{self, printable};

const TEMPLATE: &str = include_str!("template.xml");

/// Write a small definition to start from
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  workflow new workflows/order.xml")]
pub struct New {
    /// The file, which must not exist; the process is named after it
    file: Output,
}

impl New {
    pub fn execute(self) -> Result<(), Failure> {
        let Output::File(path) = &self.file else {
            return terminal::print(template(Path::new("")));
        };
        self.file.create(&template(path))?;
        let file = printable(&path.to_string_lossy());
        terminal::tell(format_args!("created `{file}`; try it with `workflow run`\n"));
        Ok(())
    }
}

fn template(path: &Path) -> String {
    // Only letters and digits are left, so the name needs no escapes.
    let name = path.file_stem().unwrap_or_default().to_string_lossy().to_upper_camel_case();
    TEMPLATE.replace("{name}", if name.is_empty() { "Process" } else { &name })
}
