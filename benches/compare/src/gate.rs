//! The limits that CI holds the generated code to. They are counts, never times.

use anyhow::{Result, ensure};

use crate::report;
use crate::runs::{BUILDS, Workload};

/// A parent's state cannot use the padding of its child, as the hand-written one's does.
const EXTRA_BYTES: (&str, usize) = ("subflows", 4);

pub fn check(workloads: &[Workload]) -> Result<()> {
    report::counts(workloads);
    let faults: Vec<_> = workloads.iter().flat_map(faults).collect();
    ensure!(faults.is_empty(), "the generated code is over its limits:\n{}", faults.join("\n"));
    Ok(())
}

fn faults(Workload { name, generated, by_hand, .. }: &Workload) -> Vec<String> {
    let extra_bytes = if name == EXTRA_BYTES.0 { EXTRA_BYTES.1 } else { 0 };
    let mut faults = Vec::new();
    for (index, build) in BUILDS.into_iter().enumerate() {
        let (ours, theirs) = (generated.instructions[index], by_hand.instructions[index]);
        let most = f64::max(theirs * 1.05, theirs + 3.0);
        if ours > most {
            faults.push(format!("{name}, {build}: {ours:.1} instructions, at most {most:.1}"));
        }
    }
    if let (Some(ours), Some(theirs)) = (generated.bytes, by_hand.bytes)
        && ours > theirs + extra_bytes
    {
        faults.push(format!("{name}: {ours} bytes, at most {}", theirs + extra_bytes));
    }
    if generated.allocations > 0.0 {
        faults.push(format!("{name}: allocates"));
    }
    faults
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runs::Row;

    fn faults_of(instructions: [f64; 2], bytes: usize, allocations: f64) -> Vec<String> {
        let row = |instructions, bytes, allocations| Row {
            contender: String::new(),
            bytes: Some(bytes),
            allocations,
            instructions,
            nanoseconds: [0.0; 2],
        };
        let (generated, by_hand) = (row(instructions, bytes, allocations), row([200., 20.], 8, 0.));
        faults(&Workload {
            name: "w".into(),
            generated,
            by_hand,
            harness: row([0.; 2], 0, 0.),
            peers: Vec::new(),
        })
    }

    #[test]
    fn five_percent_or_three_instructions_more_pass() {
        assert_eq!(faults_of([210.0, 23.0], 8, 0.0), [""; 0]);
    }

    #[test]
    fn each_excess_is_named() {
        let expected = [
            "w, called: 211.0 instructions, at most 210.0",
            "w, inlined: 24.0 instructions, at most 23.0",
            "w: 9 bytes, at most 8",
            "w: allocates",
        ];
        assert_eq!(faults_of([211.0, 24.0], 9, 1.0), expected);
    }
}
