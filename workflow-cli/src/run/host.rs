//! The outside world of a simulation: it tells of each call, and asks for the results.

use std::collections::{BTreeMap, VecDeque};

use workflow_compiler::model::{Allocation, Method, MethodId, Program, Purpose, Shape, Type};
use workflow_sim::{Host, Message, Notification, Task, Time, Trace, Value, Work};

use super::console::{Console, Problem};
use super::form::{self, Form, Slots};
use super::step::{Reply, Supply};
use super::{methods, narrate};
use crate::failure::Failure;
use crate::notation::list;
use crate::terminal::PLAIN;

/// The name of a result that is not a struct.
const RESULT: &str = "result";

pub struct SimulatedHost<'p> {
    pub program: &'p Program,
    pub console: Console,
    pub now: Time,
    /// The methods that were called since `expect called` last looked.
    pub calls: Vec<MethodId>,
    prepared: BTreeMap<MethodId, VecDeque<Prepared>>,
    tasks: i64,
}

/// A result or a failure that waits for its call.
struct Prepared {
    outcome: Result<Form, String>,
    line_number: Option<usize>,
}

/// Why a call did not return.
pub enum Refusal {
    /// It was told to fail, with this message.
    Failed(String),
    /// Nobody said what it returns.
    NoResult(Problem),
}

impl<'p> SimulatedHost<'p> {
    pub fn new(program: &'p Program, console: Console, now: Time) -> Self {
        Self { program, console, now, calls: Vec::new(), prepared: BTreeMap::new(), tasks: 0 }
    }

    /// Takes a `returns` or a `fails` command.
    pub fn prepare(&mut self, method: &str, reply: Reply) -> Result<(), String> {
        let method = methods::find(self.program, method)?;
        let outcome = match reply {
            Reply::Returns(words) => Ok(self.result_form(method, words)?),
            Reply::Fails(message) => Err(message),
        };
        let line_number = self.console.input.line_number;
        self.prepared.entry(method).or_default().push_back(Prepared { outcome, line_number });
        Ok(())
    }

    /// The failure for the first `returns` or `fails` that no call has used.
    pub fn unused_reply(&self) -> Option<Failure> {
        let left = self.prepared.iter().filter_map(|(&id, it)| Some((it.front()?.line_number, id)));
        let (line_number, method) = left.min()?;
        let message =
            format!("no call of `{}` used this line", methods::name(self.program, method));
        Some(self.console.failure_at(line_number, Problem::Unexpected(message)))
    }

    fn result_form(&self, method: MethodId, mut words: Vec<String>) -> Result<Form, String> {
        let (mut slots, mut form) = (Slots::new(), Form::default());
        if let Some((name, shape)) = result(&self.program.methods[method]) {
            form::add_slots(&mut slots, self.program, name, shape);
            if matches!(shape, Shape::Scalar(_)) && !words.is_empty() {
                words = vec![format!("{RESULT}={}", words.join(" "))];
            }
        }
        form.fill(&slots, &words).map(|()| form)
    }

    fn announce(&mut self, method: MethodId, arguments: &[Value]) {
        let Method { name, purpose, .. } = &self.program.methods[method];
        self.calls.push(method);
        let verb = if *purpose == Purpose::StartChild { "starts" } else { "calls" };
        self.say(&format!("{verb} {name}({})", list(arguments)));
    }

    fn take(&mut self, method: MethodId) -> Result<Option<Form>, Refusal> {
        let prepared = self.prepared.get_mut(&method).and_then(VecDeque::pop_front);
        prepared.map(|it| it.outcome).transpose().map_err(Refusal::Failed)
    }

    fn say(&mut self, line: &str) {
        self.console.say(PLAIN, &format!("  {line}"));
    }
}

impl Host for SimulatedHost<'_> {
    type Error = Refusal;

    fn call(&mut self, method: MethodId, arguments: &[Value]) -> Result<Option<Value>, Refusal> {
        self.announce(method, arguments);
        let mut form = self.take(method)?.unwrap_or_default();
        let Some((name, shape)) = result(&self.program.methods[method]) else { return Ok(None) };
        loop {
            let problem = match form.shaped(&mut self.console, self.program, name, shape) {
                Ok(result) => {
                    self.say(&format!("gets {result}"));
                    return Ok(Some(result));
                }
                Err(problem @ Problem::Unanswered(_)) => problem,
                Err(problem) => return Err(Refusal::NoResult(problem)),
            };
            let supply = self.console.supplied().ok_or(Refusal::NoResult(problem))?;
            let prepared = supply.and_then(|supply| match supply {
                Supply::Set(_) => Err("the data cannot be set during a call".into()),
                Supply::Reply { method, reply } => self.prepare(&method, reply),
            });
            prepared.map_err(|reason| Refusal::NoResult(reason.into()))?;
            form = self.take(method)?.unwrap_or(form);
        }
    }

    fn allocate(
        &mut self,
        method: MethodId,
        work: &Work<'_>,
        arguments: &[Value],
    ) -> Result<bool, Refusal> {
        if let Work::Notification(notification) = work {
            self.notify(notification)?;
        }
        self.announce(method, arguments);
        let form = self.take(method)?.unwrap_or_default();
        Ok(form.values.get(RESULT) != Some(&Value::Bool(false)))
    }

    fn reserve_task_id(&mut self) -> Result<i64, Refusal> {
        self.tasks += 1;
        Ok(self.tasks)
    }

    fn create_task(&mut self, task: &Task<'_>) -> Result<i64, Refusal> {
        let id = task.reserved_id.map_or_else(|| self.reserve_task_id(), Ok)?;
        self.say(&format!("creates task {id}: {}", message(&task.subject)));
        if let Some(question) = &task.question {
            self.say(&format!("asks {}", message(question)));
        }
        Ok(id)
    }

    fn assign_task(&mut self, task: i64, target: &str) -> Result<bool, Refusal> {
        self.say(&format!("assigns task {task} to {target}"));
        Ok(true)
    }

    fn close_task(&mut self, task: i64) -> Result<(), Refusal> {
        self.say(&format!("closes task {task}"));
        Ok(())
    }

    fn notify(&mut self, notification: &Notification<'_>) -> Result<(), Refusal> {
        let target = match &notification.definition.allocation {
            Some(Allocation::Target(target)) => format!(" {target}"),
            _ => String::new(),
        };
        self.say(&format!("notifies{target}: {}", message(&notification.subject)));
        Ok(())
    }

    fn now(&mut self) -> Time {
        self.now
    }

    fn is_transient(&self, refusal: &Refusal) -> bool {
        matches!(refusal, Refusal::NoResult(_))
    }

    fn trace(&mut self, trace: Trace<'_, Refusal>) {
        if let Some((style, line)) = narrate::trace(self.program, &trace) {
            self.console.say(style, &line);
        }
    }
}

/// What a method returns, and the name under which that is given.
fn result(method: &Method) -> Option<(&'static str, Shape)> {
    match (method.purpose, method.result) {
        (Purpose::AllocationFunction | Purpose::AllocationRules, _) => {
            Some((RESULT, Shape::Scalar(Type::Bool)))
        }
        (_, Some(shape @ Shape::Record(_))) => Some(("", shape)),
        (_, shape) => shape.map(|shape| (RESULT, shape)),
    }
}

fn message(message: &Message<'_>) -> String {
    let text = format!("{:?}", message.text.preferred().unwrap_or_default());
    match message.parameters.as_slice() {
        [] => text,
        parameters => format!("{text} with {}", list(parameters)),
    }
}
