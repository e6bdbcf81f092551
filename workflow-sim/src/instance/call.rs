//! The steps that call the host: methods, tasks, allocation and notifications.

use workflow_compiler::model::{self, Allocation, Output};

use super::branch::Step;
use super::turn::{Stepped, Turn};
use crate::read::Ending;
use crate::{Error, Host, Trace, Value, Work};

impl<'p, H: Host> Turn<'_, 'p, H> {
    pub(super) fn call(&mut self, path: &[usize]) -> Stepped<H> {
        let model::Work::Call(call) = &self.activity(path).work else {
            unreachable!("only an activity with a call comes to this step")
        };
        let arguments = self.read(path, |reader| reader.arguments(call))?;
        let mut cells = Vec::new();
        for output in &call.outputs {
            if let Output::Value { path: part, to } = output {
                cells.push((self.read(path, |reader| reader.cell(to))?, part));
            }
        }
        let result = match self.host.call(call.method, &arguments) {
            Ok(result) => result,
            Err(error) => return self.recover(path, error),
        };

        let part = |part: &[String]| result.as_ref()?.at(part);
        self.store(
            path,
            cells.into_iter().filter_map(|(cell, at)| Some((cell, part(at)?.clone()))),
        );
        for output in &call.outputs {
            if let Output::List { path: at, to, columns } = output
                && let Some(Value::List(items)) = part(at)
            {
                let row = |item: &Value| {
                    columns
                        .iter()
                        .filter_map(|(at, to)| Some((*to, item.at(at)?.clone())))
                        .collect()
                };
                self.replace(path, *to, items.iter().map(row).collect());
            }
        }
        self.branch(path).ending = Some(Ending { result, ..Ending::default() });
        self.go(path, Step::Choose);
        Ok(())
    }

    fn recover(&mut self, path: &[usize], error: H::Error) -> Stepped<H> {
        let site = self.site(path);
        self.branch(path).ending = Some(Ending { failed: true, ..Ending::default() });
        if self.host.is_transient(&error) || self.try_to_choose(path).is_err() {
            return Err(Error::Host(site, error));
        }
        self.host.trace(Trace::Recovered(site, &error));
        Ok(())
    }

    pub(super) fn send(&mut self, path: &[usize], what: &'p model::Notification) -> Stepped<H> {
        let notification = self.read(path, |reader| reader.notification(what))?;
        match &what.allocation {
            Some(Allocation::Call(call)) => {
                self.allocate_by(path, call, &Work::Notification(notification)).map(drop)
            }
            _ => self.ask(path, |host| host.notify(&notification)),
        }
    }

    pub(super) fn create_task(&mut self, path: &[usize]) -> Stepped<H> {
        let definition = self.task(path);
        if definition.shows_own_id() && self.branch(path).reserved_task.is_none() {
            self.branch(path).reserved_task = Some(self.ask(path, |host| host.reserve_task_id())?);
            return Ok(());
        }
        let task = self.read(path, |reader| reader.task(definition))?;
        self.branch(path).task = Some(self.ask(path, |host| host.create_task(&task))?);
        self.branch(path).reserved_task = None;
        self.go(path, Step::Allocate);
        Ok(())
    }

    pub(super) fn allocate(&mut self, path: &[usize]) -> Stepped<H> {
        let is_settled = self.assign(path, &self.task(path).allocation)?.unwrap_or(true);
        self.go(path, if is_settled { Step::Notify } else { Step::AllocateAfterFailure });
        Ok(())
    }

    pub(super) fn allocate_after_failure(&mut self, path: &[usize]) -> Stepped<H> {
        if self.assign(path, &self.workflow(path).failure_allocation)? != Some(true) {
            self.host.trace(Trace::Unassigned(self.site(path)));
        }
        self.go(path, Step::Notify);
        Ok(())
    }

    /// Whether anybody got the task, if there is a strategy.
    fn assign(&mut self, path: &[usize], how: &Option<Allocation>) -> Stepped<H, Option<bool>> {
        let assigned = how.as_ref().zip(self.branch(path).task).map(|(how, task)| match how {
            Allocation::Target(target) => self.ask(path, |host| host.assign_task(task, target)),
            Allocation::Call(call) => self.allocate_by(path, call, &Work::Task(task)),
        });
        assigned.transpose()
    }

    fn allocate_by(&mut self, path: &[usize], call: &model::Call, work: &Work) -> Stepped<H, bool> {
        let arguments = self.read(path, |reader| reader.arguments(call))?;
        self.ask(path, |host| host.allocate(call.method, work, &arguments))
    }

    fn task(&self, path: &[usize]) -> &'p model::Task {
        self.wait(path).task.as_ref().expect("only a wait with a task comes to this step")
    }
}
