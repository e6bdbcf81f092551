//! Reads the activities that wait, with their events and deadlines.

use workflow_core::diagnostic::{Code, Diagnostic};
use workflow_core::lean::LeanIterator;
use workflow_core::model::EventValue;

use super::Reader;
use super::people::setting;
use crate::definition::{Deadline, Duration, Event, Reminder, Until, Wait};
use crate::xml::Element;

const OUTPUTS: [(&str, EventValue); 4] = [
    ("event-type", EventValue::Name),
    ("output-data", EventValue::OutputData),
    ("raised-by", EventValue::RaisedBy),
    ("time-raised", EventValue::TimeRaised),
];

impl<'a> Reader<'_> {
    /// Reads an event-wait, manual or decision activity.
    pub(super) fn wait(&mut self, activity: &'a Element<'a>) -> Option<Wait<'a>> {
        if activity.name == "decision-activity" {
            let task = Some(self.decision_task(activity));
            let (until, deadline) =
                (self.answers(activity.child("question")?), self.deadline_in(activity));
            return Some(Wait { each: None, task, until: until?, deadline: deadline? });
        }
        let task = (activity.name == "manual-activity").then(|| self.manual_task(activity));
        let Some(element) = activity.child("event-wait") else {
            return Some(Wait {
                each: None,
                task,
                until: Until::TaskClosed(activity.span),
                deadline: None,
            });
        };

        let events = element.all_in("events", "event").filter_map(event).collect_vec();
        let mut deadline = self.deadline_in(element)?;
        if events.is_empty() {
            self.check_timer(element)?;
            deadline.as_mut()?.completes = true;
        }
        let mappings = element.child("event-output-mappings");
        let output = |&(name, value)| Some((value, mappings?.child(name)?.reference()?));
        let until = Until::Events {
            needs_all: !events.is_empty() && element.flag("wait-on-all-events"),
            events,
            outputs: OUTPUTS.iter().filter_map(output).collect_vec(),
        };
        Some(Wait { each: None, task, until, deadline })
    }

    fn check_timer(&mut self, wait: &Element<'_>) -> Option<()> {
        let (span, reason) = match wait.child("deadline") {
            None => (wait.span, "it has neither an event nor a deadline"),
            Some(deadline) if deadline.has_keyword("complete-activity", "false") => {
                (deadline.span, "it has no event, and its deadline does not complete it")
            }
            Some(_) => return Some(()),
        };
        self.fail(Diagnostic::new(
            Code::InvalidWait,
            span,
            format!("this wait can never end: {reason}"),
        ))
    }

    /// The deadline if there is one, or `None` if it cannot be read.
    fn deadline_in(&mut self, holder: &'a Element<'a>) -> Option<Option<Deadline<'a>>> {
        let Some(element) = holder.child("deadline") else { return Some(None) };
        let output = |name| element.child("deadline-output-mappings")?.child(name)?.reference();
        Some(Some(Deadline {
            completes: element.flag("complete-activity"),
            handler: element.child("deadline-handler").and_then(|handler| self.call(handler)),
            expired: output("duration-expired"),
            expiry_time: output("deadline-expiry-time"),
            reminders: element
                .all_in("reminders", "reminder")
                .filter_map(|it| self.reminder(it))
                .collect_vec(),
            duration: self.duration(element.child("duration")?, "mapped-duration")?,
        }))
    }

    fn reminder(&mut self, element: &'a Element<'a>) -> Option<Reminder<'a>> {
        Some(Reminder {
            id: element.word("id"),
            notification: self.notification(element.child("notification")?),
            lead: self.duration(element.child("delivery-time")?, "mapped-delivery-time")?,
        })
    }

    fn duration(&mut self, holder: &'a Element<'a>, mapped: &str) -> Option<Duration<'a>> {
        let element = self.choice(holder, &["seconds", "milliseconds", mapped])?;
        let Some(amount) = setting(element) else {
            let message = format!("`<{}>` is empty", element.name);
            return self.fail(Diagnostic::new(Code::InvalidValue, element.span, message));
        };
        let in_milliseconds = element.name == "milliseconds"
            || (element.name == mapped && element.has_keyword("unit", "milliseconds"));
        Some(Duration { amount, unit: if in_milliseconds { 1 } else { 1_000 } })
    }
}

pub(super) fn event<'a>(element: &'a Element<'a>) -> Option<Event<'a>> {
    Some(Event {
        class: element.word("event-class")?,
        kind: element.word("event-type")?,
        key: element.child("event-match-attribute").and_then(Element::reference),
        each: element.list_in("multiple-occurring-event"),
        fields: element.all("event-field").filter_map(Element::named_mapping).collect_vec(),
    })
}
