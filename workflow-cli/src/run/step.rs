//! The commands of a session, typed or scripted.

use std::time::Duration;

use super::{form, literal};

/// Each way to use a command, and what it does.
const USAGES: [(&str, &str); 17] = [
    ("raise EVENT [NAME=VALUE]...", "raise an event; its number in the list will do"),
    ("advance [DURATION]", "move the clock, as in `advance 2d 4h`, or else to the next timer"),
    ("set NAME=VALUE...", "change the data"),
    ("returns METHOD [NAME=]VALUE...", "set the result of the method's next call"),
    ("fails METHOD [MESSAGE]", "make the method's next call fail"),
    ("retry", "take up what has failed"),
    ("abort", "cancel the process"),
    ("status", "show where it waits"),
    ("data", "show the data"),
    ("expect complete", "check that the process has reached its end"),
    ("expect aborted", "check that it was cancelled"),
    ("expect waiting ACTIVITY...", "check that exactly these wait"),
    ("expect parked ACTIVITY...", "check that exactly these have failed"),
    ("expect called [METHOD]...", "check the calls since the last such check"),
    ("expect data NAME=VALUE...", "check the data"),
    ("help", "show this list"),
    ("quit", "end the run; so does `exit`"),
];

pub enum Step {
    Raise {
        event: String,
        parts: Vec<String>,
    },
    /// Without a duration, to the next timer.
    Advance(Option<Duration>),
    Supply(Supply),
    Retry,
    Abort,
    Status,
    Data,
    Expect(Expectation),
    Help,
    Quit,
}

/// A command that only gives values, as it may before the start or in place of an answer.
pub enum Supply {
    Set(Vec<String>),
    Reply { method: String, reply: Reply },
}

/// How a call is to end.
pub enum Reply {
    Returns(Vec<String>),
    Fails(String),
}

pub enum Expectation {
    Complete,
    Aborted,
    Waiting(Vec<String>),
    Parked(Vec<String>),
    Called(Vec<String>),
    Data(Vec<String>),
}

impl Step {
    pub fn read(line: &str) -> Result<Self, String> {
        let words = words(line)?;
        let from = |position: usize| words[position..].to_vec();
        let reply = |reply| Self::Supply(Supply::Reply { method: words[1].clone(), reply });
        Ok(match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            [number, ..] if number.starts_with(|c: char| c.is_ascii_digit()) => {
                Self::Raise { event: number.into(), parts: from(1) }
            }
            ["raise", event, ..] => Self::Raise { event: event.into(), parts: from(2) },
            ["advance"] => Self::Advance(None),
            ["advance", ..] => Self::Advance(Some(literal::duration(&from(1).join(" "))?)),
            ["set", _, ..] => Self::Supply(Supply::Set(from(1))),
            ["returns", _, ..] => reply(Reply::Returns(from(2))),
            ["fails", _] => reply(Reply::Fails("as it was told to".into())),
            ["fails", _, ..] => reply(Reply::Fails(from(2).join(" "))),
            ["retry"] => Self::Retry,
            ["abort"] => Self::Abort,
            ["status"] => Self::Status,
            ["data"] => Self::Data,
            ["expect", "complete"] => Self::Expect(Expectation::Complete),
            ["expect", "aborted"] => Self::Expect(Expectation::Aborted),
            ["expect", "waiting", _, ..] => Self::Expect(Expectation::Waiting(from(2))),
            ["expect", "parked", _, ..] => Self::Expect(Expectation::Parked(from(2))),
            ["expect", "called", ..] => Self::Expect(Expectation::Called(from(2))),
            ["expect", "data", _, ..] => Self::Expect(Expectation::Data(from(2))),
            ["help", ..] => Self::Help,
            ["quit" | "exit"] => Self::Quit,
            _ => return Err(misuse(words.first().map_or("", String::as_str))),
        })
    }

    /// Whether the line is meant as a command, and so is no answer to a question.
    pub fn begins(line: &str) -> bool {
        line == "exit" || usages(first_word(line)).next().is_some()
    }

    pub fn help() -> impl Iterator<Item = String> {
        USAGES.iter().map(|(usage, effect)| format!("{usage:32}{effect}"))
    }
}

impl Supply {
    /// Nothing if the line is meant as another command, or as none.
    pub fn read(line: &str) -> Option<Result<Self, String>> {
        match Step::read(line) {
            Ok(Step::Supply(supply)) => Some(Ok(supply)),
            Err(reason) if matches!(first_word(line), "set" | "returns" | "fails") => {
                Some(Err(reason))
            }
            _ => None,
        }
    }
}

/// Splits a line as a shell would, without expanding anything.
pub fn words(line: &str) -> Result<Vec<String>, String> {
    shlex::split(line).ok_or_else(|| "a quote is not closed".into())
}

fn first_word(line: &str) -> &str {
    line.split_whitespace().next().unwrap_or_default()
}

fn usages(command: &str) -> impl Iterator<Item = &'static str> {
    USAGES.iter().map(|&(usage, _)| usage).filter(move |usage| first_word(usage) == command)
}

fn misuse(command: &str) -> String {
    match usages(command).next() {
        Some(_) => format!("expected {}", workflow_compiler::diagnostic::one_of(usages(command))),
        None => form::unknown("command", command, USAGES.iter().map(|it| first_word(it.0))),
    }
}
