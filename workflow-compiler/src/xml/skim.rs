//! A quick look at a large file, to refuse it without the cost of parsing it.

use std::ops::Range;

use super::syntax::skip;
use crate::limits;

/// The name of the first element that passes a limit.
pub(crate) enum Excess {
    Depth(Range<usize>),
    Count(Range<usize>),
}

/// Looks for elements that nest too deeply, or for more than `most` in the root's child `section`.
///
/// This only follows the tags. Where they do not match it gives up, and the parser will say why.
pub(crate) fn skim(text: &str, section: &str, most: usize) -> Option<Excess> {
    let mut open: [&[u8]; limits::NESTING] = [&[]; limits::NESTING];
    let (mut rest, mut depth, mut count, mut is_counted) = (text.as_bytes(), 0, 0, false);
    loop {
        skip!(rest, 0..=b';' | b'='..=0xff);
        rest = match rest {
            [] => return None,
            [_, b'!', b'-', b'-', tail @ ..] => past_marks(tail, b'-', 2)?,
            [_, b'!', b'[', tail @ ..] => past_marks(tail, b']', 2)?,
            [_, b'?', tail @ ..] => past_marks(tail, b'?', 1)?,
            [_, b'!', tail @ ..] => past_tag(tail)?.0,
            [_, b'/', tail @ ..] if depth > 0 => {
                depth -= 1;
                tail.strip_prefix(open[depth])?
            }
            [_, tag @ ..] => {
                let mut tail = tag;
                skip!(tail, b'?'..=0xff | b'-' | b'.' | b'0'..=b':');
                let length = tag.len() - tail.len();
                let range = || text.len() - tag.len()..text.len() - tail.len();
                match depth {
                    _ if length == 0 => return None,
                    1 => is_counted = &tag[..length] == section.as_bytes(),
                    2 if is_counted && count == most => return Some(Excess::Count(range())),
                    2 if is_counted => count += 1,
                    limits::NESTING => return Some(Excess::Depth(range())),
                    _ => {}
                }
                let (after, is_empty) = past_tag(tail)?;
                if !is_empty {
                    open[depth] = &tag[..length];
                    depth += 1;
                }
                after
            }
        };
    }
}

/// What follows the first `>` that has at least `count` of `mark` right before it.
fn past_marks(mut rest: &[u8], mark: u8, count: usize) -> Option<&[u8]> {
    let mut run = 0;
    while let [byte, after @ ..] = rest {
        if *byte == b'>' && run >= count {
            return Some(after);
        }
        run = if *byte == mark { run + 1 } else { 0 };
        rest = after;
    }
    None
}

/// What follows the tag that `rest` begins in, and whether that tag also closes its element.
fn past_tag(mut rest: &[u8]) -> Option<(&[u8], bool)> {
    loop {
        skip!(rest, b'?'..=0xff | b' ' | b'-' | b'=');
        rest = match rest {
            [] => return None,
            [b'>', after @ ..] => return Some((after, false)),
            [b'/', b'>', after @ ..] => return Some((after, true)),
            [quote @ (b'"' | b'\''), value @ ..] => {
                let mut value = value;
                loop {
                    let [byte, after @ ..] = value else { return None };
                    value = after;
                    if *byte == *quote {
                        break value;
                    }
                }
            }
            [_, tail @ ..] => tail,
        };
    }
}
