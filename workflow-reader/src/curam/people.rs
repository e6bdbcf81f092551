//! Reads what is addressed to people: tasks, questions, notifications and their messages.

use workflow_core::lean::LeanIterator;

use super::Reader;
use super::value::{localized, translations};
use crate::definition::{Action, Answer, Message, Notification, Setting, Task, Until};
use crate::xml::Element;

impl<'a> Reader<'_> {
    pub(super) fn manual_task(&mut self, activity: &'a Element<'a>) -> Task<'a> {
        let objects = activity.all_in("biz-object-associations", "biz-object-association");
        Task {
            business_objects: objects
                .filter_map(|it| Some((it.word("biz-object-type")?, it.mapped()?)))
                .collect_vec(),
            allocation: self.allocation_in(activity),
            ..activity.child("task").map_or_default(|task| self.task_details(task))
        }
    }

    fn task_details(&mut self, task: &'a Element<'a>) -> Task<'a> {
        let priority = task.child("task-priority");
        let priority =
            priority.and_then(|it| self.optional_choice(it, &["priority", "mapped-priority"]));
        Task {
            subject: message_in(task),
            actions: task.all_in("actions", "action").map(action).collect_vec(),
            priority: priority.and_then(setting),
            allows_deadline_override: task.flag_in("allow-deadline-override"),
            allows_forwarding: task.flag_in("allow-task-forwarding"),
            administration_sid: task.word_in("administration-sid").map(|sid| sid.value),
            initial_comment: task.child("initial-comment").and_then(Element::mapped),
            ..Task::default()
        }
    }

    pub(super) fn decision_task(&mut self, activity: &'a Element<'a>) -> Task<'a> {
        let answering = activity.child("decision-action").map(|element| Action {
            page: None,
            is_principal: true,
            opens_modal: false,
            caption: message_in(element),
            parameters: Vec::new(),
            each: None,
        });
        let secondary = activity.all_in("secondary-actions", "secondary-action").map(action);
        Task {
            subject: message_in(activity),
            actions: answering.into_iter().chain(secondary).collect_vec(),
            question: activity.child("question").and_then(message_in),
            allocation: self.allocation_in(activity),
            ..Task::default()
        }
    }

    pub(super) fn answers(&mut self, question: &'a Element<'a>) -> Option<Until<'a>> {
        let form = self.choice(question, &["answers", "free-text"])?;
        Some(match form.name {
            "answers" => Until::Choice {
                answers: form.all("answer").filter_map(answer).collect_vec(),
                many: form.flag("multiple-selection"),
            },
            _ => Until::Reply { ty: form.word("type"), to: form.mapped() },
        })
    }

    pub(super) fn notification(&mut self, element: &'a Element<'a>) -> Notification<'a> {
        Notification {
            delivery_mechanism: element.word("delivery-mechanism").map(|code| code.value),
            subject: element.child("subject").and_then(message_in),
            body: element.child("body").and_then(message_in),
            actions: element.all_in("actions", "action").map(action).collect_vec(),
            allocation: self.allocation_in(element),
        }
    }
}

/// The value of an element such as `priority`, or of its twin `mapped-priority`.
pub(super) fn setting<'a>(element: &'a Element<'a>) -> Option<Setting<'a>> {
    if element.name.starts_with("mapped-") {
        element.mapped().map(Setting::Mapped)
    } else {
        element.content().map(Setting::Literal)
    }
}

fn message_in<'a>(holder: &'a Element<'a>) -> Option<Message<'a>> {
    let message = holder.child("message")?;
    let (text, spans) = translations(message.child("message-text")?);
    let parameters = message.all_in("message-parameters", "wdo-attribute");
    Some(Message {
        text,
        spans,
        parameters: parameters.filter_map(Element::reference).collect_vec(),
    })
}

fn action<'a>(element: &'a Element<'a>) -> Action<'a> {
    Action {
        page: element.word("page-id").map(|page| page.value),
        is_principal: element.flag("principal-action"),
        opens_modal: element.flag("open-modal"),
        caption: message_in(element),
        parameters: element.all("link-parameter").filter_map(Element::named_mapping).collect_vec(),
        each: element.list_in("multiple-occurring-action"),
    }
}

fn answer<'a>(element: &'a Element<'a>) -> Option<Answer<'a>> {
    let output = element.child("choice-output-mapping");
    // Cúram's editor treats both values as optional, and an empty one as not given.
    let value = |name| output?.verbatim_in(name).filter(|text| !text.value.is_empty());
    Some(Answer {
        name: element.word("name")?,
        text: localized(element.child("answer-text")),
        to: output.and_then(Element::mapped),
        picked: value("selected-value"),
        not_picked: value("not-selected-value"),
    })
}
