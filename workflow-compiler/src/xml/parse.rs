//! Builds the tree, and refuses what is not well-formed.

use std::borrow::Cow;
use std::ops::Range;

use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesRef, Event};
use quick_xml::{Error, Reader};

use super::Element;
use super::syntax::{forbidden_character, leading_name};
use crate::diagnostic::{Code, Diagnostic, FileId, Span};
use crate::limits;

pub(super) type Result<T> = std::result::Result<T, Box<Diagnostic>>;

/// The root element of a decoded file, or the first thing that is wrong with it.
pub(crate) fn parse(text: &str, file: FileId) -> Result<Element<'_>> {
    let mut parser = Parser { text, file, open: Vec::new(), root: None };
    parser.check_start()?;
    let mut reader = Reader::from_str(text);
    reader.config_mut().check_comments = true;
    let mut end = 0;
    loop {
        let start = end;
        let event = match reader.read_event() {
            Ok(event) => event,
            Err(error) => return Err(parser.refuse(&error, reader.error_position() as usize)),
        };
        end = reader.buffer_position() as usize;
        let range = start..end;
        match event {
            Event::Start(_) => {
                let element = parser.element(start + 1..end - 1)?;
                parser.open.push(element);
            }
            Event::End(_) => {
                // The reader has refused an end tag that closes nothing.
                if let Some(element) = parser.open.pop() {
                    parser.close(element, end);
                }
            }
            Event::Empty(_) => parser.close(parser.element(start + 1..end - 2)?, end),
            Event::Text(_) => parser.characters(range)?,
            Event::CData(data) => parser.append(data.into_inner(), range)?,
            Event::GeneralRef(reference) => parser.reference(&reference, range)?,
            Event::Decl(_) if start > 0 => {
                return parser.error(range, "the XML declaration must be the very first thing");
            }
            Event::Decl(declaration) => {
                declaration.xml_version().map_err(|error| parser.refuse(&error, start))?;
            }
            Event::DocType(doctype) => parser.doctype(&doctype, range)?,
            Event::Comment(_) | Event::PI(_) => {}
            Event::Eof => return parser.finish(),
        }
    }
}

pub(crate) fn too_deep(name: Span) -> Diagnostic {
    let message = format!("elements nest more than {} deep", limits::NESTING);
    Diagnostic::new(Code::LimitExceeded, name, message)
}

pub(super) struct Parser<'a> {
    pub text: &'a str,
    pub file: FileId,
    open: Vec<Element<'a>>,
    root: Option<Element<'a>>,
}

impl<'a> Parser<'a> {
    fn check_start(&self) -> Result<()> {
        let content = self.text.trim_ascii_start();
        let at = self.text.len() - content.len();
        if !content.starts_with('<') {
            let message =
                if content.is_empty() { "the file is empty" } else { "the file is not XML" };
            let span = Span::new(self.file, self.character_at(at));
            return Err(Box::new(Diagnostic::new(Code::NotAWorkflow, span, message)));
        }
        match forbidden_character(self.text) {
            Some((at, c)) => self.forbidden(c, self.character_at(at)),
            None => Ok(()),
        }
    }

