//! Runs every contender of every workload, and prints a line for each that `compare` reads.

mod allocations;
#[cfg(feature = "peers")]
mod bpmn;
mod cases;
mod chain;
mod choice;
mod contender;
mod features;
mod fork;
mod order;
#[cfg(feature = "peers")]
mod peers;
mod protocol;
mod suite;
mod synthetic;
mod tally;

use std::hint::black_box;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use suite::{Entry, Suite};

fn main() -> ExitCode {
    match std::env::args().nth(1).as_deref() {
        Some("count") => count(&entries(1 << 13)),
        // Too many events for the branch predictor to learn them by heart.
        Some("time") => time(&entries(1 << 18)),
        _ => {
            eprintln!("usage: workloads count|time");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

fn entries(events: usize) -> Vec<Entry> {
    let mut suite = Suite { events, entries: Vec::new() };
    choice::add_to(&mut suite);
    fork::add_to(&mut suite);
    chain::add_to(&mut suite);
    order::add_to(&mut suite);
    protocol::add_to(&mut suite);
    synthetic::add_to(&mut suite);
    features::add_to(&mut suite);
    suite.entries
}

/// Prints workload, contender, units, bytes, allocations and checksum.
fn count(entries: &[Entry]) {
    for entry @ Entry { workload, contender, units, bytes, .. } in entries {
        let before = allocations::so_far();
        let checksum = measured(entry);
        let allocations = allocations::so_far() - before;
        let bytes = bytes.map_or_default(|bytes| bytes.to_string());
        println!("{workload}\t{contender}\t{units}\t{bytes}\t{allocations}\t{checksum}");
    }
}

/// Callgrind counts inside this function, which it finds by name.
#[inline(never)]
fn measured(entry: &Entry) -> u64 {
    black_box((entry.pass)())
}

/// Prints the nanoseconds per unit of each entry's fastest pass. The contenders take turns, so
/// that a noisy moment does not fall on one of them.
fn time(entries: &[Entry]) {
    const ROUNDS: usize = 15;
    let mut fastest = vec![Duration::MAX; entries.len()];
    for _ in 0..ROUNDS {
        for (entry, fastest) in entries.iter().zip(&mut fastest) {
            let start = Instant::now();
            measured(entry);
            *fastest = start.elapsed().min(*fastest);
        }
    }
    for (entry, fastest) in entries.iter().zip(fastest) {
        println!("{}", fastest.as_secs_f64() * 1e9 / entry.units as f64);
    }
}
