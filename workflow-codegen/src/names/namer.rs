//! Turns any text into a Rust identifier that is unique in its namespace.

use heck::{ToSnakeCase, ToUpperCamelCase};
use proc_macro2::{Ident, Span};
use workflow_core::map::Map;

/// How the words of a name are joined.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Case {
    Snake,
    Pascal,
}

/// One namespace.
#[derive(Clone)]
pub struct Namer {
    case: Case,
    /// Each name in use, with the last number that was appended to it.
    taken: Map<String, u32>,
}

impl Namer {
    pub fn new(case: Case, reserved: &[&str]) -> Self {
        Self { case, taken: reserved.iter().map(|&name| (name.to_owned(), 1)).collect() }
    }

    /// The identifier for `text`, with a number appended if it is taken.
    pub fn name(&mut self, text: &str) -> Ident {
        ident(&self.unique(spell(text, self.case)))
    }

    /// Reserves `wanted`, which is already in the right case, or else a numbered form of it.
    pub fn unique(&mut self, wanted: String) -> String {
        let separator = if self.case == Case::Snake { "_" } else { "" };
        let mut name = wanted.clone();
        while self.taken.contains_key(&name) {
            let number = self.taken.or_default(wanted.clone());
            *number += 1;
            name = format!("{}{separator}{number}", wanted.trim_end_matches('_'));
        }
        self.taken.insert(name.clone(), 1);
        name
    }
}

pub fn ident(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

/// `text` as an identifier. A keyword gets a trailing underscore, and a digit a leading one.
pub fn spell(text: &str, case: Case) -> String {
    if !text.is_ascii() && text.chars().any(|c| plain(c) != c) {
        return spell(&text.chars().map(plain).collect::<String>(), case);
    }
    let mut name = match case {
        Case::Snake => text.to_snake_case(),
        Case::Pascal => text.to_upper_camel_case(),
    };
    if !name.is_ascii() {
        name.retain(unicode_ident::is_xid_continue);
    }
    if name.trim_matches('_').is_empty() {
        return spell("unnamed", case);
    }
    if !name.starts_with(unicode_ident::is_xid_start) {
        name.insert(0, '_');
    } else if is_keyword(&name) {
        name.push('_');
    }
    name
}

/// Keyboards have these forms of ASCII's letters, but rustc warns of them, and in a way that only
/// the root of a crate can allow.
fn plain(c: char) -> char {
    match c {
        'ª' => 'a',
        'º' => 'o',
        'µ' => 'u',
        '！'..='～' => char::from(b'!' + (c as u32 - '！' as u32) as u8),
        _ => c,
    }
}

#[rustfmt::skip]
fn is_keyword(name: &str) -> bool {
    matches!(
        name,
        "Self" | "abstract" | "as" | "async" | "await" | "become" | "box" | "break" | "const"
            | "continue" | "crate" | "do" | "dyn" | "else" | "enum" | "extern" | "false" | "final"
            | "fn" | "for" | "gen" | "if" | "impl" | "in" | "let" | "loop" | "macro" | "match"
            | "mod" | "move" | "mut" | "override" | "priv" | "pub" | "ref" | "return" | "self"
            | "static" | "struct" | "super" | "trait" | "true" | "try" | "type" | "typeof"
            | "unsafe" | "unsized" | "use" | "virtual" | "where" | "while" | "yield"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_becomes_a_distinct_identifier() {
        let mut namer = Namer::new(Case::Snake, &["run"]);
        let texts =
            ["permitID", "permit id", "type", "type", "run", "3rd try", "?!", "Größe", "x²"];
        let names = texts.map(|text| namer.name(text).to_string());
        let expected = [
            "permit_id",
            "permit_id_2",
            "type_",
            "type_2",
            "run_2",
            "_3rd_try",
            "unnamed",
            "größe",
            "x",
        ];
        assert_eq!(names, expected);
    }

    #[test]
    fn letters_that_rustc_warns_of_become_ascii() {
        let names = ["delay µs", "Nº de 1ª cita", "顧客ＩＤ"].map(|text| spell(text, Case::Snake));
        assert_eq!(names, ["delay_us", "no_de_1a_cita", "顧客id"]);
    }
}
