//! From bytes to a tree of elements that remembers where everything stands.

mod decode;
mod parse;
mod skim;
mod syntax;

use std::borrow::Cow;

use workflow_core::diagnostic::Span;

pub(crate) use decode::decode;
pub(crate) use parse::parse;
pub(crate) use skim::skim;

/// An element of a well-formed document.
pub(crate) struct Element<'a> {
    pub name: &'a str,
    /// The name in the start tag.
    pub span: Span,
    /// The offset after the end tag.
    pub end: u32,
    pub attributes: Vec<Attribute<'a>>,
    pub children: Vec<Element<'a>>,
    /// The character data, with references resolved. White space between elements is left out.
    pub text: Cow<'a, str>,
    /// The character data in the source, without the white space around it.
    pub text_span: Option<Span>,
}

pub(crate) struct Attribute<'a> {
    pub name: &'a str,
    pub name_span: Span,
    /// The value, with references resolved.
    pub value: Cow<'a, str>,
    /// What stands between the quotes.
    pub span: Span,
}

impl<'a> Element<'a> {
    pub(crate) fn attribute(&self, name: &str) -> Option<&Attribute<'a>> {
        self.attributes.iter().find(|attribute| attribute.name == name)
    }

    /// The first child with this name.
    pub(crate) fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    /// Each child with this name.
    pub(crate) fn all(&self, name: &'static str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    /// Each element called `name` in the child called `wrapper`.
    pub(crate) fn all_in(&self, wrapper: &str, name: &'static str) -> impl Iterator<Item = &Self> {
        let children = self.child(wrapper).map_or(&[][..], |wrapper| &wrapper.children);
        children.iter().filter(move |child| child.name == name)
    }
}
