//! Unifies what the waits of a program want to know of each event.

use workflow_core::diagnostic::{Code, Diagnostic, Report, Span};
use workflow_core::lean::LeanVec;
use workflow_core::map::Map;
use workflow_core::model::{Decision, Event, EventId, EventValue, Read, Trigger, Type};
use workflow_core::table::{Id, Table};

use crate::definition::Text;
use crate::resolve::slot::{Claim, Claims, Evidence};

#[derive(Default)]
pub(in crate::resolve) struct Events<'a> {
    events: Table<EventId, Event>,
    keys: Table<EventId, Claims>,
    /// The event for each `CLASS.TYPE`, and where it first occurs.
    ids: Map<String, (EventId, Span)>,
    /// The first spelling of each name, by its lower case.
    spellings: Map<String, (EventId, Span)>,
    fields: Map<(EventId, &'a str), (Type, Span)>,
    answers: Map<(EventId, String), usize>,
}

impl<'a> Events<'a> {
    pub(in crate::resolve) fn named(
        &mut self,
        class: &str,
        kind: &str,
        span: Span,
        report: &mut Report,
    ) -> EventId {
        let known = self.events.len();
        let id = self.find_or_add(class, kind, None, span, report);
        if id.index() == known {
            self.check_spelling(id, span, report);
        }
        id
    }

    fn check_spelling(&mut self, id: EventId, span: Span, report: &mut Report) {
        let name = self.events[id].name();
        let &mut (other, first) = self.spellings.or_insert(name.to_lowercase(), (id, span));
        let other = self.events[other].name();
        if other != name {
            let message = format!("`{name}` and `{other}` differ only in case");
            report.push(Diagnostic::new(Code::SimilarEvent, span, message).label(first, "this is the other").note("they are two events, and raising one does not release a wait for the other"));
        }
    }

    /// Whether an event is called `CLASS.TYPE`.
    pub(in crate::resolve) fn has(&self, name: &str) -> bool {
        self.ids.contains_key(name)
    }

    /// The event that ends a decision. The versions of a process share it.
    pub(in crate::resolve) fn decision(
        &mut self,
        activity: Text<'_>,
        decision: Decision,
        report: &mut Report,
    ) -> EventId {
        let kind = format!("{}.{activity}", decision.workflow);
        self.find_or_add("DECISION", &kind, Some(decision), activity.span, report)
    }

    /// Snapshots and the store know an event by `CLASS.TYPE` alone, so no two may have one name.
    fn find_or_add(
        &mut self,
        class: &str,
        kind: &str,
        decision: Option<Decision>,
        span: Span,
        report: &mut Report,
    ) -> EventId {
        let next = EventId::from_index(self.events.len());
        let &mut (id, first) = self.ids.or_insert([class, kind].join("."), (next, span));
        if id != next {
            match clash(&self.events[id], class, decision.as_ref()) {
                None => return id,
                Some((problem, help)) => {
                    let message = format!("`{class}.{kind}` {problem}");
                    let error = Diagnostic::new(Code::ConflictingEvent, span, message);
                    report.push(error.label(first, "this is the other").help(help));
                }
            }
        }
        let choices = decision.iter().flat_map(|decision| decision.answer.choices());
        for (position, choice) in choices.enumerate() {
            self.answers.insert((next, choice.name.clone()), position);
        }
        self.keys.push(Claims::default());
        let (class, kind) = (class.to_owned(), kind.to_owned());
        let (fields, values) = (Vec::new(), Vec::new());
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
            self.events[trigger.event].values.insert_sorted(value);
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
        let first = *self.fields.or_insert_with((event, name.value), || {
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

/// What keeps `known` from being the event of the same name with this class, and the remedy.
fn clash(
    known: &Event,
    class: &str,
    decision: Option<&Decision>,
) -> Option<(&'static str, &'static str)> {
    match (&known.decision, decision) {
        (None, None) if known.class == class => None,
        (Some(known), Some(other)) if known.workflow == other.workflow => {
            (!known.answer.has_form_of(&other.answer)).then_some((
                "has different answers in two versions",
                "compile that version on its own, or give the decision another id; instances that \
                 wait at it then stay on their version",
            ))
        }
        _ => Some(("is the name of two different events", "rename one of them")),
    }
}
