//! Tests for a text that the event or the attribute can never have.

use std::cell::OnceCell;

use workflow_core::diagnostic::{Code, Diagnostic, Span};
use workflow_core::flow::{Effect, Written};
use workflow_core::lean::{LeanIterator, LeanVec};
use workflow_core::map::{Map, Set};
use workflow_core::model::{
    ActivityId, AttributeId, Comparison, EventValue, Formula, Operand, Origin, Outcome, Value, Work,
};

use crate::Lints;

/// How many of the right texts are listed.
const SHOWN: usize = 8;

/// Sorted, and without repeats.
type Texts = Vec<String>;

pub(super) struct Typos<'l, 'a> {
    lints: &'l Lints<'a>,
    /// The events of the activity that was looked at last.
    events: Option<(ActivityId, Texts)>,
    /// All that can be stored in each attribute, or nothing if it gets texts from outside too.
    stored: OnceCell<Map<AttributeId, Texts>>,
}

pub(super) struct Typo {
    span: Span,
    /// What is tested.
    subject: String,
    pub advice: String,
}

impl Typo {
    /// For a condition that is not impossible as a whole.
    pub fn report(self, transition: &str) -> Diagnostic {
        let Self { span, subject, advice } = self;
        let message = format!("transition `{transition}` tests for what {subject} can never be");
        Diagnostic::new(Code::ImpossibleCondition, span, message).help(advice)
    }
}

impl<'l, 'a> Typos<'l, 'a> {
    pub fn new(lints: &'l Lints<'a>) -> Self {
        Self { lints, events: None, stored: OnceCell::new() }
    }

    /// The first such test in a condition of the activity's split.
    pub fn find(&mut self, activity: ActivityId, formula: &Formula) -> Option<Typo> {
        let (left, right) = match formula {
            Formula::All(parts) | Formula::Any(parts) => {
                return parts.iter().find_map(|part| self.find(activity, part));
            }
            Formula::Compare(left, Comparison::Equal | Comparison::NotEqual, right) => {
                (left, right)
            }
            _ => return None,
        };
        let Operand::Literal(Value::String(text)) = &right.operand else { return None };
        let lints = self.lints;
        let (texts, attribute) = match left.operand {
            Operand::Outcome(Outcome::Event(EventValue::Name)) => {
                self.events.take_if(|(other, _)| *other != activity);
                (&self.events.get_or_insert_with(|| (activity, events(lints, activity))).1, None)
            }
            Operand::Place(place) if lints.chosen().contains(&place.attribute) => {
                let stored = self.stored.get_or_init(|| stored(lints));
                (stored.get(&place.attribute)?, Some(place.attribute))
            }
            _ => return None,
        };
        // The empty text stands for no event or no answer.
        if text.is_empty() || texts.is_empty() || texts.binary_search(text).is_ok() {
            return None;
        }
        let (subject, advice) = match attribute {
            None => ("the event".into(), "the activity does not await that event; it awaits"),
            Some(id) => (format!("`{}`", lints.workflow.attribute_path(id)), "it only ever gets"),
        };
        let shown = texts.iter().filter(|text| !text.is_empty()).take(SHOWN);
        let shown = shown.map(|text| format!("`{text}`")).collect_vec();
        let more = if texts.len() > SHOWN { " and more" } else { "" };
        Some(Typo {
            span: right.span,
            subject,
            advice: format!("{advice} {}{more}", shown.join(", ")),
        })
    }
}

fn events(lints: &Lints, activity: ActivityId) -> Texts {
    let Work::Wait(wait) = &lints.workflow.activities[activity].work else { return Texts::new() };
    let names = wait.triggers.iter().map(|trigger| lints.program.events[trigger.event].name());
    let mut names = names.collect_vec();
    tidy(&mut names);
    names
}

fn tidy(texts: &mut Texts) {
    texts.order_by(Ord::cmp);
    texts.dedup();
}

fn stored(lints: &Lints) -> Map<AttributeId, Texts> {
    let (mut all, mut open) = (Map::<_, Texts>::new(), Set::new());
    for step in lints.steps().all.values() {
        let Effect::Write(place, written) = &step.effect else { continue };
        let texts = all.or_default(place.attribute);
        match written {
            Written::Exactly(Value::String(text)) => texts.push(text.clone()),
            Written::EventName => texts.push_all(events(lints, step.activity)),
            Written::Exactly(_) | Written::Anything => _ = open.insert(place.attribute),
        }
    }
    for (id, texts) in all.iter_mut() {
        let attribute = &lints.workflow.attributes[*id];
        if let Origin::Initial(Value::String(text)) = &attribute.origin {
            texts.push(text.clone());
        }
        tidy(texts);
        let is_given = attribute.origin == Origin::Input
            || lints.workflow.starts_with_items(attribute.object)
            || lints.supplied[lints.id].contains(id);
        if is_given || open.contains(id) {
            texts.clear();
        }
    }
    all
}
