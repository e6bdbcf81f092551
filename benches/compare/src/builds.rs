//! The time that builds take, as processor time, which other work disturbs less than the clock.

use std::time::Instant;

use anyhow::{Result, ensure};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use synthetic::{Machine, Random, Ring};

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
    let styles = [Statig, ByHand, Macro, BuildScript];
    for states in [1000, 5000] {
        let title = format!("`cargo check` after an edit, a ring of {states} states");
        edit(&title, &styles, &mut Ring::new(states), CHECK)?;
    }
    let title = "`cargo check` after an edit, a random machine of 1000 states";
    let mut random = Random::new(1, 1000);
    agree(&styles, &random)?;
    edit(title, &styles, &mut random, CHECK)?;
    let title = "`cargo build --release` after an edit, a ring of 1000 states";
    edit(title, &[Statig, ByHand, Macro], &mut Ring::new(1000), RELEASE)
}

/// Fails unless each style makes the calls of the first.
fn agree(styles: &[Style], machine: &dyn Machine) -> Result<()> {
    let mut first = None;
    for style in styles {
        style.write(machine)?;
        let checksum = output(cargo(&style.folder()).arg("run"))?;
        let expected = first.get_or_insert_with(|| checksum.clone());
        ensure!(checksum == *expected, "{} differs from {}", style.name(), styles[0].name());
    }
    Ok(())
}

fn cold(styles: &[Style]) -> Result<()> {
    agree(styles, &Ring::new(2))?;
    table("Cold build, 2 states", styles, |style, _| {
        output(cargo(&style.folder()).arg("clean"))?;
        time(style, BUILD)
    })
}

fn edit(title: &str, styles: &[Style], machine: &mut dyn Machine, command: &[&str]) -> Result<()> {
    for &style in styles {
        style.write(machine)?;
        time(style, command)?;
    }
    table(title, styles, |style, round| {
        machine.edit(round + 1);
        style.write(machine)?;
        time(style, command)
    })
}

/// Prints each style's best round. They take turns, so that a slow minute does not fall on one of
/// them. The first style is statig.
fn table(
    title: &str,
    styles: &[Style],
    mut measure: impl FnMut(Style, usize) -> Result<Seconds>,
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
