//! Reads the attributes of a tag.
//!
//! quick-xml's iterator tells no positions and lets ill-formed attributes through. Checking behind
//! it took a third of the time of an unoptimised parse, so this reads them in one pass.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::Range;

use quick_xml::escape::{EscapeError, resolve_xml_entity};
use quick_xml::events::attributes;
use quick_xml::name::QName;
use quick_xml::{Error, XmlVersion};

use super::parse::{Parser, Result};
use super::syntax::{forbidden_character, leading_name, skip};
use super::{Attribute, find_named};
use crate::diagnostic::Span;

/// Among so many attributes, looking at each finds a repeated name faster than hashing does.
const FEW: usize = 16;

impl<'a> Parser<'a> {
    /// The attributes in a part of the text that begins after an element's name.
    pub(super) fn attributes(&self, part: Range<usize>) -> Result<Vec<Attribute<'a>>> {
        let (mut attributes, mut many) = (Vec::new(), None);
        let mut at = part.start;
        loop {
            let mut rest = &self.text.as_bytes()[at..part.end];
            skip!(rest, b' ' | b'\n' | b'\t');
            if rest.is_empty() {
                return Ok(attributes);
            }
            let start = part.end - rest.len();
            let attribute = self.attribute(start..part.end)?;
            let name = attribute.name;
            if start == at {
                return self.error(
                    start..start + name.len(),
                    format!("a space is missing before `{name}`"),
                );
            }
            let is_repeated = if attributes.len() < FEW {
                find_named!(&attributes, name).is_some()
            } else {
                let names = || attributes.iter().map(|it| it.name).collect::<HashSet<_>>();
                !many.get_or_insert_with(names).insert(name)
            };
            if is_repeated {
                return self.error_at(start, "the element has this attribute twice");
            }
            at = attribute.span.end as usize + 1;
            attributes.push(attribute);
        }
    }

    /// The attribute that a part of the text begins with.
    fn attribute(&self, part: Range<usize>) -> Result<Attribute<'a>> {
        let text = &self.text[part.start..part.end];
        let name = leading_name(text);
        let mut rest = text.as_bytes().split_at(name.len()).1;
        if name.is_empty() || !matches!(rest, [] | [b'=' | b' ' | b'\n' | b'\t', ..]) {
            return match text.split(['=', ' ', '\n', '\t']).next() {
                None | Some("") => self.error_at(part.start, "expected the name of an attribute"),
                Some(word) => {
                    self.invalid_name(word, "attribute", part.start..part.start + word.len())
                }
            };
        }
        skip!(rest, b' ' | b'\n' | b'\t');
        let [b'=', after @ ..] = rest else {
            return self.error_at(part.end - rest.len(), "expected `=` after the attribute's name");
        };
        rest = after;
        skip!(rest, b' ' | b'\n' | b'\t');
        let (quote, mut rest) = match rest {
            [quote @ (b'"' | b'\''), after @ ..] => (*quote, after),
            [] => return self.error_at(part.end, "expected a value after `=`"),
            _ => {
                return self
                    .error_at(part.end - rest.len(), "an attribute's value must be in quotes");
            }
        };

        let (start, mut is_plain) = (part.end - rest.len(), true);
        loop {
            skip!(rest, b'='..=0xff | b'('..=b';');
            let [byte, after @ ..] = rest else {
                return self.error_at(part.end, "the attribute's value has no closing quote");
            };
            match *byte {
                b'<' => {
                    let message = "`<` must be written `&lt;` in an attribute value";
                    return self.error_at(part.end - rest.len(), message);
                }
                b'&' | b'\n' | b'\t' => is_plain = false,
                byte if byte == quote => break,
                _ => {}
            }
            rest = after;
        }
        let end = part.end - rest.len();
        Ok(Attribute {
            name,
            name_span: Span::new(self.file, part.start..part.start + name.len()),
            value: if is_plain {
                Cow::Borrowed(&self.text[start..end])
            } else {
                self.normalized(name, start..end)?
            },
            span: Span::new(self.file, start..end),
        })
    }

    /// A value with its references resolved, and with spaces for line breaks.
    fn normalized(&self, name: &'a str, range: Range<usize>) -> Result<Cow<'a, str>> {
        let raw =
            attributes::Attribute { key: QName(name), value: self.text[range.clone()].into() };
        match raw.normalized_value_with(XmlVersion::Implicit1_0, 1, resolve_xml_entity) {
            Ok(value) => match forbidden_character(&value) {
                Some((_, c)) => self.forbidden(c, range),
                None => Ok(value),
            },
            Err(Error::Escape(EscapeError::UnrecognizedEntity(_, entity))) => {
                self.unknown_entity(&entity, range)
            }
            Err(Error::Escape(EscapeError::UnterminatedEntity(_))) => {
                self.error(range, "`&` must be written `&amp;`")
            }
            Err(error) => self.error(range, error.to_string()),
        }
    }
}
