//! The sample definitions.

use workflow_compiler::diagnostic::{Code, Style};
use workflow_compiler::{Grouping, Options, Source, check};

#[test]
fn the_samples_have_only_the_stale_idref() {
    let samples = ["PermitReview_v2", "charger", "hearing", "turnstile"];
    let files = samples.map(|name| Source::file(format!("../workflows/{name}.xml")));
    let checked = check(files, Grouping::Separate, &Options::default());
    let codes: Vec<_> = checked.diagnostics.iter().map(|it| it.code).collect();
    assert_eq!(codes, [Code::StaleIdref], "{}", checked.render(Style::Plain));
    assert_eq!(checked.units.len(), 4);
}
