//! The dialogue of a session: commands and answers in, its story and its problems out.

use anstyle::Style;

use super::input::Input;
use super::step::{self, Step, Supply};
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

const PROMPT: &str = "> ";

pub struct Console {
    pub input: Input,
    /// The first failure to read or write.
    pub broken: Option<Failure>,
}

impl Console {
    pub fn new(input: Input) -> Self {
        Self { input, broken: None }
    }

    pub fn is_script(&self) -> bool {
        self.input.script.is_some()
    }

    pub fn say(&mut self, style: Style, line: &str) {
        if let Err(failure) = terminal::print(paint(style, line) + "\n") {
            self.broken.get_or_insert(failure);
        }
    }

    /// The next line that is neither blank nor a comment.
    pub fn command(&mut self) -> Option<String> {
        loop {
            let line = self.peek(PROMPT)?;
            if !is_filler(&line) {
                self.accept(PROMPT, &line);
                return Some(line);
            }
            self.input.take();
        }
    }

    /// The next command, if it has been read already and supplies values.
    pub fn supplied(&mut self) -> Option<Result<Supply, String>> {
        let supply = Supply::read(self.input.ahead().find(|line| !is_filler(line))?)?;
        self.command().map(|_| supply)
    }

    /// Asks until `parse` accepts the answer. A script has one try.
    pub fn ask<T>(
        &mut self,
        name: &str,
        hint: &str,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> Result<T, Problem> {
        let prompt = format!("{name} ({hint})? ");
        let unanswered = || Problem::Unanswered(name.into());
        loop {
            let line = self.peek(&prompt).ok_or_else(unanswered)?;
            if Step::begins(&line) {
                let is_quit = matches!(Step::read(&line), Ok(Step::Quit));
                if !self.input.is_typed || is_quit || Supply::read(&line).is_some() {
                    return Err(unanswered());
                }
                self.input.take();
                self.tolerate(
                    "answer first, in quotes if it looks like a command".to_owned().into(),
                );
                continue;
            }
            if self.is_script() && is_comment(&line) {
                // A wrong guess would give each later answer to another question.
                let next = self.input.ahead().find(|line| !is_comment(line));
                if parse(&line).is_ok() && !next.is_some_and(Step::begins) {
                    let advice = "quote it if it is the answer, or else move it";
                    return Err(
                        format!("a comment stands where `{name}` is asked for; {advice}").into()
                    );
                }
                self.input.take();
                continue;
            }
            self.accept(&prompt, &line);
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

    fn peek(&mut self, prompt: &str) -> Option<String> {
        match self.input.peek(prompt) {
            Ok(line) => line.map(String::from),
            Err(failure) => {
                self.broken.get_or_insert(failure);
                None
            }
        }
    }

    fn accept(&mut self, prompt: &str, line: &str) {
        self.input.take();
        if !self.input.is_typed {
            self.say(STRONG, &format!("{prompt}{line}"));
        }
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
        // At a prompt, a mistake does not decide the exit status.
        _ = self.failure(problem).report();
    }

    pub fn failure(&self, problem: Problem) -> Failure {
        self.failure_at(self.input.line_number, problem)
    }

    pub fn failure_at(&self, line: Option<usize>, problem: Problem) -> Failure {
        let place = match (&self.input.script, line) {
            (Some(script), Some(line)) => format!("{script}:{line}: "),
            (Some(script), None) => format!("{script}: "),
            (None, _) => String::new(),
        };
        match problem {
            Problem::Invalid(message) => Failure::Unusable(place + &message),
            Problem::Unexpected(message) => Failure::Rejected(place + &message),
            Problem::Unanswered(name) => Failure::Unusable(format!("{place}no value for `{name}`")),
        }
    }
}

/// Whether the line is passed over where a command is due.
fn is_filler(line: &str) -> bool {
    line.is_empty() || line.starts_with('#')
}

/// Whether the line reads as a comment even where an answer is due, as `#1 hit` does not.
fn is_comment(line: &str) -> bool {
    line.split_whitespace().next() == Some("#")
}
