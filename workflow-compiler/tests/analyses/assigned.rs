//! Which reads are proved to find a value.

use std::collections::BTreeSet;

use workflow_compiler::{Grouping, Options, Source, check};
use workflow_core::flow::{Assigned, Effect, Steps, starts_unset};

/// What is proved of each read of an unset attribute, in a sample with one edit.
fn proofs(old: &str, new: &str) -> Vec<(String, bool)> {
    let sample = std::fs::read_to_string("../workflows/PermitReview_v2.xml").unwrap();
    assert!(sample.contains(old));
    let source = Source::memory("permit.xml", sample.replace(old, new));
    let checked = check([source], Grouping::Separate, &Options::default());
    let (_, workflow) = checked.units[0].root().unwrap();
    let assigned = Assigned::of(workflow);
    let proofs = Steps::of(workflow).all.into_iter().filter_map(|step| match step.effect {
        Effect::Read(place) if starts_unset(workflow, &place) => {
            Some((workflow.attribute_path(place.attribute), assigned.is_set(&place)))
        }
        _ => None,
    });
    proofs.collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn a_result_is_there_after_a_success_but_not_after_a_failure() {
    let test = r#"data-item-lhs="Permit.overdue""#;
    let (fee, time) = ("Permit.feeCents".to_owned(), "Permit.ruledAt".to_owned());
    assert_eq!(proofs(test, test), [(fee.clone(), true), (time.clone(), true)]);

    // The condition reads the fee, so the notification after it is sure to find one.
    let handler = r#"data-item-lhs="Context_Error.exceptionOccurred""#;
    assert_eq!(proofs(test, handler), [(fee.clone(), false), (fee, true), (time, false)]);
}
