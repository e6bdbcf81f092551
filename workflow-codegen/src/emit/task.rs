//! The values of tasks and notifications.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use workflow_core::lean::LeanVec;
use workflow_core::model::{
    Action, Allocation, Answer, LocalizedText, Message, Notification, Read, Task, Type,
};

use super::activity::translations;
use super::types::{number, option};
use super::workflow::WorkflowEmitter;
use crate::lower::code::{Site, Source, Subject, Term};

fn localized(text: &LocalizedText) -> TokenStream {
    let translations = translations(text);
    quote!(runtime::LocalizedText::new(#translations))
}

fn target(allocation: Option<&Allocation>) -> Option<&String> {
    if let Some(Allocation::Target(target)) = allocation { Some(target) } else { None }
}

impl WorkflowEmitter<'_, '_> {
    fn values<'r>(&self, reads: impl IntoIterator<Item = &'r Read>, site: Site) -> TokenStream {
        let terms = reads
            .into_iter()
            .map(|read| Term { source: Source::Read(Subject::Own, read, site), ty: read.ty });
        let values = terms.map(|term| self.typed_term(&term));
        quote!([#(runtime::Value::from(#values)),*])
    }

    fn message(&self, message: &Message, site: Site) -> TokenStream {
        let (text, parameters) = (localized(&message.text), self.values(&message.parameters, site));
        quote!(runtime::Message { text: #text, parameters: &#parameters })
    }

    /// The links. The rows of a repeated one are collected in a local that `setup` declares.
    fn actions(&self, actions: &[Action], site: Site, setup: &mut TokenStream) -> TokenStream {
        let links = actions.iter().enumerate().map(|(position, action)| {
            let Action { page, is_principal, opens_modal, caption, parameters, each } = action;
            let row = self.values(action.reads(), site);
            let (rows, values) = match each {
                None => (quote!(1), quote!(&#row)),
                Some(list) => {
                    let (name, rows) = (
                        format_ident!("rows_{position}"),
                        self.collect(&self.list(Subject::Own, *list), &row),
                    );
                    setup.extend(quote!(let #name;));
                    (quote!({ #name = #rows; #name.len() }), quote!(#name.as_flattened()))
                }
            };
            let (page, text, count) =
                (option(page.as_ref()), localized(&caption.text), number(caption.parameters.len()));
            let names = parameters.iter().map(|(name, _)| name);
            quote! {
                support::ActionRows {
                    template: const {
                        &support::ActionTemplate {
                            page: #page,
                            is_principal: #is_principal,
                            opens_modal: #opens_modal,
                            caption: #text,
                            caption_parameters: #count,
                            parameter_names: &[#(#names),*],
                        }
                    },
                    rows: #rows,
                    values: #values,
                }
            }
        });
        quote!(runtime::Actions(&[#(#links),*]))
    }

    pub fn task(&self, task: &Task, site: Site, setup: &mut TokenStream) -> TokenStream {
        let (activity, subject) = (self.activity(site.activity), self.message(&task.subject, site));
        let mut fields = Vec::from_iter(
            target(task.allocation.as_ref()).map(|target| quote!(target: Some(#target))),
        );
        if task.shows_own_id() {
            let id = self.slot(self.machine.tasks[&site.activity]);
            fields.push(quote!(reserved_id: Some(#id)));
        }
        if !task.actions.is_empty() {
            let actions = self.actions(&task.actions, site, setup);
            fields.push(quote!(actions: #actions));
        }
        let text = |read| self.read(read, Type::String, site);
        fields.push_all(
            task.priority.as_ref().map(text).map(|priority| quote!(priority: Some(#priority))),
        );
        fields.push_all(
            task.allows_deadline_override.then(|| quote!(allows_deadline_override: true)),
        );
        fields.push_all(task.allows_forwarding.then(|| quote!(allows_forwarding: true)));
        fields.push_all(
            task.administration_sid.as_ref().map(|sid| quote!(administration_sid: Some(#sid))),
        );
        fields.push_all(
            task.initial_comment
                .as_ref()
                .map(text)
                .map(|comment| quote!(initial_comment: Some(#comment))),
        );
        if !task.business_objects.is_empty() {
            let objects = task.business_objects.iter().map(|(kind, id)| {
                let id = self.read(id, Type::INT64, site);
                quote!(runtime::BusinessObject { kind: #kind, id: #id })
            });
            fields.push(quote!(business_objects: &[#(#objects),*]));
        }
        if let (Some(question), Some(answer)) = (&task.question, &task.answer) {
            let (text, answers) = (self.message(question, site), answer_form(answer));
            fields
                .push(quote!(question: Some(runtime::Question { text: #text, answers: #answers })));
        }
        quote!(runtime::Task { subject: #subject, #(#fields,)* ..runtime::Task::new(#activity.erased()) })
    }

    pub fn notification(
        &self,
        notification: &Notification,
        site: Site,
        setup: &mut TokenStream,
    ) -> TokenStream {
        let (activity, subject) =
            (self.activity(site.activity), self.message(&notification.subject, site));
        let body = option(notification.body.as_ref().map(|body| self.message(body, site)));
        let (target, mechanism) = (
            option(target(notification.allocation.as_ref())),
            option(notification.delivery_mechanism.as_ref()),
        );
        let actions = self.actions(&notification.actions, site, setup);
        quote! {
            runtime::Notification {
                activity: #activity.erased(),
                subject: #subject,
                body: #body,
                target: #target,
                delivery_mechanism: #mechanism,
                actions: #actions,
            }
        }
    }
}

fn answer_form(answer: &Answer) -> TokenStream {
    let (form, choices) = match answer {
        Answer::One(choices) => (quote!(One), choices),
        Answer::Many(choices) => (quote!(Many), choices),
        Answer::Free(_) => return quote!(runtime::AnswerForm::FreeText),
    };
    let choices = choices.iter().map(|choice| {
        let (name, text) = (&choice.name, localized(&choice.text));
        quote!(runtime::Choice { name: #name, text: #text })
    });
    quote!(runtime::AnswerForm::#form(const { &[#(#choices),*] }))
}
