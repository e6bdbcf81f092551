//! The time that builds take, as processor time, which other work disturbs less than the clock.

use std::time::Instant;

use anyhow::{Result, ensure};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use synthetic::Ring;

use crate::project::Style;
use crate::report;
use crate::shell::{cargo, output};

const COLUMNS: [&str; 5] =
    ["Machine", "Processor seconds", "Of statig's", "Wall seconds", "Of statig's"];
const ROUNDS: usize = 5;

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

    cold(&[Statig, ByHand, Macro, BuildScript, CheckedIn])?;
    for states in [1000, 5000] {
        let title = format!("`cargo check` after an edit, {states} states");
        edit(&title, &[Statig, ByHand, Macro, BuildScript], states, CHECK)?;
    }
    let title = "`cargo build --release` after an edit, 1000 states";
    edit(title, &[Statig, ByHand, Macro], 1000, RELEASE)
}

fn cold(styles: &[Style]) -> Result<()> {
    let mut statig = None;
    for style in styles {
        style.write(Ring::new(2))?;
        let checksum = output(cargo(&style.folder()).arg("run"))?;
        let expected = statig.get_or_insert_with(|| checksum.clone());
        ensure!(checksum == *expected, "{} differs from statig", style.name());
    }
    table("Cold build, 2 states", styles, |style, _| {
        output(cargo(&style.folder()).arg("clean"))?;
        time(style, BUILD)
    })
}

/// The edit gives one transition another target.
fn edit(title: &str, styles: &[Style], states: usize, command: &[&str]) -> Result<()> {
    for &style in styles {
        style.write(Ring::new(states))?;
        time(style, command)?;
    }
    table(title, styles, |style, round| {
        style.write(Ring { states, first_back: round + 1 })?;
        time(style, command)
    })
}

/// Prints each style's best round. They take turns, so that a slow minute does not fall on one of
/// them. The first style is statig.
fn table(
    title: &str,
    styles: &[Style],
    measure: impl Fn(Style, usize) -> Result<Seconds>,
) -> Result<()> {
    let mut best = vec![Seconds { processor: f64::MAX, wall: f64::MAX }; styles.len()];
    for round in 0..ROUNDS {
        for (&style, best) in styles.iter().zip(&mut best) {
            let Seconds { processor, wall } = measure(style, round)?;
            *best = Seconds { processor: processor.min(best.processor), wall: wall.min(best.wall) };
        }
    }
    report::table(title, &COLUMNS);
    for (style, Seconds { processor, wall }) in styles.iter().zip(&best) {
        let (of_processor, of_wall) = (processor / best[0].processor, wall / best[0].wall);
        println!(
            "| {} | {processor:.2} | {of_processor:.2} | {wall:.2} | {of_wall:.2} |",
            style.name()
        );
    }
    Ok(())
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