    /// The element that a tag begins, from the part of the text between its brackets.
    fn element(&self, part: Range<usize>) -> Result<Element<'a>> {
        let content = &self.text[part.start..part.end];
        let name = leading_name(content);
        let end = part.start + name.len();
        if name.is_empty() || end < part.end && self.text.as_bytes()[end] > b' ' {
            let word = content.split([' ', '\n', '\t']).next().unwrap_or_default();
            return self.invalid_name(word, "element", part.start - 1..part.start + word.len());
        }
        if self.root.is_some() {
            return self.error(part.start..end, format!("`<{name}>` is a second root element"));
        }
        let span = Span::new(self.file, part.start..end);
        if self.open.len() == limits::NESTING {
            return Err(Box::new(too_deep(span)));
        }
        let attributes = if end < part.end { self.attributes(end..part.end)? } else { Vec::new() };
        let (children, text) = (Vec::new(), Cow::Borrowed(""));
        Ok(Element { name, span, end: 0, attributes, children, text, text_span: None })
    }

    fn close(&mut self, mut element: Element<'a>, end: usize) {
        element.end = end as u32;
        match self.open.last_mut() {
            Some(parent) => parent.children.push(element),
            None => self.root = Some(element),
        }
    }

    fn characters(&mut self, range: Range<usize>) -> Result<()> {
        let piece = &self.text[range.clone()];
        let visible = piece.trim_ascii();
        if visible.is_empty() {
            // Space is only worth keeping where it can be part of a value.
            if let Some(element) = self.open.last_mut()
                && element.children.is_empty()
            {
                extend(&mut element.text, Cow::Borrowed(piece));
            }
            return Ok(());
        }
        if let Some(at) = piece.match_indices(']').find(|&(at, _)| piece[at..].starts_with("]]>")) {
            let at = range.start + at.0;
            return self.error(at..at + 3, "`]]>` must be written `]]&gt;`");
        }
        self.append(Cow::Borrowed(piece), self.range_of(visible))
    }

    fn reference(&mut self, reference: &BytesRef<'_>, range: Range<usize>) -> Result<()> {
        let piece = match reference.resolve_char_ref() {
            Ok(Some(c)) => Cow::Owned(c.to_string()),
            Ok(None) => match resolve_xml_entity(reference) {
                Some(text) => Cow::Borrowed(text),
                None => return self.unknown_entity(reference, range),
            },
            Err(error) => return self.error(range, error.to_string()),
        };
        match forbidden_character(&piece) {
            Some((_, c)) => self.forbidden(c, range),
            None => self.append(piece, range),
        }
    }

    fn append(&mut self, piece: Cow<'a, str>, range: Range<usize>) -> Result<()> {
        let Some(element) = self.open.last_mut() else {
            return self.error(range, "there is text outside the root element");
        };
        extend(&mut element.text, piece);
        let span = Span::new(self.file, range);
        element.text_span.get_or_insert(span).end = span.end;
        Ok(())
    }

    fn doctype(&self, doctype: &str, range: Range<usize>) -> Result<()> {
        if self.root.is_some() || !self.open.is_empty() {
            return self.error(range, "a DOCTYPE must come before the root element");
        }
        if doctype.trim_ascii_end().ends_with(']') {
            let message = "a DOCTYPE may not declare anything: entities are never expanded";
            return self.error(range, message);
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Element<'a>> {
        if let Some(element) = self.open.last() {
            let message = format!("the file ends before `<{}>` is closed", element.name);
            return self.error(self.range_of(element.name), message);
        }
        self.root.take().ok_or_else(|| {
            let span = Span::new(self.file, 0..0);
            Box::new(Diagnostic::new(Code::NotAWorkflow, span, "the file has no element"))
        })
    }

    fn refuse(&self, error: &Error, at: usize) -> Box<Diagnostic> {
        use quick_xml::errors::IllFormedError::{MismatchedEndTag, UnclosedReference};

        let malformed = |message| {
            Diagnostic::new(
                Code::MalformedXml,
                Span::new(self.file, self.character_at(at)),
                message,
            )
        };
        Box::new(match (error, self.open.last()) {
            (Error::IllFormed(mismatch @ MismatchedEndTag { .. }), Some(open)) => {
                malformed(mismatch.to_string()).label(open.span, "this element is still open")
            }
            (Error::IllFormed(UnclosedReference), _) => {
                malformed("`&` must be written `&amp;`".into())
            }
            (Error::IllFormed(error), _) => malformed(error.to_string()),
            (Error::Syntax(error), _) => malformed(error.to_string()),
            _ => malformed(error.to_string()),
        })
    }

    pub(super) fn invalid_name<T>(&self, word: &str, of: &str, range: Range<usize>) -> Result<T> {
        self.error(range, format!("`{word}` is not a valid {of} name"))
    }

    pub(super) fn unknown_entity<T>(&self, entity: &str, range: Range<usize>) -> Result<T> {
        let message = format!("unknown entity `&{entity};`: write the character, or its number");
        self.error(range, message)
    }

    pub(super) fn forbidden<T>(&self, c: char, range: Range<usize>) -> Result<T> {
        self.error(range, format!("XML does not allow the character U+{:04X}", u32::from(c)))
    }

    pub(super) fn error_at<T>(&self, at: usize, message: &str) -> Result<T> {
        self.error(self.character_at(at), message)
    }

    pub(super) fn error<T>(&self, range: Range<usize>, message: impl Into<String>) -> Result<T> {
        Err(Box::new(Diagnostic::new(Code::MalformedXml, Span::new(self.file, range), message)))
    }

    /// Where a slice of the text lies in it.
    fn range_of(&self, slice: &str) -> Range<usize> {
        let start = slice.as_ptr() as usize - self.text.as_ptr() as usize;
        start..start + slice.len()
    }

    fn character_at(&self, at: usize) -> Range<usize> {
        let start = (0..=at.min(self.text.len())).rfind(|&at| self.text.is_char_boundary(at));
        let start = start.unwrap_or(0);
        start..start + self.text[start..].chars().next().map_or(0, char::len_utf8)
    }
}

fn extend<'a>(text: &mut Cow<'a, str>, piece: Cow<'a, str>) {
    if text.is_empty() {
        *text = piece;
    } else {
        text.to_mut().push_str(&piece);
    }
}
