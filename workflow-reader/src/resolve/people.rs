//! Resolves what is addressed to people: tasks, notifications and their messages.

use workflow_core::diagnostic::{Code, Diagnostic};
use workflow_core::lean::{LeanIterator, LeanVec};
use workflow_core::map::Map;
use workflow_core::model::{
    Action, LocalizedText, Message, Notification, Operand, Read, Task, Type, Value,
};

use super::Resolver;
use super::reference::{Site, mapped_twice};
use crate::definition::{self as written, Setting};

impl<'a> Resolver<'_, '_, 'a> {
    pub(super) fn task(
        &mut self,
        task: &'a written::Task<'a>,
        activity: &written::Activity<'_>,
        site: Site,
    ) -> Task {
        let mut read_as = |reference, ty| self.data.read_as(reference, ty, site, self.report);
        let priority = task.priority.and_then(|priority| match priority {
            Setting::Literal(code) => {
                let operand = Operand::Literal(Value::String(code.value.to_owned()));
                Some(Read { operand, ty: Type::String, span: code.span })
            }
            Setting::Mapped(reference) => read_as(reference, Type::String),
        });
        let initial_comment =
            task.initial_comment.and_then(|comment| read_as(comment, Type::String));
        let business_objects = (task.business_objects.iter())
            .filter_map(|&(kind, id)| Some((kind.value.to_owned(), read_as(id, Type::INT64)?)))
            .collect_vec();
        let subject =
            self.message(task.subject.as_ref(), site).filter(|it| !it.text.translations.is_empty());
        Task {
            subject: subject
                .unwrap_or_else(|| Message { text: name(activity), parameters: Vec::new() }),
            actions: self.actions(&task.actions, site),
            priority,
            allows_deadline_override: task.allows_deadline_override,
            allows_forwarding: task.allows_forwarding,
            administration_sid: task.administration_sid.map(str::to_owned),
            initial_comment,
            business_objects,
            question: self.message(task.question.as_ref(), site),
            answer: None,
            allocation: task.allocation.as_ref().and_then(|it| self.allocation(it, site)),
        }
    }

    pub(super) fn notification(
        &mut self,
        notification: &'a written::Notification<'a>,
        site: Site,
    ) -> Notification {
        Notification {
            delivery_mechanism: notification.delivery_mechanism.map(str::to_owned),
            subject: self.message(notification.subject.as_ref(), site).unwrap_or_default(),
            body: self.message(notification.body.as_ref(), site),
            actions: self.actions(&notification.actions, site),
            allocation: notification.allocation.as_ref().and_then(|it| self.allocation(it, site)),
        }
    }

    fn actions(&mut self, actions: &[written::Action<'_>], site: Site) -> Vec<Action> {
        actions.iter().filter_map(|action| self.action(action, site)).collect_vec()
    }

    fn action(&mut self, action: &written::Action<'_>, mut site: Site) -> Option<Action> {
        if let Some(list) = action.each {
            site.each = Some(self.data.list(list, self.report)?);
        }
        let (mut parameters, mut seen) = (Vec::new(), Map::new());
        for &(name, reference) in &action.parameters {
            match seen.insert(name.value, (name.span, reference.to_string())) {
                None => parameters.push_all(
                    self.data
                        .read(reference, site, self.report)
                        .map(|it| (name.value.to_owned(), it)),
                ),
                Some((_, first)) if first == reference.to_string() => {}
                Some((first, _)) => self.report.push(mapped_twice(name.value, name.span, first)),
            }
        }
        Some(Action {
            page: action.page.map(str::to_owned),
            is_principal: action.is_principal,
            opens_modal: action.opens_modal,
            caption: self.message(action.caption.as_ref(), site).unwrap_or_default(),
            parameters,
            each: site.each,
        })
    }

    fn message(&mut self, message: Option<&written::Message<'_>>, site: Site) -> Option<Message> {
        let message = message?;
        let count = message.parameters.len();
        for ((_, text), &span) in message.text.translations.iter().zip(&message.spans) {
            let is_filled =
                |number: &str| number.parse().is_ok_and(|number| (1..=count).contains(&number));
            if let Some(number) = placeholders(text).find(|number| !is_filled(number)) {
                let error = Diagnostic::new(
                    Code::MissingParameter,
                    span,
                    format!("the placeholder `%{number}` has no parameter"),
                );
                self.report.push(
                    error.note(format!("parameters count from 1, and this message has {count}")),
                );
            }
        }
        let parameters =
            message.parameters.iter().filter_map(|&it| self.data.read(it, site, self.report));
        Some(Message { text: message.text.clone(), parameters: parameters.collect_vec() })
    }
}

/// The digits of each placeholder.
fn placeholders(text: &str) -> impl Iterator<Item = &str> {
    let digits = text
        .split('%')
        .skip(1)
        .filter_map(|piece| piece.split(|c: char| !c.is_ascii_digit()).next());
    digits.filter(|digits| !digits.is_empty())
}

/// The name of an activity, or else its id.
fn name(activity: &written::Activity<'_>) -> LocalizedText {
    if activity.name.translations.is_empty() {
        return LocalizedText {
            translations: vec![("en".to_owned(), activity.id.value.to_owned())],
        };
    }
    activity.name.clone()
}
