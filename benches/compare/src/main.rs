//! Measures the generated code against hand-written Rust and the peers, and prints Markdown.

mod builds;
mod flash;
mod gate;
mod project;
mod report;
mod runs;
mod shell;

use std::process::ExitCode;

use anyhow::{Result, bail};
use runs::Peers;

const USAGE: &str = "\
usage: cargo run [-- PART]

With no part, runs `speed`, `flash` and `build`.
  speed   instructions, time, bytes and allocations, with the peers (needs valgrind)
  flash   the size of the firmware; fails over its limit (needs thumbv7m-none-eabi)
  build   the time that builds take
  gate    instructions and bytes against hand-written code; fails over a limit";

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    eprintln!("{error:#}");
    ExitCode::FAILURE
}

fn run() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => speed().and_then(|()| flash::compare()).and_then(|()| builds::compare()),
        ["speed"] => speed(),
        ["flash"] => flash::compare(),
        ["build"] => builds::compare(),
        ["gate"] => gate::check(&runs::measure(Peers::Without)?),
        _ => bail!(USAGE),
    }
}

fn speed() -> Result<()> {
    report::speed(&runs::measure(Peers::With)?);
    Ok(())
}
