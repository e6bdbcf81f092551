//! Builds a formula from a flat list of expressions with conjunctions and bracket counts.

use workflow_core::diagnostic::{Code, Diagnostic, Span};
use workflow_core::model::Comparison;

use super::Reader;
use crate::definition::{Condition, Formula, Operand, Test, Text};
use crate::limits;
use crate::xml::Element;

/// The whole condition or one pair of brackets, as far as it has been read.
struct Group<'a> {
    /// What stands before the last `or`.
    alternatives: Vec<Formula<'a>>,
    /// What stands after it.
    terms: Vec<Formula<'a>>,
    /// The first `or`.
    or: Option<Span>,
    has_and: bool,
    opened: Span,
}

impl<'a> Group<'a> {
    fn new(opened: Span) -> Self {
        Self { alternatives: Vec::new(), terms: Vec::new(), or: None, has_and: false, opened }
    }

    fn end_alternative(&mut self) {
        self.has_and |= self.terms.len() > 1;
        self.alternatives.push(combine(std::mem::take(&mut self.terms), Formula::All));
    }
}

fn combine<'a>(
    parts: Vec<Formula<'a>>,
    several: fn(Vec<Formula<'a>>) -> Formula<'a>,
) -> Formula<'a> {
    <[_; 1]>::try_from(parts).map_or_else(several, |[only]| only)
}

impl<'a> Reader<'_> {
    pub(super) fn condition_in(&mut self, holder: &'a Element<'a>) -> Option<Condition<'a>> {
        let element = self.intact(holder.child("condition"))?;
        let mut group = Group::new(element.span);
        let mut outer = Vec::new();
        let mut is_complete = true;
        for (position, expression) in element.all("expression").enumerate() {
            // A conjunction links an expression to the one before it.
            if position > 0 && expression.has_keyword("conjunction", "or") {
                group.or = group.or.or(expression.word("conjunction").map(|word| word.span));
                group.end_alternative();
            }
            for span in brackets(expression, "opening-brackets") {
                if outer.len() == limits::NESTING {
                    let message = format!("brackets nest more than {} deep", limits::NESTING);
                    return self.fail(Diagnostic::new(Code::LimitExceeded, span, message));
                }
                outer.push(std::mem::replace(&mut group, Group::new(span)));
            }
            match self.test(expression) {
                Some(test) => group.terms.push(Formula::Test(test)),
                None => is_complete = false,
            }
            for span in brackets(expression, "closing-brackets") {
                let Some(around) = outer.pop() else {
                    return self.invalid(span, "this closes a bracket that was never opened");
                };
                let formula = self.close(std::mem::replace(&mut group, around));
                group.terms.push(formula);
            }
        }
        if !outer.is_empty() {
            return self.invalid(group.opened, "this opens a bracket that is never closed");
        }
        is_complete.then(|| Condition { formula: self.close(group), span: element.span })
    }

    fn close(&mut self, mut group: Group<'a>) -> Formula<'a> {
        group.end_alternative();
        if let (Some(or), true) = (group.or, group.has_and) {
            let message = "this condition mixes `and` and `or` without brackets";
            self.report.push(
                Diagnostic::new(Code::MixedConjunctions, or, message)
                    .note("`and` binds tighter: `a or b and c` means `a or (b and c)`")
                    .help("say what is meant with `opening-brackets` and `closing-brackets`"),
            );
        }
        combine(group.alternatives, Formula::Any)
    }

    fn test(&mut self, expression: &'a Element<'a>) -> Option<Test<'a>> {
        let right = self.operand(expression.word("data-item-rhs")?)?;
        let (left, operation) = (expression.word("data-item-lhs"), expression.word("operation"));
        if let Some(function) = expression.word("function") {
            if let Some(extra) = left.or(operation) {
                let message = format!("`{function}` takes only `data-item-rhs`");
                return self.invalid(extra.span, &message);
            }
            return Some(match function.value.to_ascii_lowercase().as_str() {
                "not" => Test::Not(right),
                "iszero" => Test::IsZero(right),
                _ => Test::IsNothing(right),
            });
        }
        let (Some(left), Some(operation)) = (left, operation) else {
            let message = "an expression needs `data-item-lhs` and `operation`, or a `function`";
            return self.invalid(expression.span, message);
        };
        Some(Test::Compare(self.operand(left)?, self.comparison(operation)?, right))
    }

    fn comparison(&mut self, operation: Text<'_>) -> Option<Comparison> {
        use Comparison::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual};

        let all = [Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual];
        let mut symbol = operation.value.to_owned();
        // Cúram's own guide escapes operators up to three times.
        if let Some(escaped) = symbol.strip_prefix('&') {
            symbol = escaped.trim_start_matches("amp;").replace("lt;", "<").replace("gt;", ">");
        }
        all.into_iter().find(|comparison| comparison.symbol() == symbol).or_else(|| {
            let message = format!("unknown operation `{operation}`");
            let expected = workflow_core::diagnostic::one_of(all.map(Comparison::symbol));
            let error = Diagnostic::new(Code::InvalidCondition, operation.span, message);
            self.fail(error.help(format!("expected {expected}")))
        })
    }

    fn operand(&mut self, text: Text<'a>) -> Option<Operand<'a>> {
        for quote in ["\"", "&quot;"] {
            if let Some(rest) = text.value.strip_prefix(quote) {
                return match rest.strip_suffix(quote) {
                    Some(value) => Some(Operand::Quoted(Text { value, ..text })),
                    None => self.invalid(text.span, "this string has no closing quote"),
                };
            }
        }
        Some(Operand::Bare(text))
    }

    fn invalid<T>(&mut self, span: Span, message: &str) -> Option<T> {
        self.fail(Diagnostic::new(Code::InvalidCondition, span, message))
    }
}

/// The attribute's span, once for each bracket that it counts.
fn brackets(expression: &Element<'_>, attribute: &str) -> impl Iterator<Item = Span> + use<> {
    let span = expression.word(attribute).map_or(expression.span, |count| count.span);
    std::iter::repeat_n(span, expression.count(attribute).unwrap_or(0) as usize)
}
