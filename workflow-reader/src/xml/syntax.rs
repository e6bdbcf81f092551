//! The rules of XML 1.0 for characters and names, which quick-xml leaves to its caller.

/// The first character that XML does not allow, and its offset.
pub(super) fn forbidden_character(text: &str) -> Option<(usize, char)> {
    // This sees each byte of a file, and an iterator is many times slower in an unoptimised macro.
    let mut rest = text.as_bytes();
    loop {
        while let [b' '..0xef | b'\n', tail @ ..] = rest {
            rest = tail;
        }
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

pub(super) fn is_name(name: &str) -> bool {
    let mut rest = name.as_bytes();
    while let [b'a'..=b'z' | b'-', tail @ ..] = rest {
        rest = tail;
    }
    name.starts_with(starts_name) && name[name.len() - rest.len()..].chars().all(continues_name)
}

fn starts_name(c: char) -> bool {
    matches!(c, 'a'..='z' | 'A'..='Z' | '_' | ':') || unicode_ident::is_xid_start(c)
}

fn continues_name(c: char) -> bool {
    matches!(c, '-' | '.' | ':') || unicode_ident::is_xid_continue(c)
}
