//! Finds the loops whose count something reads.

use std::collections::BTreeSet;

use crate::model::{
    Action, ActivityId, Allocation, Argument, Call, Due, Formula, Index, Notification, Operand,
    Output, Place, Read, Transfer, Wait, Work, Workflow,
};

/// The loop-begins of the loops that need a counter.
pub fn counted_loops(workflow: &Workflow) -> BTreeSet<ActivityId> {
    let mut found = Counted::default();
    workflow.conditions.values().flatten().for_each(|condition| found.formula(&condition.formula));
    for activity in workflow.activities.values() {
        activity.notification.iter().for_each(|notification| found.notification(notification));
        match &activity.work {
            Work::Nothing => {}
            Work::Loop(repeat) => found.formula(&repeat.condition.formula),
            Work::Call(call) => found.call(call),
            Work::Wait(wait) => found.wait(wait),
            Work::Subflow(subflow) => {
                for transfer in subflow.inputs.iter().chain(&subflow.outputs) {
                    match transfer {
                        Transfer::Value { from, to } => {
                            found.reads([from]);
                            found.places([to]);
                        }
                        Transfer::List { columns, .. } => {
                            found.reads(columns.iter().map(|column| &column.0))
                        }
                    }
                }
            }
        }
    }
    found.0
}

#[derive(Default)]
struct Counted(BTreeSet<ActivityId>);

impl Counted {
    fn places<'m>(&mut self, places: impl IntoIterator<Item = &'m Place>) {
        for place in places {
            if let Some(Index::Loop(begin)) = place.index {
                self.0.insert(begin);
            }
        }
    }

    fn reads<'m>(&mut self, reads: impl IntoIterator<Item = &'m Read>) {
        for read in reads {
            match &read.operand {
                Operand::LoopCount(begin) => self.0.extend([begin]),
                Operand::Place(place) => self.places([place]),
                _ => {}
            }
        }
    }

    fn formula(&mut self, formula: &Formula) {
        match formula {
            Formula::All(parts) | Formula::Any(parts) => {
                parts.iter().for_each(|part| self.formula(part))
            }
            Formula::Compare(left, _, right) => self.reads([left, right]),
            Formula::IsNothing(place) => self.places([place]),
        }
    }

    fn argument(&mut self, argument: &Argument) {
        match argument {
            Argument::Value(read) => self.reads([read]),
            Argument::Record(fields) | Argument::List(_, fields) => {
                fields.iter().for_each(|(_, field)| self.argument(field));
            }
        }
    }

    fn call(&mut self, call: &Call) {
        call.arguments.iter().for_each(|argument| self.argument(argument));
        for output in &call.outputs {
            if let Output::Value { to, .. } = output {
                self.places([to]);
            }
        }
    }

    fn allocation(&mut self, allocation: Option<&Allocation>) {
        if let Some(Allocation::Call(call)) = allocation {
            self.call(call);
        }
    }

    fn notification(&mut self, notification: &Notification) {
        let Notification { subject, body, actions, allocation, .. } = notification;
        self.reads([subject].into_iter().chain(body).flat_map(|text| &text.parameters));
        self.reads(actions.iter().flat_map(Action::reads));
        self.allocation(allocation.as_ref());
    }

    fn wait(&mut self, wait: &Wait) {
        if let Some(task) = &wait.task {
            self.reads(task.reads());
            self.allocation(task.allocation.as_ref());
        }
        for trigger in &wait.triggers {
            self.reads(&trigger.key);
            self.places(trigger.fields.iter().map(|(_, to)| to));
        }
        self.places(wait.outputs.iter().map(|(_, to)| to).chain(&wait.reply));
        self.places(wait.choices.iter().map(|choice| &choice.to));
        let Some(deadline) = &wait.deadline else { return };
        self.reads([match &deadline.due {
            Due::After(duration) => &duration.amount,
            Due::At(moment) => moment,
        }]);
        self.places(deadline.expired.iter().chain(&deadline.expiry_time));
        deadline.handler.iter().for_each(|handler| self.call(handler));
        for reminder in &deadline.reminders {
            self.reads([&reminder.lead.amount]);
            self.notification(&reminder.notification);
        }
    }
}
