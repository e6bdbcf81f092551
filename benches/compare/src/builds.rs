//! The time that builds take, as processor time, which other work disturbs less than the clock.

use std::fs;
use std::time::Instant;

use anyhow::{Result, ensure};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use synthetic::Ring;

use crate::project::Style;
use crate::report;
use crate::shell::{cargo, output};

const COLUMNS: [&str; 4] = ["Machine", "Processor seconds", "Of statig's", "Wall seconds"];

const CHECK: &[&str] = &["check"];
const BUILD: &[&str] = &["build"];
const RELEASE: &[&str] = &["build", "--release"];

#[derive(Clone, Copy)]
struct Seconds {
    processor: f64,
    wall: f64,
}

pub fn compare() -> Result<()> {
    use Style::{BuildScript, ByHand, CheckedIn, Macro, Statig};

    table("Cold build, 2 states", &[Statig, ByHand, Macro, BuildScript, CheckedIn], cold)?;
    for states in [1000, 5000] {
        let title = format!("`cargo check` after an edit, {states} states");
        table(&title, &[Statig, ByHand, Macro, BuildScript], |style| edit(style, states, CHECK))?;
    }
    let title = "`cargo build --release` after an edit, 1000 states";
    table(title, &[Statig, ByHand, Macro], |style| edit(style, 1000, RELEASE))?;
    Ok(())
}

/// The first style is statig.
fn table(title: &str, styles: &[Style], measure: impl Fn(Style) -> Result<Seconds>) -> Result<()> {
    report::table(title, &COLUMNS);
    let mut statig = None;
    for &style in styles {
        let Seconds { processor, wall } = measure(style)?;
        let ratio = processor / *statig.get_or_insert(processor);
        println!("| {} | {processor:.2} | {ratio:.2} | {wall:.2} |", style.name());
    }
    Ok(())
}

fn cold(style: Style) -> Result<Seconds> {
    style.write(Ring::new(2))?;
    output(cargo(&style.folder()).arg("fetch"))?;
    let seconds = fastest(|_| {
        output(cargo(&style.folder()).arg("clean"))?;
        time(style, BUILD)
    })?;

    let checksum = output(cargo(&style.folder()).arg("run"))?;
    let expected = Style::Statig.folder().join("checksum");
    if style == Style::Statig {
        fs::write(&expected, &checksum)?;
    }
    ensure!(checksum == fs::read_to_string(expected)?, "{} differs from statig", style.name());
    Ok(seconds)
}

/// The edit gives one transition another target.
fn edit(style: Style, states: usize, command: &[&str]) -> Result<Seconds> {
    style.write(Ring::new(states))?;
    time(style, command)?;
    fastest(|round| {
        style.write(Ring { states, first_back: round + 1 })?;
        time(style, command)
    })
}

fn fastest(measure: impl Fn(usize) -> Result<Seconds>) -> Result<Seconds> {
    (1..3).try_fold(measure(0)?, |best, round| {
        let Seconds { processor, wall } = measure(round)?;
        Ok(Seconds { processor: processor.min(best.processor), wall: wall.min(best.wall) })
    })
}

fn time(style: Style, command: &[&str]) -> Result<Seconds> {
    let (before, start) = (spent_by_children()?, Instant::now());
    output(cargo(&style.folder()).args(command).arg("--offline"))?;
    Ok(Seconds { processor: spent_by_children()? - before, wall: start.elapsed().as_secs_f64() })
}

fn spent_by_children() -> Result<f64> {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    Ok((usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6)
}
