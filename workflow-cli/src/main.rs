//! The `workflow` command: check, draw, try and expand a definition without writing Rust.

mod check;
mod compile;
mod expand;
mod explain;
mod failure;
mod graph;
mod new;
mod notation;
mod output;
mod run;
mod terminal;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::failure::Failure;

const EXAMPLES: &str = "\
Examples:
  workflow new order.xml                    Start a definition
  workflow check workflows/                 Check every definition in a folder
  workflow graph order.xml -o order.svg     Draw one
  workflow run order.xml --set Order.id=7   Try it, step by step
  workflow expand order.xml --host          Print what your program has to implement

Exit status:
  0  success
  1  a definition has errors, an expectation failed or a file is stale
  2  wrong usage, or a path that cannot be read or written";

/// Check, draw, try and expand workflow definitions
#[derive(Parser)]
#[command(name = "workflow", version, after_help = EXAMPLES)]
enum Command {
    Check(check::Check),
    Graph(graph::Graph),
    Run(run::Run),
    Expand(expand::Expand),
    Explain(explain::Explain),
    New(new::New),
    /// Print a completion script for a shell
    #[command(after_help = "Examples:\n  source <(workflow completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Check(command) => command.execute(),
        Command::Graph(command) => command.execute(),
        Command::Run(command) => command.execute(),
        Command::Expand(command) => command.execute(),
        Command::Explain(command) => command.execute(),
        Command::New(command) => command.execute(),
        Command::Completions { shell } => completions(shell),
    };
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn completions(shell: clap_complete::Shell) -> Result<(), Failure> {
    // The generator panics if it cannot write, as on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "workflow", &mut script);
    terminal::print(String::from_utf8_lossy(&script))
}
