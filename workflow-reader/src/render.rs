//! Turns a diagnostic into text that looks like rustc's.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Element, Group, Origin, Renderer, Snippet};
use workflow_core::diagnostic::{Diagnostic, Level, Span, printable};
use workflow_core::lean::{LeanIterator, LeanVec};

use crate::source::Sources;

/// Of a longer line, such as a whole file without line breaks, only a part is laid out.
const LONGEST_LINE: usize = 2_000;
/// The bytes of such a line that are shown on each side of a place.
const MARGIN: usize = 60;
/// The characters of a message that are shown. It can quote any amount of the definition.
const LONGEST_MESSAGE: usize = 2_000;

/// How a diagnostic is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Plain text.
    Plain,
    /// With the colours of a terminal.
    Colored,
    /// Plain text without the word `error` or `warning`, for a tool that puts its own in front.
    Embedded,
}

/// A place to point at.
struct Mark {
    span: Span,
    kind: AnnotationKind,
    label: Option<String>,
}

/// Source text, after its position if that cannot be told from the text.
type Excerpt<'a> = (Option<Origin<'a>>, Element<'a>);

impl Sources {
    /// The message with its position, the source lines, notes and help. It has no final line break.
    pub fn render(&self, diagnostic: &Diagnostic, style: Style) -> String {
        use annotate_snippets::Level as Heading;

        let heading =
            if diagnostic.level == Level::Error { Heading::ERROR } else { Heading::WARNING };
        let message = harmless(&diagnostic.message);
        let title = match style {
            Style::Embedded => {
                heading.clone().no_name().primary_title(format!("[{}]: {message}", diagnostic.code))
            }
            Style::Plain | Style::Colored => {
                heading.clone().primary_title(message).id(diagnostic.code.name())
            }
        };
        let (mut report, mut group) = (Vec::new(), Group::with_title(title));
        for (origin, snippet) in self.excerpts(diagnostic) {
            if let Some(origin) = origin {
                // In one group with its origin, the snippet would get a second, empty one.
                report.push(group.element(origin));
                group = Group::with_level(heading.clone());
            }
            group = group.element(snippet);
        }
        for note in &diagnostic.notes {
            group = group.element(Heading::NOTE.message(harmless(note)));
        }
        if let Some(help) = &diagnostic.help {
            group = group.element(Heading::HELP.message(harmless(help)));
        }
        report.push(group);
        let renderer = if style == Style::Colored { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&report)
    }

    /// One excerpt for each line that is pointed at, that of the mistake first.
    fn excerpts<'a>(&self, diagnostic: &Diagnostic) -> Vec<Excerpt<'a>> {
        let mut marks =
            vec![Mark { span: diagnostic.span, kind: AnnotationKind::Primary, label: None }];
        for (span, text) in &diagnostic.labels {
            let label = Some(harmless(text));
            if *span == diagnostic.span && marks[0].label.is_none() {
                marks[0].label = label;
            } else {
                marks.push(Mark { span: *span, kind: AnnotationKind::Context, label });
            }
        }
        let part = |mark: &Mark| {
            let Range { start, end } = shown_part(self, mark.span);
            (mark.span.file, start, end)
        };
        let first = part(&marks[0]);
        marks.order_by_key(|mark| (part(mark) != first, part(mark)));
        marks.chunk_by(|a, b| part(a) == part(b)).map(|line| excerpt(self, line)).collect_vec()
    }
}

/// The line in which `span` starts, or the part of a very long line around that point.
fn shown_part(sources: &Sources, span: Span) -> Range<usize> {
    let (text, line) = (sources.text(span.file), sources.line_range(span));
    if line.len() <= LONGEST_LINE {
        return line;
    }
    let at = span.start as usize;
    let start = text.ceil_char_boundary(at.saturating_sub(MARGIN).max(line.start));
    start..text.floor_char_boundary(line.end.min(at + MARGIN)).max(at)
}

fn excerpt<'a>(sources: &Sources, marks: &[Mark]) -> Excerpt<'a> {
    let span = marks[0].span;
    let path = harmless(sources.name(span.file));
    if sources.text(span.file).is_empty() {
        return (None, Origin::path(path).into());
    }
    let (part, location) = (shown_part(sources, span), sources.location(span));
    // The renderer pictures the ASCII controls. The stand-in for the others has their length.
    let text =
        sources.text(span.file)[part.clone()].replace(|c| matches!(c, '\u{80}'..='\u{9f}'), "¤");
    let offset = |at: u32| (at as usize).min(part.end) - part.start;
    let snippet =
        Snippet::source(text).line_start(location.line).annotations(marks.iter().map(|mark| {
            mark.kind.span(offset(mark.span.start)..offset(mark.span.end)).label(mark.label.clone())
        }));
    if part == sources.line_range(span) {
        return (None, snippet.path(path).into());
    }
    (Some(Origin::path(path).line(location.line).char_column(location.column)), snippet.into())
}

/// The start of `text`, made printable.
fn harmless(text: &str) -> String {
    match text.char_indices().nth(LONGEST_MESSAGE) {
        Some((end, _)) => printable(&text[..end]) + "…",
        None => printable(text),
    }
}
