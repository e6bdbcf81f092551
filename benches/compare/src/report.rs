//! The results as Markdown tables.

use crate::runs::{Row, Workload};

/// Prints the title and the head of a table whose first column is text.
pub fn table(title: &str, columns: &[&str]) {
    println!("\n### {title}\n\n| {} |", columns.join(" | "));
    println!("|---|{}", "--:|".repeat(columns.len() - 1));
}

pub fn speed(workloads: &[Workload]) {
    counts(workloads);

    table("Nanoseconds: generated / hand-written", &["Workload", "Called", "Inlined"]);
    for Workload { name, generated, by_hand, .. } in workloads {
        println!("| {name} | {} |", ratios(generated.nanoseconds, by_hand.nanoseconds));
    }

    let columns = ["Instructions, called", "Inlined", "Nanoseconds, called", "Inlined"];
    let columns = [&["Workload: peer"][..], &columns, &["Bytes", "Allocations"]].concat();
    table("The peers, and how many times the generated code that is", &columns);
    for Workload { name, generated, peers, .. } in workloads {
        for peer @ Row { contender, allocations, .. } in peers {
            let instructions = multiples(peer.instructions, generated.instructions);
            let times = multiples(peer.nanoseconds, generated.nanoseconds);
            let bytes = bytes(peer);
            println!(
                "| {name}: {contender} | {instructions} | {times} | {bytes} | {allocations:.0} |"
            );
        }
    }
}

pub fn counts(workloads: &[Workload]) {
    let columns = ["Workload", "Instructions, called", "Inlined", "Harness", "Bytes"];
    table("Counts: generated / hand-written", &columns);
    for Workload { name, generated, by_hand, harness, .. } in workloads {
        let instructions = ratios(generated.instructions, by_hand.instructions);
        let (harness, ours, theirs) = (harness.instructions[0], bytes(generated), bytes(by_hand));
        println!("| {name} | {instructions} | {harness:.0} | {ours} / {theirs} |");
    }
}

fn ratios(ours: [f64; 2], theirs: [f64; 2]) -> String {
    cells(ours, theirs, |ours, theirs| format!("{ours:.1} / {theirs:.1} = {:.2}", ours / theirs))
}

fn multiples(theirs: [f64; 2], ours: [f64; 2]) -> String {
    cells(theirs, ours, |theirs, ours| format!("{theirs:.1} ({:.2} ×)", theirs / ours))
}

fn cells(left: [f64; 2], right: [f64; 2], cell: impl Fn(f64, f64) -> String) -> String {
    [0, 1].map(|build| cell(left[build], right[build])).join(" | ")
}

fn bytes(row: &Row) -> String {
    row.bytes.map_or("–".into(), |bytes| bytes.to_string())
}
