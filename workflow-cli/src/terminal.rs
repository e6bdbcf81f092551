//! Results go to stdout and messages to stderr, in colour only where that is wanted.

use std::fmt::Display;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
pub use workflow_compiler::diagnostic::{is_printable, printable};

use crate::failure::Failure;

pub const ERROR: Style = AnsiColor::Red.on_default().bold();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const PLAIN: Style = Style::new();
pub const FAINT: Style = Style::new().dimmed();
pub const STRONG: Style = Style::new().bold();

/// Writes a result. A reader that has left changes nothing, not even the exit status.
pub fn print(text: impl Display) -> Result<(), Failure> {
    let mut stdout = anstream::stdout().lock();
    match stdout.write_all(text.to_string().as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::Unusable(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Writes a message. If that fails, there is nowhere left to say so.
pub fn tell(text: impl Display) {
    let _ = anstream::stderr().write_all(text.to_string().as_bytes());
}

/// Any text, in a style.
pub fn paint(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}", printable(text))
}

/// `1 file`, `2 files`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
