//! Localized texts and messages with parameters.

use core::fmt;

use crate::Value;

/// A text of the definition, in each of its languages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LocalizedText(&'static [(&'static str, &'static str)]);

impl LocalizedText {
    /// A text with these locales and translations.
    pub const fn new(translations: &'static [(&'static str, &'static str)]) -> Self {
        Self(translations)
    }

    /// Each locale with its translation.
    pub const fn translations(self) -> &'static [(&'static str, &'static str)] {
        self.0
    }

    /// The translation for a locale such as `de_AT` or `de-AT`.
    ///
    /// If there is none, it is one in the same language, then an English one, then the first.
    pub fn get(self, locale: &str) -> &'static str {
        let (language, country) = parts(locale);
        let best = self.0.iter().min_by_key(|(candidate, _)| {
            let (own_language, own_country) = parts(candidate);
            let same_language = own_language.eq_ignore_ascii_case(language);
            match (same_language, own_language, own_country) {
                (true, ..) if own_country.eq_ignore_ascii_case(country) => 0,
                (true, _, "") => 1,
                (true, ..) => 2,
                (false, "en", "") => 3,
                (false, "en", _) => 4,
                (false, ..) => 5,
            }
        });
        best.map_or("", |(_, text)| text)
    }
}

fn parts(locale: &str) -> (&str, &str) {
    locale.split_once(['_', '-']).unwrap_or((locale, ""))
}

impl fmt::Display for LocalizedText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.get("en"))
    }
}

/// A text with the values for its placeholders. It displays in English, without allocating.
///
/// ```
/// use workflow_runtime::{LocalizedText, Message, Value};
///
/// let text = LocalizedText::new(&[("en", "Case %1n"), ("de", "Fall %1n")]);
/// let subject = Message { text, parameters: &[Value::Int(7)] };
/// assert_eq!(subject.to_string(), "Case 7");
/// assert_eq!(subject.localized("de_AT").to_string(), "Fall 7");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Message<'a> {
    /// The text, with placeholders such as `%1n`.
    pub text: LocalizedText,
    /// The values; `%1` is the first.
    pub parameters: &'a [Value<'a>],
}

impl<'a> Message<'a> {
    /// The message for a locale, with the fallback of [`LocalizedText::get`].
    pub fn localized(&self, locale: &str) -> impl fmt::Display + use<'a> {
        Filled { template: self.text.get(locale), parameters: self.parameters }
    }
}

impl fmt::Display for Message<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.localized("en").fmt(f)
    }
}

struct Filled<'a> {
    template: &'static str,
    parameters: &'a [Value<'a>],
}

impl fmt::Display for Filled<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut pieces = self.template.split('%');
        f.write_str(pieces.next().unwrap_or_default())?;
        for piece in pieces {
            let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit());
            let number = piece.strip_suffix(rest).and_then(|digits| digits.parse::<usize>().ok());
            match number.and_then(|number| self.parameters.get(number.checked_sub(1)?)) {
                Some(value) => {
                    let tail = rest.strip_prefix(['s', 'n', 'd', 'z', 't', 'c']);
                    value.write(tail.and(rest.chars().next()), f)?;
                    f.write_str(tail.unwrap_or(rest))?;
                }
                None => write!(f, "%{piece}")?,
            }
        }
        Ok(())
    }
}
