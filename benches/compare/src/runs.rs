//! Builds the workloads, and runs them under callgrind and against the clock.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use crate::shell::{cargo, output, path};

/// Whether the peers are built, and times taken beside the counts.
#[derive(Clone, Copy, PartialEq)]
pub enum Peers {
    With,
    Without,
}

/// A workload with the results of its contenders.
pub struct Workload {
    pub name: String,
    pub generated: Row,
    pub by_hand: Row,
    /// What the other rows include for the loop that feeds them.
    pub harness: Row,
    pub peers: Vec<Row>,
}

/// What one contender costs per instance, or per event if the machine never ends.
pub struct Row {
    pub contender: String,
    pub bytes: Option<usize>,
    pub allocations: f64,
    /// With host methods that are called, and with ones that are inlined.
    pub instructions: [f64; 2],
    pub nanoseconds: [f64; 2],
}

/// The names of the two builds, in the order of a [`Row`]'s figures.
pub const BUILDS: [&str; 2] = ["called", "inlined"];

/// A line of `workloads count`, with what was measured from outside.
struct Sample {
    workload: String,
    contender: String,
    bytes: Option<usize>,
    allocations: f64,
    checksum: u64,
    instructions: f64,
    nanoseconds: f64,
}

pub fn measure(peers: Peers) -> Result<Vec<Workload>> {
    let (called, inlined) = (run_build(peers, "")?, run_build(peers, "inline")?);
    let samples: Vec<_> = called.into_iter().zip(inlined).collect();
    samples.chunk_by(|a, b| a.0.workload == b.0.workload).map(workload).collect()
}

fn workload(samples: &[(Sample, Sample)]) -> Result<Workload> {
    let Sample { workload: name, checksum, .. } = &samples[0].0;
    for (called, inlined) in samples.iter().filter(|sample| sample.0.contender != "harness") {
        let agrees = [called.checksum, inlined.checksum] == [*checksum; 2];
        ensure!(agrees, "{name}: {} makes other calls than the generated code", called.contender);
    }
    let mut rows = samples.iter().map(|(called, inlined)| Row {
        contender: called.contender.clone(),
        bytes: called.bytes,
        allocations: called.allocations,
        instructions: [called.instructions, inlined.instructions],
        nanoseconds: [called.nanoseconds, inlined.nanoseconds],
    });
    let (Some(generated), Some(by_hand), Some(harness)) = (rows.next(), rows.next(), rows.next())
    else {
        bail!("{name} has no hand-written contender");
    };
    Ok(Workload { name: name.clone(), generated, by_hand, harness, peers: rows.collect() })
}

fn run_build(peers: Peers, feature: &str) -> Result<Vec<Sample>> {
    let features = if peers == Peers::With { format!("peers {feature}") } else { feature.into() };
    let build = ["build", "--release", "--package=workloads", "--features", &features];
    output(cargo(&path("benches")).args(build))?;

    let program = path("benches/target/release/workloads");
    let mut samples = count(&program)?;
    if peers == Peers::With {
        let times = output(Command::new(&program).arg("time"))?;
        for (sample, time) in samples.iter_mut().zip(times.lines()) {
            sample.nanoseconds = time.parse()?;
        }
    }
    Ok(samples)
}

/// Callgrind writes a numbered profile each time that the measured function returns.
fn count(program: &Path) -> Result<Vec<Sample>> {
    const MEASURED: &str = "workloads::measured";
    let profile = program.with_file_name("callgrind");
    let lines = output(
        Command::new("valgrind")
            .args(["--quiet", "--tool=callgrind"])
            .arg(format!("--callgrind-out-file={}", profile.display()))
            .arg(format!("--zero-before={MEASURED}"))
            .arg(format!("--dump-after={MEASURED}"))
            .args([program.as_os_str(), "count".as_ref()]),
    )?;
    let sample = |(line, number): (&str, usize)| {
        let instructions = take_total(&profile.with_extension(number.to_string()))?;
        parse(line, instructions).with_context(|| format!("cannot read the line {line:?}"))
    };
    lines.lines().zip(1..).map(sample).collect()
}

/// Removes the profile, so that a later run cannot mistake it for its own.
fn take_total(profile: &Path) -> Result<f64> {
    let text = fs::read_to_string(profile);
    let text = text.with_context(|| format!("callgrind did not write {}", profile.display()))?;
    fs::remove_file(profile)?;
    let total = text.lines().find_map(|line| line.strip_prefix("totals: "));
    Ok(total.context("callgrind's profile has no total")?.parse()?)
}

fn parse(line: &str, instructions: f64) -> Result<Sample> {
    let fields: Vec<_> = line.split('\t').collect();
    let [workload, contender, units, bytes, allocations, checksum] = fields[..] else {
        bail!("it does not have six fields");
    };
    let units: f64 = units.parse()?;
    Ok(Sample {
        workload: workload.to_owned(),
        contender: contender.to_owned(),
        bytes: (!bytes.is_empty()).then(|| bytes.parse()).transpose()?,
        allocations: allocations.parse::<f64>()? / units,
        checksum: checksum.parse()?,
        instructions: instructions / units,
        nanoseconds: f64::NAN,
    })
}
