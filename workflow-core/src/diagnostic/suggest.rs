//! Guesses what a misspelt word was meant to be.

use crate::lean::LeanIterator;

/// Edit distance is quadratic, and nobody types a longer name by hand.
const LONGEST_WORD: usize = 100;

/// The candidate that `word` is most likely a misspelling of.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > LONGEST_WORD {
        return None;
    }
    let lowercase = word.to_lowercase();
    // One edit turns any very short word into any other.
    let tolerance = word.chars().count() / 3;
    candidates
        .into_iter()
        .filter(|candidate| *candidate != word && candidate.len().abs_diff(word.len()) <= tolerance)
        .map(|candidate| (strsim::osa_distance(&lowercase, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= tolerance)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// The words as alternatives in a sentence: "`a`, `b` or `c`".
pub fn one_of<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let mut words = words.into_iter().map(|word| format!("`{word}`")).collect_vec();
    let last = words.pop().unwrap_or_default();
    if words.is_empty() { last } else { format!("{} or {last}", words.join(", ")) }
}
