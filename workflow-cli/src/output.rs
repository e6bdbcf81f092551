//! Where a result goes. Only this module writes files, and it replaces none but its own.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::failure::Failure;
use crate::terminal;

#[derive(Clone)]
pub enum Output {
    /// Spelt `-`.
    Stdout,
    File(PathBuf),
}

impl From<OsString> for Output {
    fn from(argument: OsString) -> Self {
        if argument == "-" { Self::Stdout } else { Self::File(argument.into()) }
    }
}

/// How the files of one command begin. No definition can begin so.
pub struct Marks {
    pub command: &'static str,
    pub beginnings: &'static [&'static str],
}

impl Output {
    /// Writes a text that people go on to edit, so never over a file.
    pub fn create(&self, text: &str) -> Result<(), Failure> {
        let Self::File(path) = self else { return terminal::print(text) };
        let written = File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes()));
        written.map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => {
                Failure::Unusable(format!("`{}` exists, and was left as it is", path.display()))
            }
            _ => Failure::file("create", path, &error),
        })
    }

    /// Writes a generated text, also over an earlier one.
    pub fn update(&self, text: &str, marks: &Marks) -> Result<(), Failure> {
        match self {
            Self::Stdout => terminal::print(text),
            // A new timestamp would rebuild what depends on the file.
            Self::File(path) if is_current(path, text, marks)? => Ok(()),
            Self::File(path) => {
                fs::write(path, text).map_err(|error| Failure::file("write", path, &error))
            }
        }
    }
}

/// Whether the file has this text, with whichever line breaks a checkout gave it. It is a failure
/// if the file holds something that the command did not write.
pub fn is_current(path: &Path, text: &str, marks: &Marks) -> Result<bool, Failure> {
    if !path.is_file() {
        return Ok(false);
    }
    let old = fs::read(path).map_err(|error| Failure::file("read", path, &error))?;
    let old = String::from_utf8_lossy(&old);
    if old.is_empty() || marks.beginnings.iter().any(|mark| old.starts_with(mark)) {
        return Ok(old.lines().eq(text.lines()));
    }
    Err(Failure::Unusable(format!(
        "`{}` was not written by `workflow {}`, and was left as it is; remove it or choose another name",
        path.display(),
        marks.command
    )))
}
