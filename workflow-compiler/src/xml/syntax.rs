//! The rules of XML 1.0 for characters and names, which quick-xml leaves to its caller.

/// Moves a slice of bytes past those that match a pattern.
///
/// These loops see each byte of a file, and an iterator is ten times slower in an unoptimised macro.
macro_rules! skip {
    ($rest:ident, $pattern:pat) => {
        while let [$pattern, tail @ ..] = $rest {
            $rest = tail;
        }
    };
}
pub(super) use skip;

/// The first character that XML does not allow, and its offset.
pub(super) fn forbidden_character(text: &str) -> Option<(usize, char)> {
    let mut rest = text.as_bytes();
    loop {
        skip!(rest, b' '..0xef | b'\n' | b'\t');
        match rest {
            [] => return None,
            [0..=8 | 11 | 12 | 14..=31, ..] | [0xef, 0xbf, 0xbe | 0xbf, ..] => {
                let at = text.len() - rest.len();
                return text[at..].chars().next().map(|c| (at, c));
            }
            [_, tail @ ..] => rest = tail,
        }
    }
}

/// The name that `text` begins with, which is empty if there is none.
pub(super) fn leading_name(text: &str) -> &str {
    let mut rest = text.as_bytes();
    if let [b'a'..=b'z', ..] = rest {
        skip!(rest, b'a'..=b'z' | b'-');
        if let [] | [b' ' | b'=' | b'>' | b'/', ..] = rest {
            return text.split_at(text.len() - rest.len()).0;
        }
    }
    let end =
        if text.starts_with(starts_name) { text.find(|c| !continues_name(c)) } else { Some(0) };
    &text[..end.unwrap_or(text.len())]
}

fn starts_name(c: char) -> bool {
    matches!(c, 'a'..='z' | 'A'..='Z' | '_' | ':') || unicode_ident::is_xid_start(c)
}

fn continues_name(c: char) -> bool {
    matches!(c, '-' | '.' | ':') || unicode_ident::is_xid_continue(c)
}
