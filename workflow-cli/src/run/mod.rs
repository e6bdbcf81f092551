//! `workflow run`

mod console;
mod data;
mod events;
mod expect;
mod form;
mod host;
mod narrate;
mod session;
mod step;

use std::path::PathBuf;

use workflow_sim::{DateTime, Time};

use self::console::Console;
use self::host::SimulatedHost;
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
#[command(after_help = EXAMPLES)]
pub struct Run {
    /// The definition
    file: PathBuf,
    /// Give inputs their values; the missing ones are asked for
    #[arg(long, value_name = "NAME=VALUE", num_args = 1..)]
    set: Vec<String>,
    /// Read commands from this file, and stop at the first that fails
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// What the clock shows at the start, in UTC
    #[arg(long, value_name = "TIME", default_value = "2030-01-01T00:00:00", value_parser = time)]
    start: Time,
    #[command(flatten)]
    compiler: Compiler,
}

impl Run {
    pub fn execute(self) -> Result<(), Failure> {
        let definition = self.compiler.load(&self.file)?;
        let console = Console::open(self.script.as_deref())?;
        let host = SimulatedHost::new(&definition.program, console, self.start);
        Session::start(&definition, host, &self.set)?.converse()
    }
}

fn time(text: &str) -> Result<Time, String> {
    match text.parse::<DateTime>() {
        Ok(moment) if moment.year() < 1970 => Err("the clock starts in 1970".into()),
        Ok(moment) => Ok(moment.into()),
        Err(error) => Err(error.to_string()),
    }
}
