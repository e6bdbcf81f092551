//! How a command ends if it does not succeed.

use std::io;
use std::path::Path;
use std::process::ExitCode;

use crate::terminal::{self, ERROR, paint};

/// Why a command did not succeed.
#[derive(Debug)]
pub enum Failure {
    /// The answer is no: a definition has errors, an expectation failed or a file is stale.
    Rejected(String),
    /// There is no answer: the usage is wrong, or a path cannot be read or written.
    Unusable(String),
}

impl Failure {
    /// The failure to `verb` a file.
    pub fn file(verb: &str, path: &Path, error: &io::Error) -> Self {
        Self::Unusable(format!("cannot {verb} `{}`: {error}", path.display()))
    }

    /// Tells the user, and gives the exit status.
    pub fn report(self) -> ExitCode {
        let (status, message) = match self {
            Self::Rejected(message) => (1, message),
            Self::Unusable(message) => (2, message),
        };
        terminal::tell(format_args!(
            "{}: {}\n",
            paint(ERROR, "error"),
            terminal::printable(&message)
        ));
        ExitCode::from(status)
    }
}
