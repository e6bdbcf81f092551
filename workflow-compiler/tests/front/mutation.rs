//! However a definition is damaged, the compiler gives either code or an error.

use workflow_compiler::Options;
use workflow_compiler::diagnostic::Style;

use crate::mutant::mutant;
use crate::support::check_with;

#[test]
fn a_mutated_definition_gives_code_or_an_error() {
    let options = Options::default();
    let mut accepted = 0;
    for seed in 0..1_500 {
        let checked = check_with(mutant(seed), &options);
        assert_eq!(checked.units.is_empty(), checked.has_errors(), "seed {seed}");
        assert_eq!(checked.render(Style::Plain).is_empty(), checked.diagnostics.is_empty());
        if !checked.has_errors() {
            assert!(!checked.generate(&options, &"runtime".parse().unwrap()).is_empty());
            accepted += 1;
        }
    }
    assert!(accepted > 100, "only {accepted} mutations reach the code generator");
}
