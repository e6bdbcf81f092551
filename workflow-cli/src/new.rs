//! `workflow new`

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use heck::ToUpperCamelCase;

use crate::failure::Failure;
use crate::terminal::{self, printable};

const TEMPLATE: &str = include_str!("template.xml");

/// Write a small definition to start from
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  workflow new workflows/order.xml")]
pub struct New {
    /// The file, which must not exist; the process is named after it
    file: PathBuf,
}

impl New {
    pub fn execute(self) -> Result<(), Failure> {
        // Only letters and digits are left, so the name needs no escapes.
        let name =
            self.file.file_stem().unwrap_or_default().to_string_lossy().to_upper_camel_case();
        let name = if name.is_empty() { "Process" } else { &name };
        create(&self.file, &TEMPLATE.replace("{name}", name))?;
        let file = printable(&self.file.to_string_lossy());
        terminal::tell(format_args!("created `{file}`; try it with `workflow run`\n"));
        Ok(())
    }
}

/// Writes a file that people go on to edit, so never over another.
pub fn create(path: &Path, text: &str) -> Result<(), Failure> {
    let written = File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes()));
    written.map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => {
            Failure::Unusable(format!("`{}` exists, and was left as it is", path.display()))
        }
        _ => Failure::file("create", path, &error),
    })
}
