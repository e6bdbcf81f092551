//! Builds the tree, and refuses what is not well-formed.

use std::borrow::Cow;
use std::ops::Range;

use quick_xml::escape::{EscapeError, resolve_xml_entity};
use quick_xml::events::attributes::{self, AttrError, Attributes};
use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::{Error, Reader, XmlVersion};
use workflow_core::diagnostic::{Code, Diagnostic, FileId, Span};

use super::syntax::{forbidden_character, is_name};
use super::{Attribute, Element};
use crate::limits;

type Result<T> = std::result::Result<T, Box<Diagnostic>>;

/// The root element of a decoded file, or the first thing that is wrong with it.
pub(crate) fn parse(text: &str, file: FileId) -> Result<Element<'_>> {
    let mut parser = Parser { text, file, open: Vec::new(), root: None };
    parser.check_start()?;
    let mut reader = Reader::from_str(text);
    reader.config_mut().check_comments = true;
    loop {
        let start = reader.buffer_position() as usize;
        let event = match reader.read_event() {
            Ok(event) => event,
            Err(error) => return Err(parser.refuse(&error, reader.error_position() as usize)),
        };
        let range = start..reader.buffer_position() as usize;
        match event {
            Event::Start(tag) => parser.start(&tag, start)?,
            Event::End(_) => parser.end(range.end),
            Event::Empty(tag) => {
                parser.start(&tag, start)?;
                parser.end(range.end);
            }
            Event::Text(_) => parser.characters(range)?,
            Event::CData(data) => parser.append(data.into_inner(), range)?,
            Event::GeneralRef(reference) => parser.reference(&reference, range)?,
            Event::Decl(_) if start > 0 => {
                return parser.error(range, "the XML declaration must be the very first thing");
            }
            Event::Decl(declaration) => {
                declaration.xml_version().map_err(|error| parser.refuse(&error, start))?;
                parser.declaration(range)?;
            }
            Event::DocType(doctype) => parser.doctype(&doctype, range)?,
            Event::Comment(_) | Event::PI(_) => {}
            Event::Eof => return parser.finish(),
        }
    }
}

