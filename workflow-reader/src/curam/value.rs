//! The ways in which the format writes a single value.

use workflow_core::diagnostic::Span;
use workflow_core::model::LocalizedText;

use crate::definition::{Reference, Text};
use crate::xml::Element;

impl Element<'_> {
    /// An attribute's value, trimmed. An empty one counts as left out.
    pub(super) fn word(&self, attribute: &str) -> Option<Text<'_>> {
        let attribute = self.attribute(attribute)?;
        word(&attribute.value, attribute.span)
    }

    /// The element's own text, likewise.
    pub(super) fn content(&self) -> Option<Text<'_>> {
        word(&self.text, self.text_span?)
    }

    /// A child's text, likewise.
    pub(super) fn word_in(&self, child: &str) -> Option<Text<'_>> {
        self.child(child)?.content()
    }

    /// A child's text as it stands.
    pub(super) fn verbatim_in(&self, child: &str) -> Option<Text<'_>> {
        let child = self.child(child)?;
        // A formatter puts the tags of an empty element on two lines.
        let value =
            if child.text_span.is_none() && child.text.contains('\n') { "" } else { &child.text };
        Some(Text { value, span: child.text_span.unwrap_or(child.span) })
    }

    pub(super) fn has_keyword(&self, attribute: &str, keyword: &str) -> bool {
        self.word(attribute).is_some_and(|word| word.value.eq_ignore_ascii_case(keyword))
    }

    pub(super) fn flag(&self, attribute: &str) -> bool {
        self.word(attribute).is_some_and(is_true)
    }

    pub(super) fn flag_in(&self, child: &str) -> bool {
        self.word_in(child).is_some_and(is_true)
    }

    pub(super) fn count(&self, attribute: &str) -> Option<u32> {
        self.word(attribute)?.value.parse().ok()
    }

    /// The data that the element's own attributes refer to.
    pub(super) fn reference(&self) -> Option<Reference<'_>> {
        Some(Reference { object: self.word("wdo-name")?, attribute: self.word("name")? })
    }

    /// The data that the element wraps.
    pub(super) fn mapped(&self) -> Option<Reference<'_>> {
        self.child("wdo-attribute")?.reference()
    }

    /// The element's name attribute, and the data that it wraps.
    pub(super) fn named_mapping(&self) -> Option<(Text<'_>, Reference<'_>)> {
        Some((self.word("name")?, self.mapped()?))
    }

    /// The list that this child names.
    pub(super) fn list_in(&self, child: &str) -> Option<Text<'_>> {
        self.child(child)?.word_in("list-wdo-name")
    }

    pub(super) fn is_blank(&self) -> bool {
        self.attributes.is_empty() && self.children.is_empty() && self.text_span.is_none()
    }
}

fn word(value: &str, span: Span) -> Option<Text<'_>> {
    let value = value.trim_ascii();
    if value.is_empty() { None } else { Some(Text { value, span }) }
}

pub(super) fn is_true(word: Text<'_>) -> bool {
    word.value.eq_ignore_ascii_case("true")
}

/// The text in an element that holds translations, or plain English.
pub(super) fn localized(holder: Option<&Element<'_>>) -> LocalizedText {
    holder.map_or_default(|holder| translations(holder).0)
}

/// Likewise, and where each translation stands. Empty translations are left out.
pub(super) fn translations(holder: &Element<'_>) -> (LocalizedText, Vec<Span>) {
    let (mut localized, mut spans) = (LocalizedText::default(), Vec::new());
    let mut add = |locale: String, text: Text<'_>| {
        localized.translations.push((locale, collapse(text.value)));
        spans.push(text.span);
    };
    if let Some(text) = holder.content() {
        add("en".to_owned(), text);
    }
    for entry in holder.all_in("localized-text", "locale") {
        if let (Some(language), Some(text)) = (entry.word("language"), entry.content()) {
            let mut locale = language.value.to_ascii_lowercase();
            if let Some(country) = entry.word("country") {
                locale = format!("{locale}_{}", country.value.to_ascii_uppercase());
            }
            add(locale, text);
        }
    }
    (localized, spans)
}

/// `text` with one space for each run of white space.
pub(super) fn collapse(text: &str) -> String {
    let mut collapsed = String::with_capacity(text.len());
    for word in text.split_ascii_whitespace() {
        if !collapsed.is_empty() {
            collapsed.push(' ');
        }
        collapsed.push_str(word);
    }
    collapsed
}
