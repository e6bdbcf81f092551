//! Any bytes give either a program or an error that can be shown.
//!
//! ```text
//! mkdir -p fuzz/corpus/check
//! cargo +nightly fuzz run check --sanitizer none fuzz/corpus/check workflows workflow-compiler/tests/front/fixtures
//! ```

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use workflow_compiler::diagnostic::{Code, Level, Style};
use workflow_compiler::{Capacity, Concurrency, Grouping, Options, Source, check};

const CHILD: &str = include_str!("../../workflow-compiler/tests/front/fixtures/survey.xml");

fuzz_target!(|bytes: &[u8]| {
    let mut options = Options::default();
    if bytes.len() % 2 == 1 {
        options.capacity = Some(Capacity::default());
        options.concurrency = Concurrency::Async;
        options.levels.insert(Code::UnknownElement, Level::Allow);
        options.levels.insert(Code::UnknownAttribute, Level::Allow);
        options.levels.insert(Code::NotBlockStructured, Level::Warning);
    }
    let files = [Source::memory("main.xml", bytes), Source::memory("child.xml", CHILD).subflow()];
    let checked = check(files, Grouping::Separate, &options);
    assert_eq!(checked.units.is_empty(), checked.has_errors());
    assert!(!checked.render(Style::Plain).contains(|c: char| c.is_control() && c != '\n'));
});

// Changing bytes seldom gets past the XML parser, so most changes move whole lines or values.
fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let separator = match seed % 4 {
        0 => return fuzzer_mutate(data, size, max_size),
        1 => b'\n',
        _ => b'"',
    };
    let mut pieces: Vec<_> = data[..size].split(|&byte| byte == separator).collect();
    let pick = |bits: u32| bits as usize % pieces.len();
    let (at, other) = (pick(seed >> 4), pick(seed >> 18));
    match (separator, (seed >> 2) % 4) {
        // Every second piece is a value. What stands before it tells which others are of its kind.
        (b'"', _) if at | 1 < pieces.len() => {
            let kind = |value: usize| pieces[value - 1].rchunks(5).next();
            let values = (other | 1..pieces.len()).step_by(2).chain((1..other).step_by(2));
            let mut alike = values.filter(|&it| seed & 12 == 0 || kind(it) == kind(at | 1));
            pieces[at | 1] = pieces[alike.next().unwrap_or(at | 1)];
        }
        (_, 0) => drop(pieces.remove(at)),
        (_, 1) => pieces.swap(at, other),
        _ => pieces.insert(at, pieces[other]),
    }
    let mutated = pieces.join(&separator);
    let size = mutated.len().min(max_size);
    data[..size].copy_from_slice(&mutated[..size]);
    size
});
