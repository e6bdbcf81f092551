//! However a definition is damaged, the compiler gives either code or an error.

use workflow_compiler::Options;
use workflow_compiler::diagnostic::Style;

use crate::support::{EVERYTHING, check_with};

const SAMPLES: [&str; 4] = [
    EVERYTHING,
    include_str!("../../../workflows/charger.xml"),
    include_str!("../../../workflows/hearing.xml"),
    include_str!("../../../workflows/turnstile.xml"),
];

/// Removes, copies or replaces one piece. Cuts at quotes and lines often leave the XML well-formed.
fn mutate(text: &str, random: &mut fastrand::Rng) -> String {
    let separator = ["\"", "\"", "\"", "\n", "\n", ">", " ", "e"][random.usize(..8)];
    let mut pieces: Vec<_> = text.split(separator).collect();
    let (at, other) = (random.usize(..pieces.len()), random.usize(..pieces.len()));
    match (separator, random.u8(..3)) {
        ("\"", _) if at | 1 < pieces.len() && other | 1 < pieces.len() => {
            pieces[at | 1] = pieces[other | 1]
        }
        (_, 0) => drop(pieces.remove(at)),
        (_, 1) => pieces.insert(at, pieces[other]),
        _ => pieces.swap(at, other),
    }
    pieces.join(separator)
}

#[test]
fn a_mutated_definition_gives_code_or_an_error() {
    let options = Options::default();
    let mut accepted = 0;
    for seed in 0..1_500 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut text = SAMPLES[random.usize(..SAMPLES.len())].to_owned();
        for _ in 0..random.usize(1..3) {
            text = mutate(&text, &mut random);
        }
        let checked = check_with(text, &options);
        assert_eq!(checked.units.is_empty(), checked.has_errors(), "seed {seed}");
        assert_eq!(checked.render(Style::Plain).is_empty(), checked.diagnostics.is_empty());
        if !checked.has_errors() {
            assert!(!checked.generate(&options, &"runtime".parse().unwrap()).is_empty());
            accepted += 1;
        }
    }
    assert!(accepted > 100, "only {accepted} mutations reach the code generator");
}
