//! Damaged copies of the samples.

const SAMPLES: [&str; 4] = [
    include_str!("fixtures/everything.xml"),
    include_str!("../../../workflows/charger.xml"),
    include_str!("../../../workflows/hearing.xml"),
    include_str!("../../../workflows/turnstile.xml"),
];

/// A sample with one or two changes. It may have `Survey` as a child.
pub fn mutant(seed: u64) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let sample = SAMPLES[random.usize(..SAMPLES.len())].to_owned();
    (0..random.usize(1..3)).fold(sample, |text, _| mutate(&text, &mut random))
}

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
