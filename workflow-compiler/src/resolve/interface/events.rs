//! Unifies what the waits of a program want to know of each event.

use std::collections::{BTreeMap, BTreeSet};

use crate::definition::Text;
use crate::diagnostic::{Code, Diagnostic, Report, Span};
use crate::model::{Answer, Decision, Event, EventId, EventValue, Read, Trigger, Type};
use crate::resolve::slot::{Claim, Claims, Evidence};
use crate::table::{Id, Table};

#[derive(Default)]
pub(in crate::resolve) struct Events<'a> {
    events: Table<EventId, Event>,
    keys: Table<EventId, Claims>,
    ids: BTreeMap<(&'a str, &'a str), EventId>,
    fields: BTreeMap<(EventId, &'a str), (Type, Span)>,
    answers: BTreeMap<(EventId, String), usize>,
}

impl<'a> Events<'a> {
    pub(in crate::resolve) fn named(&mut self, class: &'a str, kind: &'a str) -> EventId {
        let next = EventId::from_index(self.events.len());
        let id = *self.ids.entry((class, kind)).or_insert(next);
        if id == next {
            self.add(class, kind.to_owned(), None);
        }
        id
    }

    /// A new event that ends one decision.
    pub(in crate::resolve) fn decision(&mut self, activity: &str, decision: Decision) -> EventId {
        if let Answer::One(choices) | Answer::Many(choices) = &decision.answer {
            let event = EventId::from_index(self.events.len());
            self.answers.extend(choices.iter().map(|choice| (event, choice.name.clone())).zip(0..));
        }
        self.add("DECISION", format!("{}.{activity}", decision.workflow), Some(decision))
    }

    fn add(&mut self, class: &str, kind: String, decision: Option<Decision>) -> EventId {
        self.keys.push(Claims::default());
        let (class, fields, values) = (class.to_owned(), Vec::new(), BTreeSet::new());
        self.events.push(Event { class, kind, key: None, fields, values, decision })
    }

    pub(in crate::resolve) fn get(&self, event: EventId) -> &Event {
        &self.events[event]
    }

    pub(in crate::resolve) fn match_on(&mut self, event: EventId, key: &Read) {
        self.keys[event].add(Claim { evidence: Evidence::Source, ty: key.ty, span: key.span });
    }

    pub(in crate::resolve) fn read_value(&mut self, triggers: &[Trigger], value: EventValue) {
        for trigger in triggers.iter().filter(|_| value != EventValue::Name) {
            self.events[trigger.event].values.insert(value);
        }
    }

    /// The position of an answer to a decision.
    pub(in crate::resolve) fn answer(&self, event: EventId, name: &str) -> Option<usize> {
        self.answers.get(&(event, name.to_owned())).copied()
    }

    pub(in crate::resolve) fn store_field(
        &mut self,
        event: EventId,
        name: Text<'a>,
        ty: Type,
        report: &mut Report,
    ) {
        let first = *self.fields.entry((event, name.value)).or_insert_with(|| {
            self.events[event].fields.push((name.value.to_owned(), ty));
            (ty, name.span)
        });
        if first.0 != ty {
            report.push(conflict(
                &self.events[event],
                &format!("field `{name}`"),
                (ty, name.span),
                first,
            ));
        }
    }

    pub(super) fn settle(&mut self, report: &mut Report) {
        for (event, key) in self.events.values_mut().zip(self.keys.values()) {
            match key.settle() {
                Some(Ok(ty)) => event.key = Some(ty),
                Some(Err([first, other])) => {
                    report.push(conflict(
                        event,
                        "key",
                        (other.ty, other.span),
                        (first.ty, first.span),
                    ));
                }
                None => {}
            }
        }
    }

    pub(super) fn finish(self) -> Table<EventId, Event> {
        self.events
    }
}

fn conflict(event: &Event, part: &str, here: (Type, Span), there: (Type, Span)) -> Diagnostic {
    let message = format!("the {part} of `{}` has two types", event.name());
    Diagnostic::new(Code::ConflictingEvent, here.1, message)
        .label(here.1, format!("{} here", here.0))
        .label(there.1, format!("but {} here", there.0))
        .note("all waits for an event share one variant of `Event`")
}
