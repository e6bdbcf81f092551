//! Mistakes that give exactly their diagnostics, and near misses that give none.

use workflow_compiler::diagnostic::{Code, Level, Style};

use crate::sketch::{codes, compile_with};

/// Each case has a title, its sketch, and a line `= code words` for each diagnostic, whose text
/// has to contain the words.
fn run(cases: &str, levels: &[(Code, Level)]) {
    let mut faults = Vec::new();
    for case in cases.split("\n\n") {
        let (expected, sketch): (Vec<_>, Vec<_>) =
            case.lines().skip(1).partition(|line| line.starts_with("= "));
        let checked = compile_with(&sketch.join("\n"), levels);
        let agrees = codes(&checked).len() == expected.len()
            && checked.diagnostics.iter().zip(expected).all(|(diagnostic, line)| {
                let (code, words) = line[2..].split_once(' ').unwrap_or((&line[2..], ""));
                let text = checked.sources.render(diagnostic, Style::Plain);
                diagnostic.code.name() == code && text.contains(words)
            });
        if !agrees {
            faults.push(format!("{case}\ngives:\n{}", checked.render(Style::Plain)));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn structure() {
    run(include_str!("cases/structure.txt"), &[]);
}

#[test]
fn splits() {
    run(include_str!("cases/splits.txt"), &[]);
}

#[test]
fn data() {
    run(include_str!("cases/data.txt"), &[]);
}

#[test]
fn repetition() {
    run(include_str!("cases/repetition.txt"), &[]);
}

#[test]
fn block_structure() {
    run(include_str!("cases/blocks.txt"), &[(Code::NotBlockStructured, Level::Warning)]);
}
