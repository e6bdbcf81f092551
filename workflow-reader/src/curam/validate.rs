//! Checks a tree against the schema, so that the reader can rely on its shape.

use workflow_core::diagnostic::{Code, Diagnostic, Level, Report, Span};
use workflow_core::lean::LeanVec;

use super::schema::{Area, Format, Kind, PROCESS};
use crate::definition::{Gaps, Text};
use crate::xml::{Attribute, Element};

/// Where a tree breaks the schema.
#[derive(Default)]
pub(super) struct Damage {
    pub gaps: Gaps,
    /// The offsets of the errors, in order.
    offsets: Vec<u32>,
}

impl Damage {
    pub(super) fn touches(&self, element: &Element<'_>) -> bool {
        let next = self.offsets.partition_point(|&offset| offset < element.span.start);
        self.offsets.get(next).is_some_and(|&offset| offset < element.end)
    }
}

pub(super) fn validate(root: &Element<'_>, report: &mut Report) -> Damage {
    let mut validator = Validator { report, damage: Damage::default() };
    validator.element(root, &PROCESS, Area::Everything);
    validator.damage.offsets.order_by(Ord::cmp);
    validator.damage
}

struct Validator<'r> {
    report: &'r mut Report,
    damage: Damage,
}

impl Validator<'_> {
    fn element(&mut self, element: &Element<'_>, kind: &Kind, area: Area) {
        let area = kind.area.unwrap_or(area);
        self.attributes(element, kind, area);
        self.text(element, kind, area);
        self.children(element, kind, area);
    }

    fn attributes(&mut self, element: &Element<'_>, kind: &Kind, area: Area) {
        let (mut known, mut has_unknown) = (0, false);
        for attribute in &element.attributes {
            let name = attribute.name;
            if let Some(rule) = kind.attributes.iter().find(|rule| rule.name == name) {
                known += 1;
                let value = Text { value: attribute.value.trim_ascii(), span: attribute.span };
                self.value(name, value, rule.format, area);
                if rule.is_required && value.value.is_empty() {
                    let message = format!("`{name}` is empty");
                    self.error(
                        area,
                        Diagnostic::new(Code::InvalidValue, attribute.name_span, message),
                    );
                }
            } else if self.report.is_flooded(element.span.file) {
                return;
            } else if name != "xmlns" && !name.starts_with("xmlns:") && !name.starts_with("xsi:") {
                let message = format!("unknown attribute `{name}` on `<{}>`", element.name);
                let error = Diagnostic::new(Code::UnknownAttribute, attribute.name_span, message);
                has_unknown |=
                    self.unknown(area, error, name, kind.attributes.iter().map(|it| it.name));
            }
        }
        // What is missing is most likely the misspelt one.
        if has_unknown || known == kind.attributes.len() {
            return;
        }
        let has_stray = |name| {
            let mut strays =
                element.children.iter().filter(|it| kind.child_rule(it.name).is_none());
            strays.any(|stray| stray.attribute(name).is_some())
        };
        for rule in kind.attributes {
            // It is on an element that should not be there, which is the error.
            if has_stray(rule.name) && self.is_error(Code::UnknownElement) {
                continue;
            }
            if rule.is_required && element.attribute(rule.name).is_none() {
                let message = format!("`<{}>` needs the attribute `{}`", element.name, rule.name);
                self.error(area, Diagnostic::new(Code::MissingAttribute, element.span, message));
            }
        }
    }

    fn text(&mut self, element: &Element<'_>, kind: &Kind, area: Area) {
        let name = element.name;
        let (span, message) = match (kind.text, element.text_span) {
            (None, None) => return,
            (None, Some(span)) => (span, format!("`<{name}>` cannot contain text")),
            (Some(_), Some(span))
                if kind.child_rules().any(|it| element.child(it.name).is_some()) =>
            {
                (span, format!("`<{name}>` can contain text or elements, but not both"))
            }
            (Some(Format::Name), _) if element.text.trim_ascii().is_empty() => {
                if !element.children.is_empty() && self.is_error(Code::UnknownElement) {
                    return;
                }
                (element.span, format!("`<{name}>` is empty"))
            }
            (Some(format), span) => {
                let value =
                    Text { value: element.text.trim_ascii(), span: span.unwrap_or(element.span) };
                return self.value(name, value, format, area);
            }
        };
        self.error(area, Diagnostic::new(Code::InvalidValue, span, message));
    }

    fn value(&mut self, name: &str, text: Text<'_>, format: Format, area: Area) {
        let invalid = || {
            Diagnostic::new(Code::InvalidValue, text.span, format!("`{name}` cannot be `{text}`"))
        };
        let keywords = match format {
            Format::Any | Format::Name => return,
            _ if text.value.is_empty() => return,
            Format::Count if text.value.parse::<u32>().is_ok() => return,
            Format::Count => {
                return self.error(area, invalid().help("expected a whole number from 0"));
            }
            Format::Boolean => &["true", "false"],
            Format::Keyword(keywords) => keywords,
        };
        if !keywords.iter().any(|keyword| keyword.eq_ignore_ascii_case(text.value)) {
            self.unknown(area, invalid(), text.value, keywords.iter().copied());
        }
    }

    fn children(&mut self, element: &Element<'_>, kind: &Kind, area: Area) {
        // One bit for each rule that has matched.
        let mut matched = 0_u32;
        let mut has_unknown = false;
        for child in &element.children {
            if self.damage.gaps.any && self.report.is_flooded(element.span.file) {
                return;
            }
            let name = child.name;
            let Some((position, rule)) = kind.child_rule(name) else {
                let message = format!("unknown element `<{name}>` in `<{}>`", element.name);
                let mut error = Diagnostic::new(Code::UnknownElement, child.span, message);
                let belongs_above = |it: &Attribute<'_>| {
                    kind.attributes.iter().any(|rule| rule.is_required && rule.name == it.name)
                        && element.attribute(it.name).is_none()
                };
                if child.attributes.iter().any(belongs_above) {
                    error = error.help(format!("put its attributes on `<{}>`", element.name));
                }
                has_unknown |=
                    self.unknown(area, error, name, kind.child_rules().map(|it| it.name));
                continue;
            };
            if matched & (1 << position) != 0 && !rule.repeats {
                let first = element.child(name).unwrap_or(child);
                self.error(area, duplicate(element, first, child));
            }
            matched |= 1 << position;
            self.element(child, rule.kind, area);
        }
        // Misspelt or stray content has been reported, and probably stands for what is missing.
        if has_unknown || element.text_span.is_some() {
            return;
        }
        let mut position = 0;
        for &group in kind.children {
            for rule in group {
                if rule.is_required && matched & (1 << position) == 0 {
                    let message = format!("`<{}>` needs `<{}>`", element.name, rule.name);
                    self.error(area, Diagnostic::new(Code::MissingElement, element.span, message));
                }
                position += 1;
            }
        }
    }

    /// Reports an unknown word, and tells whether that is an error at the chosen lint level.
    fn unknown<'a>(
        &mut self,
        area: Area,
        error: Diagnostic,
        word: &str,
        known: impl Iterator<Item = &'a str>,
    ) -> bool {
        let (is_error, span) = (self.is_error(error.code), error.span);
        if self.report.level(error.code) != Level::Allow {
            self.report.unknown::<()>(error, word, known);
        }
        if is_error {
            self.mark(area, span);
        }
        is_error
    }

    fn is_error(&self, code: Code) -> bool {
        self.report.level(code) == Level::Error
    }

    fn error(&mut self, area: Area, error: Diagnostic) {
        self.mark(area, error.span);
        self.report.push(error);
    }

    fn mark(&mut self, area: Area, span: Span) {
        let Damage { gaps, offsets } = &mut self.damage;
        gaps.any = true;
        gaps.data |= matches!(area, Area::Everything | Area::Data);
        gaps.graph |= matches!(area, Area::Everything | Area::Graph);
        offsets.push(span.start);
    }
}

pub(super) fn duplicate(
    parent: &Element<'_>,
    first: &Element<'_>,
    second: &Element<'_>,
) -> Diagnostic {
    let message = if first.name == second.name {
        format!("`<{}>` can have only one `<{}>`", parent.name, first.name)
    } else {
        format!(
            "`<{}>` can have `<{}>` or `<{}>`, but not both",
            parent.name, first.name, second.name
        )
    };
    Diagnostic::new(Code::DuplicateElement, second.span, message)
        .label(first.span, "the other is here")
}
