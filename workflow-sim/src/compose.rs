//! Puts together what the host is handed: arguments, tasks and notifications.

use workflow_compiler::model::{self, Argument, Call, Read, RecordId, Shape};

use crate::read::Reader;
use crate::{Action, Fault, Message, Notification, Task, Value};

impl<'p> Reader<'_, 'p> {
    pub fn arguments(&self, call: &Call) -> Result<Vec<Value>, Fault> {
        let parameters = &self.program.methods[call.method].parameters;
        let pairs = call.arguments.iter().zip(parameters);
        pairs.map(|(argument, parameter)| self.argument(argument, parameter.shape)).collect()
    }

    fn argument(&self, argument: &Argument, shape: Shape) -> Result<Value, Fault> {
        match (argument, shape) {
            (Argument::Value(read), Shape::Scalar(ty)) => self.read_as(read, ty),
            (Argument::Record(fields), Shape::Record(record)) => self.record(fields, record),
            (Argument::Record(fields), Shape::List(record)) => {
                Ok(Value::List(vec![self.record(fields, record)?]))
            }
            (Argument::List(list, fields), Shape::List(record)) => {
                let items = self.items(Some(*list)).map(|item| item.record(fields, record));
                items.collect::<Result<_, _>>().map(Value::List)
            }
            _ => unreachable!("a checked argument has the shape of its parameter"),
        }
    }

    fn record(&self, mapped: &[(String, Argument)], record: RecordId) -> Result<Value, Fault> {
        let mut values = Vec::new();
        for field in &self.program.records[record].fields {
            let value = match mapped.iter().find(|(name, _)| *name == field.name) {
                Some((_, argument)) => self.argument(argument, field.shape)?,
                None if field.optional => continue,
                None => Value::blank(self.program, field.shape),
            };
            values.push((field.name.clone(), value));
        }
        Ok(Value::Record(values))
    }

    pub fn task(&self, task: &'p model::Task) -> Result<Task<'p>, Fault> {
        Ok(Task {
            site: self.site,
            definition: task,
            reserved_id: self.task,
            subject: self.message(&task.subject)?,
            actions: self.actions(&task.actions)?,
            priority: self.optional(&task.priority)?,
            initial_comment: self.optional(&task.initial_comment)?,
            business_objects: self.named(&task.business_objects)?,
            question: task.question.as_ref().map(|text| self.message(text)).transpose()?,
        })
    }

    pub fn notification(
        &self,
        notification: &'p model::Notification,
    ) -> Result<Notification<'p>, Fault> {
        Ok(Notification {
            site: self.site,
            definition: notification,
            subject: self.message(&notification.subject)?,
            body: notification.body.as_ref().map(|text| self.message(text)).transpose()?,
            actions: self.actions(&notification.actions)?,
        })
    }

    pub fn optional(&self, read: &Option<Read>) -> Result<Option<Value>, Fault> {
        read.as_ref().map(|read| self.read(read)).transpose()
    }

    fn message(&self, message: &'p model::Message) -> Result<Message<'p>, Fault> {
        let parameters = message.parameters.iter().map(|read| self.read(read));
        Ok(Message { text: &message.text, parameters: parameters.collect::<Result<_, _>>()? })
    }

    fn actions(&self, actions: &'p [model::Action]) -> Result<Vec<Action<'p>>, Fault> {
        let links = actions.iter().flat_map(|action| {
            self.items(action.each).map(move |item| {
                Ok(Action {
                    definition: action,
                    caption: item.message(&action.caption)?,
                    parameters: item.named(&action.parameters)?,
                })
            })
        });
        links.collect()
    }

    fn named(&self, reads: &'p [(String, Read)]) -> Result<Vec<(&'p str, Value)>, Fault> {
        reads.iter().map(|(name, read)| Ok((name.as_str(), self.read(read)?))).collect()
    }
}
