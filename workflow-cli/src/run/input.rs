//! The numbered lines of a script or of stdin.

use std::collections::VecDeque;
use std::fs;
use std::io::{self, IsTerminal};
use std::path::Path;

use crate::failure::Failure;
use crate::terminal::{self, STRONG, paint};

pub struct Input {
    /// The name of the script, if it is one.
    pub script: Option<String>,
    /// Whether a person is typing, who needs prompts but no echo.
    pub is_typed: bool,
    /// The lines that have been read and not taken: all of a script's, or one from stdin.
    ahead: VecDeque<String>,
    taken: usize,
    /// The number of the line that was last looked at, unless that was past the end.
    pub line_number: Option<usize>,
    /// Whether no more lines can be read.
    is_drained: bool,
}

impl Input {
    pub fn stdin() -> Self {
        Self {
            script: None,
            is_typed: io::stdin().is_terminal(),
            ahead: VecDeque::new(),
            taken: 0,
            line_number: None,
            is_drained: false,
        }
    }

    /// Reads a whole script, which is in UTF-8 unless it has the byte order mark of UTF-16.
    pub fn script(path: &Path) -> Result<Self, Failure> {
        let bytes = fs::read(path).map_err(|error| Failure::file("read", path, &error))?;
        let name = path.display().to_string();
        let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        if is_malformed {
            let before =
                text.lines().take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER));
            return Err(Failure::Unusable(format!(
                "{name}:{}: the line is not valid {}; save the script as UTF-8",
                before.count() + 1,
                encoding.name()
            )));
        }
        let ahead = text.lines().map(|line| line.trim().into()).collect();
        Ok(Self { script: Some(name), is_typed: false, ahead, is_drained: true, ..Self::stdin() })
    }

    /// The next line, which stays the next until it is taken.
    pub fn peek(&mut self, prompt: &str) -> Result<Option<&str>, Failure> {
        if self.ahead.is_empty() && !self.is_drained {
            self.read(prompt)?;
        }
        self.line_number = self.ahead.front().map(|_| self.taken + 1);
        Ok(self.ahead.front().map(String::as_str))
    }

    pub fn take(&mut self) {
        self.taken += usize::from(self.ahead.pop_front().is_some());
    }

    /// The lines that can be seen without waiting for them.
    pub fn ahead(&self) -> impl Iterator<Item = &str> {
        self.ahead.iter().map(String::as_str)
    }

    fn read(&mut self, prompt: &str) -> Result<(), Failure> {
        if self.is_typed {
            terminal::tell(paint(STRONG, prompt));
        }
        let line = io::stdin().lines().next();
        self.is_drained = !matches!(line, Some(Ok(_)));
        if self.is_typed && line.is_none() {
            terminal::tell("\n");
        }
        let line = line.transpose().map_err(|error| {
            Failure::Unusable(format!("cannot read line {} of the input: {error}", self.taken + 1))
        })?;
        self.ahead.extend(line.map(|line| line.trim_start_matches('\u{feff}').trim().into()));
        Ok(())
    }
}
