//! The steps of what activities do.
//!
//! A read that only some runs make is put on a side path, so that nothing later relies on it.

use super::{Builder, Effect, StepId, Written};
use crate::flow::Ending;
use crate::lean::LeanIterator;
use crate::model::{
    Action, Allocation, Argument, AttributeId, Call, ChoiceOutput, Deadline, EventValue, Index,
    Notification, ObjectId, Operand, Output, Place, Read, Subflow, Task, Transfer, Trigger, Value,
    Wait, Work,
};

impl<'a> Builder<'a> {
    /// The work of the current activity, and where each of its endings has happened.
    pub(super) fn work(&mut self, from: StepId) -> Vec<(Ending, StepId)> {
        let done = match &self.workflow.activities[self.activity].work {
            Work::Nothing | Work::Loop(_) => self.notify(from),
            Work::Call(call) => {
                let notified = self.notify(from);
                let called = self.arguments(notified, call);
                let stored = self.outputs(called, call);
                let endings = Ending::all(self.workflow, self.activity).into_iter();
                let end = |ending| if ending == Ending::Failure { called } else { stored };
                return endings.map(|ending| (ending, end(ending))).collect_vec();
            }
            Work::Subflow(subflow) => self.subflow(from, subflow),
            Work::Wait(wait) => {
                let Some(list) = wait.each else { return self.wait(from, wait) };
                let some = self.if_items(from, list);
                let mut ends = self.wait(some, wait).iter().map(|&(_, end)| end).collect_vec();
                ends.push(self.then(from, Effect::Empty(list, true)));
                self.merge(&ends)
            }
        };
        vec![(Ending::Done, done)]
    }

