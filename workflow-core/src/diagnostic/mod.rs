//! Problems in a definition, and where they are.

mod code;
mod printable;
mod report;
mod suggest;

pub use code::{Code, Level};
pub use printable::{is_printable, printable};
pub use report::Report;
pub use suggest::{closest, one_of};

use crate::lean::LeanVec;
use crate::table::id;

id! {
    /// One of the files that were loaded.
    pub FileId
}

/// A range of bytes in the decoded text of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// The file.
    pub file: FileId,
    /// The offset of the first byte.
    pub start: u32,
    /// The offset after the last byte.
    pub end: u32,
}

impl Span {
    /// These bytes of the file.
    pub fn new(file: FileId, range: std::ops::Range<usize>) -> Self {
        // The limit on a file's size keeps every offset within 32 bits.
        Self { file, start: range.start as u32, end: range.end as u32 }
    }
}

/// One mistake or doubtful construct.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// The stable name of this kind of problem.
    pub code: Code,
    /// How serious it is, after the lint levels of the options were applied.
    pub level: Level,
    /// What is wrong, in one line.
    pub message: String,
    /// Where the mistake is.
    pub span: Span,
    /// Remarks on places in the source. One with the diagnostic's own span labels the caret.
    pub labels: Vec<(Span, String)>,
    /// Background, such as what would happen at run time.
    pub notes: Vec<String>,
    /// How to fix it.
    pub help: Option<String>,
}

impl Diagnostic {
    /// Puts diagnostics in the order of the files and of their text.
    pub fn sort(all: &mut Vec<Self>) {
        all.order_by_key(|diagnostic| diagnostic.span);
    }

    /// A diagnostic at its code's default level.
    pub fn new(code: Code, span: Span, message: impl Into<String>) -> Self {
        Self {
            code,
            level: code.default_level(),
            message: message.into(),
            span,
            labels: Vec::new(),
            notes: Vec::new(),
            help: None,
        }
    }

    /// Adds a remark on a place.
    pub fn label(mut self, span: Span, text: impl Into<String>) -> Self {
        self.labels.push((span, text.into()));
        self
    }

    /// Adds background.
    pub fn note(mut self, text: impl Into<String>) -> Self {
        self.notes.push(text.into());
        self
    }

    /// Says how to fix it.
    pub fn help(mut self, text: impl Into<String>) -> Self {
        self.help = Some(text.into());
        self
    }
}
