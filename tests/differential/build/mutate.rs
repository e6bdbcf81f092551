//! Small changes to a definition, which give shapes that the generator would not write.

use fastrand::Rng;

/// What stands before and after each kind of value that is changed.
const SITES: [(&str, char); 9] = [
    (" to-activity-idref=\"", '"'),
    (" to-activity-idref=\"", '"'),
    (" cancel-block=\"", '"'),
    (" type=\"", '"'),
    (" name=\"", '"'),
    (" wdo-name=\"", '"'),
    (" method-name=\"", '"'),
    (" data-item-lhs=\"", '"'),
    ("<type>", '<'),
];

/// Replaces one value with another of its kind.
pub fn mutate(xml: &str, rng: &mut Rng) -> String {
    let (before, after) = SITES[rng.usize(..SITES.len())];
    let values = Vec::from_iter(xml.match_indices(before).filter_map(|(position, _)| {
        let start = position + before.len();
        Some(start..start + xml[start..].find(after)?)
    }));
    let mut mutant = xml.to_owned();
    if let (Some(old), Some(new)) = (rng.choice(&values), rng.choice(&values)) {
        mutant.replace_range(old.clone(), &xml[new.clone()]);
    }
    mutant
}