    pub(super) fn read_all<'r>(
        &mut self,
        from: StepId,
        reads: impl IntoIterator<Item = &'r Read>,
    ) -> StepId {
        reads.into_iter().fold(from, |at, read| match read.operand {
            Operand::Place(place) => self.then(at, Effect::Read(place)),
            Operand::Size(list) | Operand::IsEmpty(list) => {
                self.then(at, Effect::Measure(list, read.span))
            }
            _ => at,
        })
    }

    /// The start of a side path for what is done with each item of a list.
    fn if_items(&mut self, from: StepId, list: ObjectId) -> StepId {
        let measured = Effect::Measure(list, self.workflow.graph.nodes[self.activity].span);
        let measured = self.then(from, measured);
        self.then(measured, Effect::Empty(list, false))
    }

    /// Reads once, or on a side path for each item of a list.
    fn read_each<'r>(
        &mut self,
        from: StepId,
        each: Option<ObjectId>,
        reads: impl IntoIterator<Item = &'r Read>,
    ) -> StepId {
        let Some(list) = each else { return self.read_all(from, reads) };
        let some = self.if_items(from, list);
        self.read_all(some, reads);
        from
    }

    fn fill(
        &mut self,
        from: StepId,
        list: ObjectId,
        columns: impl Iterator<Item = AttributeId>,
    ) -> StepId {
        let span = self.workflow.graph.nodes[self.activity].span;
        let filled = self.then(from, Effect::Fill(list));
        columns.fold(filled, |at, attribute| {
            let place = Place { attribute, index: Some(Index::Each), span };
            self.then(at, Effect::Write(place, Written::Anything))
        })
    }

    fn arguments(&mut self, from: StepId, call: &Call) -> StepId {
        call.arguments.iter().fold(from, |at, argument| self.argument(at, argument))
    }

    fn argument(&mut self, from: StepId, argument: &Argument) -> StepId {
        let (start, fields) = match argument {
            Argument::Value(read) => return self.read_all(from, [read]),
            Argument::Record(fields) => (from, fields),
            Argument::List(list, fields) => (self.if_items(from, *list), fields),
        };
        let end = fields.iter().fold(start, |at, (_, field)| self.argument(at, field));
        if start == from { end } else { from }
    }

    fn outputs(&mut self, from: StepId, call: &Call) -> StepId {
        call.outputs.iter().fold(from, |at, output| match output {
            Output::Value { to, .. } => self.then(at, Effect::Write(*to, Written::Anything)),
            Output::List { to, columns, .. } => self.fill(at, *to, columns.iter().map(|c| c.1)),
        })
    }

    fn subflow(&mut self, from: StepId, subflow: &Subflow) -> StepId {
        let notified = self.notify(from);
        let started = subflow.inputs.iter().fold(notified, |at, input| match input {
            Transfer::Value { from, .. } => self.read_all(at, [from]),
            Transfer::List { from, columns, .. } => {
                self.read_each(at, Some(*from), columns.iter().map(|(read, _)| read))
            }
        });
        subflow.outputs.iter().fold(started, |at, output| match output {
            Transfer::Value { to, .. } => self.then(at, Effect::Write(*to, Written::Anything)),
            Transfer::List { to, columns, .. } => self.fill(at, *to, columns.iter().map(|c| c.1)),
        })
    }

    /// The notification of the current activity.
    pub(super) fn notify(&mut self, from: StepId) -> StepId {
        let notification = &self.workflow.activities[self.activity].notification;
        notification.iter().fold(from, |at, notification| self.notification(at, notification))
    }

    fn notification(&mut self, from: StepId, notification: &Notification) -> StepId {
        let body = notification.body.iter().flat_map(|body| &body.parameters);
        let at = self.read_all(from, notification.subject.parameters.iter().chain(body));
        let at = self.actions(at, &notification.actions);
        self.allocation(at, notification.allocation.as_ref())
    }

    fn actions(&mut self, from: StepId, actions: &[Action]) -> StepId {
        actions.iter().fold(from, |at, action| {
            let parameters = action.parameters.iter().map(|(_, read)| read);
            self.read_each(at, action.each, action.caption.parameters.iter().chain(parameters))
        })
    }

    fn allocation(&mut self, from: StepId, allocation: Option<&Allocation>) -> StepId {
        match allocation {
            Some(Allocation::Call(call)) => self.arguments(from, call),
            Some(Allocation::Target(_)) | None => from,
        }
    }

    fn task(&mut self, from: StepId, task: &Task) -> StepId {
        let at = self.read_all(from, &task.subject.parameters);
        let at = self.actions(at, &task.actions);
        let objects = task.business_objects.iter().map(|(_, read)| read);
        let question = task.question.iter().flat_map(|question| &question.parameters);
        let rest = task.priority.iter().chain(&task.initial_comment).chain(objects).chain(question);
        let at = self.read_all(at, rest);
        let allocated = self.allocation(at, task.allocation.as_ref());
        self.allocation(allocated, self.workflow.failure_allocation.as_ref());
        allocated
    }

    fn wait(&mut self, from: StepId, wait: &Wait) -> Vec<(Ending, StepId)> {
        let at = wait.task.as_ref().map_or(from, |task| self.task(from, task));
        let at = self.notify(at);
        let keyed = wait.triggers.iter().fold(at, |at, t| self.read_each(at, t.each, &t.key));
        let (open, expired) = match &wait.deadline {
            Some(deadline) => self.deadline(keyed, deadline),
            None => (keyed, keyed),
        };
        let end = |ending| match ending {
            Ending::Event { late: true } => {
                // A step of its own for "in time", so that a search can go around it.
                let in_time = self.note_expired(open, wait.deadline.as_ref(), false);
                let either = self.merge(&[in_time, expired]);
                self.accept(either, wait)
            }
            Ending::Event { late: false } => self.accept(open, wait),
            Ending::Vacuous => {
                let lists = wait.triggers.iter().filter_map(|trigger| trigger.each);
                lists.fold(open, |at, list| self.then(at, Effect::Empty(list, true)))
            }
            Ending::Deadline | Ending::Done | Ending::Failure => expired,
        };
        let endings = Ending::of_wait(wait);
        endings.iter().copied().zip(endings.iter().copied().map(end)).collect_vec()
    }

    /// Where the wait is open, and where its deadline has passed.
    fn deadline(&mut self, from: StepId, deadline: &Deadline) -> (StepId, StepId) {
        let leads = deadline.reminders.iter().map(|reminder| &reminder.lead.amount);
        let timed = self.read_all(from, [deadline.due.amount()].into_iter().chain(leads));
        let open = self.note_expired(timed, Some(deadline), false);
        for reminder in &deadline.reminders {
            self.notification(open, &reminder.notification);
        }
        let handled = deadline.handler.as_ref().map_or(open, |handler| {
            let called = self.arguments(open, handler);
            self.outputs(called, handler)
        });
        let expired = self.note_expired(handled, Some(deadline), true);
        let write = |at, &to| self.then(at, Effect::Write(to, Written::Anything));
        (open, deadline.expiry_time.iter().fold(expired, write))
    }

    fn note_expired(&mut self, at: StepId, deadline: Option<&Deadline>, value: bool) -> StepId {
        match deadline.and_then(|deadline| deadline.expired) {
            Some(to) => self.then(at, Effect::Write(to, Written::Exactly(Value::Bool(value)))),
            None => at,
        }
    }

    /// The events arrive that complete a wait.
    fn accept(&mut self, open: StepId, wait: &Wait) -> StepId {
        let mut at = open;
        for trigger in wait.triggers.iter().filter(|_| wait.needs_all) {
            let stored = self.arrive(at, trigger);
            let none = trigger.each.map(|list| self.then(at, Effect::Empty(list, true)));
            at = none.map_or(stored, |none| self.merge(&[stored, none]));
        }
        let last = wait.triggers.iter().map(|trigger| {
            let accepted = self.then(at, Effect::Accept(trigger.event));
            self.arrive(accepted, trigger)
        });
        let last = last.collect_vec();
        at = self.merge(&last);

        for &(value, to) in &wait.outputs {
            let name = value == EventValue::Name;
            let written = if name { Written::EventName } else { Written::Anything };
            at = self.then(at, Effect::Write(to, written));
        }
        at = self.choices(at, &wait.choices);
        wait.reply.as_ref().map_or(at, |&to| self.then(at, Effect::Write(to, Written::Anything)))
    }

    /// The values for the answers that were not picked are stored, then those for the others.
    fn choices(&mut self, from: StepId, choices: &[ChoiceOutput]) -> StepId {
        let mut store = |at, choice: &ChoiceOutput, values: [Option<&Value>; 2]| {
            let paths = [(true, values[0]), (false, values[1])].map(|(picked, value)| {
                let answered = self.then(at, Effect::Picked(choice.answer, picked));
                let write =
                    |value: &Value| Effect::Write(choice.to, Written::Exactly(value.clone()));
                value.map_or(answered, |value| self.then(answered, write(value)))
            });
            self.merge(&paths)
        };
        // The first round also stores what the second will, to show that one of the two is stored.
        let at = choices.iter().fold(from, |at, choice| {
            store(at, choice, [choice.picked.as_ref(), choice.not_picked.as_ref()])
        });
        choices.iter().fold(at, |at, choice| store(at, choice, [choice.picked.as_ref(), None]))
    }

    fn arrive(&mut self, from: StepId, trigger: &Trigger) -> StepId {
        let awaited = trigger.each.map_or(from, |list| self.then(from, Effect::Empty(list, false)));
        self.store_fields(awaited, trigger)
    }

    pub(super) fn store_fields(&mut self, from: StepId, trigger: &Trigger) -> StepId {
        let write = |at, &(_, to): &(_, _)| self.then(at, Effect::Write(to, Written::Anything));
        trigger.fields.iter().fold(from, write)
    }
}
