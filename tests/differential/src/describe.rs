//! Trees for what a generated machine hands to its host. `reference` has the interpreter's.

use workflow_runtime::{
    Action, Actions, ActivityRef, AnswerForm, Message, Notification, Observation, Question, Task,
    Value, Work,
};

use crate::tree::group;
use crate::{Failure, ToTree, Tree};

impl ToTree for ActivityRef {
    fn to_tree(&self) -> Tree {
        format!("{self:?}").to_tree()
    }
}

impl ToTree for Value<'_> {
    fn to_tree(&self) -> Tree {
        match self {
            Self::Bool(value) => value.to_tree(),
            Self::Int(value) => value.to_tree(),
            Self::UInt(value) => value.to_tree(),
            Self::Float(value) => value.to_tree(),
            Self::Double(value) => value.to_tree(),
            Self::Money(value) => value.to_tree(),
            Self::Char(value) => value.to_tree(),
            Self::Text(value) => value.to_tree(),
            Self::Date(value) => value.to_tree(),
            Self::DateTime(value) => value.to_tree(),
            _ => panic!("{self:?} has an unknown type"),
        }
    }
}

impl ToTree for Message<'_> {
    fn to_tree(&self) -> Tree {
        group![self.text.translations(), self.parameters]
    }
}

impl ToTree for Action<'_> {
    fn to_tree(&self) -> Tree {
        let parameters = Vec::from_iter(self.parameters());
        group![self.page, self.is_principal, self.opens_modal, self.caption, parameters]
    }
}

impl ToTree for Actions<'_> {
    fn to_tree(&self) -> Tree {
        self.iter().map(|action| action.to_tree()).collect()
    }
}

impl ToTree for Question<'_> {
    fn to_tree(&self) -> Tree {
        let (form, choices) = match self.answers {
            AnswerForm::One(choices) => ("one", choices),
            AnswerForm::Many(choices) => ("many", choices),
            AnswerForm::FreeText => ("free", &[][..]),
        };
        group![self.text, form, Vec::from_iter(choices.iter().map(|choice| choice.name))]
    }
}

impl ToTree for Task<'_> {
    fn to_tree(&self) -> Tree {
        let objects = Vec::from_iter(self.business_objects.iter().map(|it| (it.kind, it.id)));
        let flags = group![self.reserved_id, self.allows_deadline_override, self.allows_forwarding];
        let details = group![self.priority, self.administration_sid, self.initial_comment, objects];
        group![
            self.activity,
            self.subject,
            self.target,
            self.actions,
            flags,
            details,
            self.question
        ]
    }
}

impl ToTree for Notification<'_> {
    fn to_tree(&self) -> Tree {
        let Self { activity, subject, body, target, delivery_mechanism, actions } = self;
        group![activity, subject, body, target, delivery_mechanism, actions]
    }
}

impl ToTree for Work<'_> {
    fn to_tree(&self) -> Tree {
        match self {
            Self::Task(task) => task.to_tree(),
            Self::Notification(notification) => notification.to_tree(),
        }
    }
}

impl ToTree for Observation<'_, Failure> {
    fn to_tree(&self) -> Tree {
        match self {
            Self::Followed(transition) => group!["followed", format!("{transition:?}")],
            Self::Recovered(activity, _) => group!["recovered", activity],
            Self::Expired(activity) => group!["expired", activity],
            Self::Interrupted(activity) => group!["interrupted", activity],
            Self::Unassigned(activity) => group!["unassigned", activity],
            _ => panic!("{self:?} is unknown"),
        }
    }
}
