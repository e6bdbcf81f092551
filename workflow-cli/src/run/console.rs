//! Where a session's lines come from, and where its story goes.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal};
use std::path::Path;

use anstyle::Style;

use super::step::{self, Step};
use crate::failure::Failure;
use crate::terminal::{self, STRONG, paint};

/// Why a line had no effect.
#[derive(Debug)]
pub enum Problem {
    /// It makes no sense.
    Invalid(String),
    /// The instance is not as it assumes.
    Unexpected(String),
    /// The value with this name was asked for, and not given.
    Unanswered(String),
}

impl From<String> for Problem {
    fn from(message: String) -> Self {
        Self::Invalid(message)
    }
}

pub struct Console {
    input: Box<dyn BufRead>,
    script: Option<String>,
    /// Whether a person is typing, who needs prompts but no echo.
    pub is_typed: bool,
    line_number: usize,
    /// A line that was read too early.
    held: Option<String>,
    has_ended: bool,
    /// The first failure to read or write.
    pub broken: Option<Failure>,
}

impl Console {
    pub fn open(script: Option<&Path>) -> Result<Self, Failure> {
        let input: Box<dyn BufRead> = match script {
            Some(path) => {
                let file = File::open(path).map_err(|error| Failure::file("read", path, &error))?;
                Box::new(BufReader::new(file))
            }
            None => Box::new(io::stdin().lock()),
        };
        Ok(Self {
            input,
            script: script.map(|path| path.display().to_string()),
            is_typed: script.is_none() && io::stdin().is_terminal(),
            line_number: 0,
            held: None,
            has_ended: false,
            broken: None,
        })
    }

    pub fn is_script(&self) -> bool {
        self.script.is_some()
    }

    pub fn say(&mut self, style: Style, line: &str) {
        if let Err(failure) = terminal::print(paint(style, line) + "\n") {
            self.broken.get_or_insert(failure);
        }
    }

    /// The next line that is neither blank nor a comment.
    pub fn next(&mut self, prompt: &str) -> Option<String> {
        self.next_if(prompt, |_| true)
    }

    /// The same, but a line that is not wanted is kept for later.
    pub fn next_if(&mut self, prompt: &str, is_wanted: fn(&str) -> bool) -> Option<String> {
        let line = self.held.take().or_else(|| self.read(prompt))?;
        if !is_wanted(&line) {
            self.held = Some(line);
            return None;
        }
        if !self.is_typed {
            self.say(STRONG, &format!("{prompt}{line}"));
        }
        Some(line)
    }

    fn read(&mut self, prompt: &str) -> Option<String> {
        while !self.has_ended {
            if self.is_typed {
                terminal::tell(paint(STRONG, prompt));
            }
            let mut line = String::new();
            self.line_number += 1;
            match self.input.read_line(&mut line) {
                Ok(0) => self.has_ended = true,
                Ok(_) => match line.trim_start_matches('\u{feff}').trim() {
                    line if line.is_empty() || line.starts_with('#') => {}
                    line => return Some(line.to_owned()),
                },
                Err(error) => {
                    self.has_ended = true;
                    self.broken = Some(self.failure(format!("cannot read: {error}").into()));
                }
            }
            if self.is_typed && self.has_ended {
                terminal::tell("\n");
            }
        }
        None
    }

    /// Asks until `parse` accepts the answer. A script has one try.
    pub fn ask<T>(
        &mut self,
        name: &str,
        hint: &str,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> Result<T, Problem> {
        let prompt = format!("{name} ({hint})? ");
        loop {
            let Some(line) = self.next_if(&prompt, |line| !Step::begins(line)) else {
                let is_stray = |line: &mut String| !Step::supplies(line) && line != "quit";
                if self.is_typed && self.held.take_if(is_stray).is_some() {
                    self.tolerate(
                        "answer first, in quotes if it looks like a command".to_owned().into(),
                    );
                    continue;
                }
                return Err(Problem::Unanswered(name.into()));
            };
            let answer = if line.starts_with(['"', '\'']) {
                step::words(&line).map(|words| words.join(" "))
            } else {
                Ok(line)
            };
            match answer.and_then(|answer| parse(&answer)) {
                Ok(value) => return Ok(value),
                Err(reason) if self.is_script() => return Err(reason.into()),
                Err(reason) => self.tolerate(reason.into()),
            }
        }
    }

    /// The line that came in place of an answer, if it supplies values.
    pub fn supplied(&mut self) -> Option<Result<Step, String>> {
        self.held.as_ref()?;
        self.next_if("> ", Step::supplies).map(|line| Step::read(&line))
    }

    /// A problem ends a script. Anybody else is told, and can try again.
    pub fn complain(&mut self, problem: Problem) -> Result<(), Failure> {
        if self.is_script() {
            return Err(self.failure(problem));
        }
        self.tolerate(problem);
        Ok(())
    }

    fn tolerate(&self, problem: Problem) {
        self.failure(problem).report();
    }

    pub fn failure(&self, problem: Problem) -> Failure {
        let place = match &self.script {
            Some(script) if self.has_ended => format!("{script}: "),
            Some(script) => format!("{script}:{}: ", self.line_number),
            None => String::new(),
        };
        match problem {
            Problem::Invalid(message) => Failure::Unusable(place + &message),
            Problem::Unexpected(message) => Failure::Rejected(place + &message),
            Problem::Unanswered(name) => Failure::Unusable(format!("{place}no value for `{name}`")),
        }
    }
}
