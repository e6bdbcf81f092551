//! A definition as it was written: names instead of references, and nothing checked between parts.
//!
//! A reader produces this from a file format, and the resolver turns it into the checked model.

mod work;

use workflow_core::diagnostic::Span;
use workflow_core::model::{Comparison, Gate, LocalizedText};

pub(crate) use work::*;

/// A word or a value, and where it stands.
#[derive(Clone, Copy)]
pub(crate) struct Text<'a> {
    pub value: &'a str,
    pub span: Span,
}

impl std::fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.value)
    }
}

pub(crate) struct Definition<'a> {
    pub name: Text<'a>,
    pub version: u32,
    pub released: Option<bool>,
    pub display_name: LocalizedText,
    pub description: LocalizedText,
    pub metadata: Vec<(&'static str, String)>,
    /// The attributes that the enactment mappings fill.
    pub enacted: Vec<Reference<'a>>,
    pub objects: Vec<DataObject<'a>>,
    pub activities: Vec<Activity<'a>>,
    pub transitions: Vec<Transition<'a>>,
    pub interrupts: Vec<Interrupt<'a>>,
    pub failure_allocation: Option<Allocation<'a>>,
    pub gaps: Gaps,
}

/// What the reader had to leave out because of errors. The rest is still worth checking.
#[derive(Clone, Copy, Default)]
pub(crate) struct Gaps {
    pub any: bool,
    /// A name that does not resolve may be declared in a part that is missing.
    pub data: bool,
    /// Activities, transitions or gates may be missing.
    pub graph: bool,
}

pub(crate) struct DataObject<'a> {
    pub name: Text<'a>,
    pub display_name: LocalizedText,
    pub description: LocalizedText,
    pub is_list: bool,
    /// Whether attributes without a first value start blank.
    pub starts_blank: bool,
    pub attributes: Vec<Attribute<'a>>,
}

pub(crate) struct Attribute<'a> {
    pub name: Text<'a>,
    pub display_name: LocalizedText,
    pub ty: Text<'a>,
    pub is_input: bool,
    pub is_output: bool,
    pub constant: Option<Text<'a>>,
    pub initial: Option<Text<'a>>,
}

/// An attribute of a data object.
#[derive(Clone, Copy)]
pub(crate) struct Reference<'a> {
    /// The object's name, with the index in brackets if there is one.
    pub object: Text<'a>,
    pub attribute: Text<'a>,
}

impl Reference<'_> {
    /// Both names, and whatever stands between them.
    pub(crate) fn span(&self) -> Span {
        let (object, attribute) = (self.object.span, self.attribute.span);
        let (start, end) = (object.start.min(attribute.start), object.end.max(attribute.end));
        Span { start, end, ..attribute }
    }
}

impl std::fmt::Display for Reference<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}.{}", self.object, self.attribute)
    }
}

pub(crate) struct Activity<'a> {
    pub id: Text<'a>,
    pub name: LocalizedText,
    pub description: LocalizedText,
    pub category: Option<&'a str>,
    pub join: Option<(Gate, Span)>,
    pub split: Option<(Gate, Span)>,
    /// The transitions that the split lists.
    pub order: Vec<Text<'a>>,
    pub notification: Option<Notification<'a>>,
    pub work: Work<'a>,
}

pub(crate) struct Transition<'a> {
    pub id: Text<'a>,
    pub from: Text<'a>,
    pub to: Text<'a>,
    pub cancels: bool,
    pub condition: Option<Condition<'a>>,
}

pub(crate) struct Interrupt<'a> {
    pub to: Text<'a>,
    pub event: Option<Event<'a>>,
}

pub(crate) struct Condition<'a> {
    pub formula: Formula<'a>,
    pub span: Span,
}

pub(crate) enum Formula<'a> {
    All(Vec<Formula<'a>>),
    Any(Vec<Formula<'a>>),
    Test(Test<'a>),
}

#[derive(Clone, Copy)]
pub(crate) enum Test<'a> {
    Compare(Operand<'a>, Comparison, Operand<'a>),
    Not(Operand<'a>),
    IsZero(Operand<'a>),
    IsNothing(Operand<'a>),
}

#[derive(Clone, Copy)]
pub(crate) enum Operand<'a> {
    /// A literal in quotes, without them.
    Quoted(Text<'a>),
    /// Any other literal, or a path to data.
    Bare(Text<'a>),
}

impl<'a> Formula<'a> {
    pub(crate) fn each_test(&self, visit: &mut impl FnMut(Test<'a>)) {
        match self {
            Self::All(parts) | Self::Any(parts) => {
                parts.iter().for_each(|part| part.each_test(visit))
            }
            Self::Test(test) => visit(*test),
        }
    }
}
