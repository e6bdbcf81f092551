//! The commands of a session, typed or scripted.

use std::time::Duration;

use clap::{CommandFactory, Parser, Subcommand};

use crate::notation::UNITS;

const HELP: &str = "\
raise EVENT [NAME=VALUE]...     raise an event; its number in the list will do
advance [DURATION]              move the clock, as in `advance 2d 4h`, or else to the next timer
set NAME=VALUE...               change the data
returns METHOD [NAME=]VALUE...  set the result of the method's next call
fails METHOD [MESSAGE]          make the method's next call fail
retry                           take up what has failed
abort                           cancel the process
status                          show where it waits
data                            show the data
expect complete | aborted | waiting ACTIVITY... | parked ACTIVITY...
expect called METHOD... | data NAME=VALUE...
quit";

#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true, disable_help_subcommand = true)]
pub enum Step {
    Raise {
        event: String,
        parts: Vec<String>,
    },
    Advance {
        #[arg(value_parser = duration)]
        duration: Vec<Duration>,
    },
    Set {
        #[arg(required = true)]
        assignments: Vec<String>,
    },
    Returns {
        method: String,
        #[arg(allow_hyphen_values = true)]
        result: Vec<String>,
    },
    Fails {
        method: String,
        message: Vec<String>,
    },
    Retry,
    Abort,
    Status,
    Data,
    #[command(subcommand, arg_required_else_help = false)]
    Expect(Expectation),
    Help,
    Quit,
}

#[derive(Subcommand)]
pub enum Expectation {
    Complete,
    Aborted,
    Waiting {
        #[arg(required = true)]
        activities: Vec<String>,
    },
    Parked {
        #[arg(required = true)]
        activities: Vec<String>,
    },
    Called {
        methods: Vec<String>,
    },
    Data {
        #[arg(required = true)]
        assignments: Vec<String>,
    },
}

impl Step {
    pub fn read(line: &str) -> Result<Self, String> {
        let mut words = words(line)?;
        if line.starts_with(|c: char| c.is_ascii_digit()) {
            words.insert(0, "raise".into());
        }
        Self::try_parse_from(words).map_err(|error| {
            let text = error.render().to_string();
            let parts = text.trim_start_matches("error: ").split("\n\n");
            let parts = parts.take_while(|part| !part.starts_with("Usage:"));
            let parts = parts.map(|part| part.split_whitespace().collect::<Vec<_>>().join(" "));
            parts.collect::<Vec<_>>().join("; ").replace("subcommand", "command")
        })
    }

    /// Whether the line is meant as a command, and so is no answer to a question.
    pub fn begins(line: &str) -> bool {
        Self::command().find_subcommand(first_word(line)).is_some()
    }

    /// Whether the line only supplies values, as it may before the start or in place of an answer.
    pub fn supplies(line: &str) -> bool {
        matches!(first_word(line), "set" | "returns" | "fails")
    }

    pub fn help() -> impl Iterator<Item = &'static str> {
        HELP.lines()
    }
}

/// Splits a line as a shell would, without expanding anything.
pub fn words(line: &str) -> Result<Vec<String>, String> {
    shlex::split(line).ok_or_else(|| "a quote is not closed".into())
}

fn first_word(line: &str) -> &str {
    line.split_whitespace().next().unwrap_or_default()
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    let millis = UNITS.iter().find_map(|&(unit, size)| {
        let amount: u32 = text.strip_suffix(unit)?.parse().ok()?;
        u64::try_from(u128::from(amount) * size).ok()
    });
    millis.map(Duration::from_millis).ok_or("expected a number with `d`, `h`, `m`, `s` or `ms`")
}
