//! `workflow run`

mod console;
mod data;
mod events;
mod expect;
mod form;
mod host;
mod input;
mod literal;
mod methods;
mod narrate;
mod session;
mod step;

use std::path::PathBuf;

use workflow_sim::Time;

use self::console::Console;
use self::host::SimulatedHost;
use self::input::Input;
use self::session::Session;
use crate::compile::Compiler;
use crate::failure::Failure;

const EXAMPLES: &str = "\
Examples:
  workflow run hearing.xml --set Case.id=7 Case.urgency=3
  workflow run hearing.xml --script urgent.txt

Type `help` at the prompt for the commands. A script holds the same lines:
  set Case.id=7 Case.urgency=3
  expect waiting \"Schedule hearing\"
  raise HEARING.SCHEDULED
  expect complete";

/// Try a definition step by step, or replay a script
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, override_usage = "workflow run [OPTIONS] <FILE>")]
pub struct Run {
    /// The definition
    #[arg(required_unless_present = "set")]
    file: Option<PathBuf>,
    /// Give inputs their values; the missing ones are asked for
    #[arg(long, value_name = "NAME=VALUE", num_args = 1..)]
    set: Vec<String>,
    /// Read commands from this file, and stop at the first that fails
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// What the clock shows at the start, in UTC unless it has an offset
    #[arg(long, value_name = "TIME", default_value = "2030-01-01T00:00:00", value_parser = time)]
    start: Time,
    #[command(flatten)]
    compiler: Compiler,
}

impl Run {
    pub fn execute(mut self) -> Result<(), Failure> {
        let file = self.take_file()?;
        let definition = self.compiler.load(&file)?;
        let input = self.script.as_deref().map_or_else(|| Ok(Input::stdin()), Input::script)?;
        let host = SimulatedHost::new(&definition.program, Console::new(input), self.start);
        Session::start(&definition, host, &self.set)?.converse()
    }

    /// `--set` takes every word after it, so the file may be among its values.
    fn take_file(&mut self) -> Result<PathBuf, Failure> {
        let stray = self.set.iter().rposition(|word| !word.contains('='));
        let file = self.file.take().or_else(|| Some(self.set.remove(stray?).into()));
        file.ok_or_else(|| {
            Failure::Unusable("no definition is given; put it before `--set`".into())
        })
    }
}

fn time(text: &str) -> Result<Time, String> {
    match literal::moment(text)? {
        moment if moment.year() < 1970 => Err("the clock starts in 1970".into()),
        moment => Ok(moment.into()),
    }
}
