//! The random definitions are valid.

use workflow_compiler::diagnostic::{Level, Style};
use workflow_compiler::{Grouping, Options, check};
use workflow_sim::random::{Feature, Recipe, sources};

#[test]
fn the_compiler_accepts_any_size_and_any_set_of_features() {
    let mut errors = Vec::new();
    for seed in 0..300 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let features = Feature::ALL.into_iter().filter(|_| seed % 2 == 0 || rng.bool()).collect();
        let files = Recipe { size: rng.usize(..30), features }.definitions(seed);
        let checked = check(sources(&files), Grouping::Separate, &Options::default());
        let first = checked.diagnostics.iter().find(|it| it.level == Level::Error);
        errors.extend(
            first.map(|it| format!("seed {seed}: {}", checked.sources.render(it, Style::Plain))),
        );
    }
    assert!(errors.is_empty(), "{}", errors.join("\n"));
}
