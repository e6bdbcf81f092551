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
    let (mut best, mut to_beat) = (None, tolerance + 1);
    for candidate in candidates {
        if candidate != word && candidate.len().abs_diff(word.len()) <= tolerance {
            let distance = strsim::osa_distance(&lowercase, &candidate.to_lowercase());
            if distance < to_beat {
                (best, to_beat) = (Some(candidate), distance);
            }
        }
    }
    best
}

/// The words as alternatives in a sentence: "`a`, `b` or `c`".
pub fn one_of<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    match &words.into_iter().collect_vec()[..] {
        [] => String::new(),
        [only] => format!("`{only}`"),
        [others @ .., last] => format!("`{}` or `{last}`", others.join("`, `")),
    }
}