struct Parser<'a> {
    text: &'a str,
    file: FileId,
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

    fn start(&mut self, tag: &BytesStart<'_>, at: usize) -> Result<()> {
        // The tag is cut from the text again, because the event lends out nothing that outlives it.
        let content = &self.text[at + 1..at + 1 + tag.len()];
        let name = &content[..tag.name().0.len()];
        let range = self.range_of(name);
        if !is_name(name) {
            return self.bad_name(name, at..range.end, "element");
        }
        if self.root.is_some() {
            return self.error(range, format!("`<{name}>` is a second root element"));
        }
        let span = Span::new(self.file, range);
        if self.open.len() == limits::NESTING {
            let message = format!("elements nest more than {} deep", limits::NESTING);
            return Err(Box::new(Diagnostic::new(Code::LimitExceeded, span, message)));
        }
        let mut attributes = Vec::new();
        if content.len() > name.len() {
            for attribute in Attributes::new(content, name.len()) {
                match attribute {
                    Ok(attribute) => attributes.push(self.attribute(&attribute)?),
                    Err(error) => return self.bad_attribute(&error, at + 1),
                }
            }
        }
        let (children, text) = (Vec::new(), Cow::Borrowed(""));
        self.open.push(Element { name, span, end: 0, attributes, children, text, text_span: None });
        Ok(())
    }

    fn end(&mut self, at: usize) {
        // The reader has refused an end tag that closes nothing.
        let Some(mut element) = self.open.pop() else { return };
        element.end = at as u32;
        match self.open.last_mut() {
            Some(parent) => parent.children.push(element),
            None => self.root = Some(element),
        }
    }

    fn attribute(&self, raw: &attributes::Attribute<'a>) -> Result<Attribute<'a>> {
        let name = raw.key.0;
        let (name_range, range) = (self.range_of(name), self.range_of(&raw.value));
        if !is_name(name) {
            return self.bad_name(name, name_range, "attribute");
        }
        if !self.text.as_bytes()[name_range.start - 1].is_ascii_whitespace() {
            return self.error(name_range, format!("a space is missing before `{name}`"));
        }
        if let Some(at) = raw.value.find('<') {
            let at = self.character_at(range.start + at);
            return self.error(at, "`<` must be written `&lt;` in an attribute value");
        }
        let value = match raw.normalized_value_with(XmlVersion::Implicit1_0, 1, resolve_xml_entity)
        {
            Ok(value) => value,
            Err(Error::Escape(EscapeError::UnrecognizedEntity(_, entity))) => {
                return self.unknown_entity(&entity, range);
            }
            Err(Error::Escape(EscapeError::UnterminatedEntity(_))) => {
                return self.error(range, "`&` must be written `&amp;`");
            }
            Err(error) => return self.error(range, error.to_string()),
        };
        if let Cow::Owned(resolved) = &value
            && let Some((_, c)) = forbidden_character(resolved)
        {
            return self.forbidden(c, range);
        }
        let (name_span, span) = (Span::new(self.file, name_range), Span::new(self.file, range));
        Ok(Attribute { name, name_span, value, span })
    }

    fn bad_name<T>(&self, name: &str, range: Range<usize>, kind: &str) -> Result<T> {
        // Text pasted from a web page has no-break spaces, which look like any other.
        let Some((at, space)) = name.char_indices().find(|(_, c)| c.is_whitespace()) else {
            return self.error(range, format!("`{name}` is not a valid {kind} name"));
        };
        let message = format!("U+{:04X} is no space in XML; use a plain one", u32::from(space));
        self.error(self.character_at(self.range_of(name).start + at), message)
    }

    fn bad_attribute(&self, error: &AttrError, tag: usize) -> Result<()> {
        let (at, message) = match *error {
            AttrError::ExpectedName(at) => (at, "expected the name of an attribute"),
            AttrError::ExpectedEq(at) => (at, "expected `=` after the attribute's name"),
            AttrError::ExpectedValue(at) => (at, "expected a value after `=`"),
            AttrError::UnquotedValue(at) => (at, "an attribute's value must be in quotes"),
            AttrError::ExpectedQuote(at, _) => (at, "the attribute's value has no closing quote"),
            AttrError::Duplicated(at, _) => (at, "the element has this attribute twice"),
        };
        self.error(self.character_at(tag + at), message)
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

    /// A misspelt `encoding` would have the file read as UTF-8.
    fn declaration(&self, range: Range<usize>) -> Result<()> {
        let start = range.start + "<?".len();
        for attribute in Attributes::new(&self.text[start..range.end - "?>".len()], "xml".len()) {
            match attribute.map(|it| (it.key.0, it.value)) {
                Ok(("version" | "encoding", _)) => {}
                Ok(("standalone", value)) if matches!(&*value, "yes" | "no") => {}
                Ok((name, _)) => {
                    let message = "the XML declaration takes `version`, `encoding`, and \
                        `standalone` with `yes` or `no`";
                    return self.error(self.range_of(name), message);
                }
                Err(error) => return self.bad_attribute(&error, start),
            }
        }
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

    fn unknown_entity<T>(&self, entity: &str, range: Range<usize>) -> Result<T> {
        let message = format!("unknown entity `&{entity};`: write the character, or its number");
        self.error(range, message)
    }

    fn forbidden<T>(&self, c: char, range: Range<usize>) -> Result<T> {
        self.error(range, format!("XML does not allow the character U+{:04X}", u32::from(c)))
    }

    fn error<T>(&self, range: Range<usize>, message: impl Into<String>) -> Result<T> {
        Err(Box::new(Diagnostic::new(Code::MalformedXml, Span::new(self.file, range), message)))
    }

    /// Where a slice of the text lies in it. quick-xml tells no positions inside a tag.
    fn range_of(&self, slice: &str) -> Range<usize> {
        self.text.substr_range(slice).expect("quick-xml borrows from the text").into()
    }

    fn character_at(&self, at: usize) -> Range<usize> {
        let start = self.text.floor_char_boundary(at);
        start..self.text.ceil_char_boundary(start + 1)
    }
}

fn extend<'a>(text: &mut Cow<'a, str>, piece: Cow<'a, str>) {
    if text.is_empty() {
        *text = piece;
    } else {
        text.to_mut().push_str(&piece);
    }
}
