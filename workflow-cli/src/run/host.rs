//! The outside world of a simulation: it tells of each call, and asks for the results.

use std::collections::{BTreeMap, VecDeque};

use workflow_compiler::model::{Allocation, Method, MethodId, Program, Purpose, Shape, Type};
use workflow_sim::{Host, Message, Notification, Task, Time, Trace, Value, Work};

use super::console::{Console, Problem};
use super::form::{self, Form, Slots};
use super::narrate;
use super::step::Step;
use crate::notation::list;
use crate::terminal::PLAIN;

/// The name of a result that is not a struct.
const RESULT: &str = "result";

pub struct SimulatedHost<'p> {
    pub program: &'p Program,
    pub console: Console,
    pub now: Time,
    /// The methods that were called since `expect called` last looked.
    pub calls: Vec<&'p str>,
    /// The results and failures that wait for their calls.
    prepared: BTreeMap<MethodId, VecDeque<Result<Form, String>>>,
    tasks: i64,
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
    pub fn prepare(&mut self, step: Step) -> Result<(), String> {
        let (method, outcome) = match step {
            Step::Returns { method, result } => {
                let method = self.method(&method)?;
                (method, Ok(self.result_form(method, result)?))
            }
            Step::Fails { method, message } if message.is_empty() => {
                (self.method(&method)?, Err("as it was told to".into()))
            }
            Step::Fails { method, message } => (self.method(&method)?, Err(message.join(" "))),
            _ => return Err("the data cannot be set during a call".into()),
        };
        self.prepared.entry(method).or_default().push_back(outcome);
        Ok(())
    }

    /// The method with this name, which has its interface in front if that is needed.
    pub fn method(&self, name: &str) -> Result<MethodId, String> {
        let methods = &self.program.methods;
        let qualified = |it: &Method| Some(format!("{}.{}", it.interface.as_ref()?, it.name));
        let is_meant = |it: &Method| it.name == name || qualified(it).is_some_and(|it| it == name);
        match methods.iter().filter(|(_, it)| is_meant(it)).collect::<Vec<_>>()[..] {
            [] => Err(form::unknown("method", name, methods.values().map(|it| it.name.as_str()))),
            [(id, _)] => Ok(id),
            ref several => match several.iter().find(|(_, it)| it.interface.is_none()) {
                Some(&(id, _)) => Ok(id),
                None => {
                    let names = list(several.iter().filter_map(|(_, it)| qualified(it)));
                    Err(format!("`{name}` could be any of {names}"))
                }
            },
        }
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
        self.calls.push(name);
        let verb = if *purpose == Purpose::StartChild { "starts" } else { "calls" };
        self.say(&format!("{verb} {name}({})", list(arguments)));
    }

    fn take(&mut self, method: MethodId) -> Result<Option<Form>, Refusal> {
        let outcome = self.prepared.get_mut(&method).and_then(VecDeque::pop_front);
        outcome.transpose().map_err(Refusal::Failed)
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
                Err(problem) => problem,
            };
            let step = self.console.supplied().ok_or(Refusal::NoResult(problem))?;
            step.and_then(|step| self.prepare(step)).map_err(|it| Refusal::NoResult(it.into()))?;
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
