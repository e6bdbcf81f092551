//! Resolves waits: their events and questions.

use workflow_core::diagnostic::{Code, Diagnostic, Span};
use workflow_core::lean::{LeanIterator, LeanVec};
use workflow_core::map::Map;
use workflow_core::model::{
    Answer, Choice, ChoiceOutput, Decision, EventId, EventValue, Operand, Read, Trigger, Type, Wait,
};

use super::data::duplicate_name;
use super::reference::{Site, Written};
use super::{Resolver, literal, types};
use crate::definition::{self as written, Reference, Text, Until};

impl<'a> Resolver<'_, '_, 'a> {
    pub(super) fn wait(
        &mut self,
        written: &'a written::Wait<'a>,
        activity: &written::Activity<'_>,
        site: Site,
    ) -> Option<Wait> {
        let mut wait = Wait {
            each: site.parallel,
            task: written.task.as_ref().map(|task| self.task(task, activity, site)),
            triggers: Vec::new(),
            needs_all: false,
            outputs: Vec::new(),
            choices: Vec::new(),
            reply: None,
            deadline: written.deadline.as_ref().and_then(|deadline| self.deadline(deadline, site)),
        };
        let answer = match &written.until {
            Until::Events { events, needs_all, outputs } => {
                wait.needs_all = *needs_all;
                self.events(events, outputs, site, &mut wait);
                None
            }
            Until::TaskClosed(span) => {
                let event =
                    self.shared.interface.events.named("TASK", "CLOSED", *span, self.report);
                wait.triggers.push(self.on_own_task(event, *span));
                None
            }
            Until::Choice { answers, many } => {
                let choices = self.choices(answers, site, &mut wait);
                Some(if *many { Answer::Many(choices) } else { Answer::One(choices) })
            }
            Until::Reply { ty, to } => Some(Answer::Free(self.reply(*ty, *to, site, &mut wait)?)),
        };
        if let Some(task) = &mut wait.task {
            task.answer.clone_from(&answer);
        }
        if let Some(answer) = answer {
            let workflow = self.definition.name.value.to_owned();
            let name = activity.name.preferred().unwrap_or(activity.id.value).to_owned();
            let decision = Decision { workflow, activity: name, answer };
            let event = self.shared.interface.events.decision(activity.id, decision, self.report);
            wait.triggers.push(self.on_own_task(event, activity.id.span));
        }
        // Without its deadline, the wait would make the conditions that read it look wrong.
        (wait.deadline.is_some() == written.deadline.is_some()).then_some(wait)
    }

    fn events(
        &mut self,
        events: &[written::Event<'a>],
        outputs: &[(EventValue, Reference<'_>)],
        site: Site,
        wait: &mut Wait,
    ) {
        let mut written = Written::default();
        for &(value, to) in outputs {
            let to = self.data.target_for(to, value.ty(), site, self.report);
            wait.outputs.push_all(
                to.and_then(|to| written.add(to, self.data, self.report)).map(|to| (value, to)),
            );
        }
        wait.triggers = events
            .iter()
            .filter_map(|event| self.trigger(event, site, written.clone()))
            .collect_vec();
        for &(value, _) in &wait.outputs {
            self.shared.interface.events.read_value(&wait.triggers, value);
        }
    }

    pub(super) fn interrupt(&mut self, event: &written::Event<'a>) -> Option<Trigger> {
        if let Some(list) = event.each {
            let message = "an interrupt cannot wait for each item of a list";
            return self.report.fail(Diagnostic::new(Code::InvalidWait, list.span, message));
        }
        self.trigger(event, Site::PROCESS, Written::default())
    }

    fn trigger(
        &mut self,
        written: &written::Event<'a>,
        site: Site,
        mut stored: Written,
    ) -> Option<Trigger> {
        let (class, kind) = (written.class, written.kind);
        let event =
            self.shared.interface.events.named(class.value, kind.value, kind.span, self.report);
        let mut fields = Vec::new();
        for &(name, to) in &written.fields {
            let Some((to, ty)) = self.data.target(to, site, self.report) else { continue };
            self.shared.interface.events.store_field(event, name, ty, self.report);
            fields.push_all(
                stored.add(to, self.data, self.report).map(|to| (name.value.to_owned(), to)),
            );
        }
        let mut trigger = Trigger { event, key: None, each: None, fields };
        if let Some(list) = written.each {
            trigger.each = Some(self.data.list(list, self.report)?);
            if written.key.is_none_or(|key| key.object.value != list.value) {
                let message = format!(
                    "an event for each item of `{list}` has to match on an attribute of `{list}`"
                );
                let span = written.key.map_or(list.span, |key| key.span());
                return self.report.fail(Diagnostic::new(Code::ListMismatch, span, message));
            }
        }
        if let Some(key) = written.key {
            let key = self.data.read(key, Site { each: trigger.each, ..site }, self.report)?;
            if !matches!(key.ty, Type::Integer(_) | Type::String) {
                return self
                    .report
                    .fail(self.data.mismatch(&key, "an integer or STRING as the event's key"));
            }
            self.shared.interface.events.match_on(event, &key);
            trigger.key = Some(key);
        }
        Some(trigger)
    }

    fn on_own_task(&mut self, event: EventId, span: Span) -> Trigger {
        let key = Read { operand: Operand::TaskId, ty: Type::INT64, span };
        self.shared.interface.events.match_on(event, &key);
        Trigger { event, key: Some(key), each: None, fields: Vec::new() }
    }

    fn choices(
        &mut self,
        answers: &[written::Answer<'_>],
        site: Site,
        wait: &mut Wait,
    ) -> Vec<Choice> {
        let mut seen = Map::new();
        for (position, answer) in answers.iter().enumerate() {
            if let Some(first) = seen.insert(answer.name.value, answer.name.span) {
                self.report.push(duplicate_name("answer", answer.name, first));
            }
            let Some((to, ty)) = answer.to.and_then(|to| self.data.target(to, site, self.report))
            else {
                continue;
            };
            let mut value = |text: Option<Text<'_>>| literal::value(text?, ty, self.report);
            let (picked, not_picked) = (value(answer.picked), value(answer.not_picked));
            wait.choices.push(ChoiceOutput { answer: position, to, picked, not_picked });
        }
        answers
            .iter()
            .map(|it| Choice { name: it.name.value.to_owned(), text: it.text.clone() })
            .collect_vec()
    }

    /// The type of a free-text answer: the declared one, or that of its destination, or a string.
    fn reply(
        &mut self,
        ty: Option<Text<'_>>,
        to: Option<Reference<'_>>,
        site: Site,
        wait: &mut Wait,
    ) -> Option<Type> {
        let declared = match ty {
            Some(ty) => Some(types::named(ty, self.report)?),
            None => None,
        };
        let Some(to) = to else { return declared.or(Some(Type::String)) };
        let (to, own) = self.data.target(to, site, self.report)?;
        let ty = declared.unwrap_or(own);
        wait.reply = Some(to);
        if ty.widens_to(own) { Some(ty) } else { self.report.fail(self.data.cannot_hold(to, ty)) }
    }
}
