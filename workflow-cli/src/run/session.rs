//! One simulated instance, from its inputs to the last command.

use std::collections::BTreeSet;
use std::time::Duration;

use workflow_compiler::model::Workflow;
use workflow_sim::{Data, DateTime, Error, Instance, Site, Status};

use super::console::Problem;
use super::form::Form;
use super::host::{Refusal, SimulatedHost};
use super::step::{Step, Supply};
use super::{data, events, narrate};
use crate::compile::Definition;
use crate::failure::Failure;
use crate::notation::{duration, list};
use crate::terminal::{ERROR, PLAIN, STRONG, count};

pub struct Session<'p> {
    pub workflow: &'p Workflow,
    pub instance: Instance<'p>,
    pub host: SimulatedHost<'p>,
    /// Whether `expect parked` has held since the last failure.
    pub is_failure_expected: bool,
    failed_expectations: usize,
}

impl<'p> Session<'p> {
    /// Gathers the inputs. Those of the command line win over those of a script.
    pub fn start(
        definition: &'p Definition,
        mut host: SimulatedHost<'p>,
        settings: &[String],
    ) -> Result<Self, Failure> {
        let workflow = &definition.program.workflows[definition.root];
        let (slots, mut form) = (data::slots(workflow), Form::default());
        form.fill(&slots, settings).map_err(Failure::Unusable)?;
        loop {
            let console = &mut host.console;
            let supply = match console.supplied() {
                Some(supply) => supply,
                None => match data::ask_inputs(workflow, &mut form, console) {
                    Ok(()) => break,
                    Err(problem @ Problem::Unanswered(_)) => {
                        console.supplied().ok_or_else(|| {
                            console.broken.take().unwrap_or_else(|| console.failure(problem))
                        })?
                    }
                    Err(problem) => return Err(console.failure(problem)),
                },
            };
            let outcome = supply.and_then(|supply| match supply {
                Supply::Set(assignments) => form.fill(&slots, &[&assignments, settings].concat()),
                Supply::Reply { method, reply } => host.prepare(&method, reply),
            });
            outcome.or_else(|reason| host.console.complain(reason.into()))?;
        }
        let mut data = Data::new(workflow);
        data::store(workflow, &form, &mut data);
        let instance = Instance::new(&definition.program, definition.root, data);
        Ok(Self { workflow, instance, host, is_failure_expected: false, failed_expectations: 0 })
    }

    /// Runs the instance, and then obeys commands until they end.
    pub fn converse(mut self) -> Result<(), Failure> {
        let mut outcome = self.drive(Instance::run);
        loop {
            outcome.or_else(|problem| self.host.console.complain(problem))?;
            if self.host.console.input.is_typed && self.has_ended() {
                break;
            }
            outcome = match self.host.console.command().map(|line| Step::read(&line)) {
                None | Some(Ok(Step::Quit)) => break,
                Some(Ok(step)) => self.obey(step),
                Some(Err(reason)) => Err(reason.into()),
            };
        }
        self.finish()
    }

    fn has_ended(&self) -> bool {
        matches!(self.instance.status(), Status::Complete | Status::Aborted)
    }

    fn finish(mut self) -> Result<(), Failure> {
        let state = self.state();
        let unused = self.host.unused_reply();
        let console = &mut self.host.console;
        console.say(STRONG, &format!("The run ends with the process {state}."));
        let is_parked = self.instance.status() == Status::Parked;
        if let Some(failure) = console.broken.take() {
            Err(failure)
        } else if self.failed_expectations > 0 {
            Err(Failure::Rejected(format!(
                "{} failed",
                count(self.failed_expectations, "expectation")
            )))
        } else if console.is_script() && is_parked && !self.is_failure_expected {
            let message = format!("the process is {state}; if it should be, add `expect parked`");
            Err(console.failure(Problem::Unexpected(message)))
        } else {
            unused.filter(|_| console.is_script()).map_or(Ok(()), Err)
        }
    }

    fn obey(&mut self, step: Step) -> Result<(), Problem> {
        match step {
            Step::Raise { event, parts } => {
                let awaited = self.instance.awaited();
                let event = events::compose(&mut self.host, &awaited, &event, &parts)?;
                self.drive(|instance, host| instance.raise(&event, host))?;
            }
            Step::Advance(duration) => self.advance(duration)?,
            Step::Retry => self.drive(Instance::retry)?,
            Step::Abort => self.drive(Instance::abort)?,
            Step::Supply(Supply::Set(assignments)) => {
                let mut form = Form::default();
                form.fill(&data::slots(self.workflow), &assignments)?;
                data::store(self.workflow, &form, self.instance.data_mut());
            }
            Step::Supply(Supply::Reply { method, reply }) => self.host.prepare(&method, reply)?,
            Step::Expect(expectation) => {
                self.expect(expectation).inspect_err(|_| self.failed_expectations += 1)?;
            }
            Step::Status => self.show_status(),
            Step::Data => {
                for (name, it) in data::entries(self.workflow, self.instance.data()) {
                    let it = it.map_or("has no value".into(), |it| format!("= {it}"));
                    self.host.console.say(PLAIN, &format!("  {name} {it}"));
                }
            }
            Step::Help => Step::help().for_each(|line| self.host.console.say(PLAIN, &line)),
            Step::Quit => {}
        }
        Ok(())
    }

    /// Stops at each timer on the way, as a host that sleeps until `next_deadline` would.
    fn advance(&mut self, duration: Option<Duration>) -> Result<(), Problem> {
        let target = duration.map(|it| self.host.now + it).or(self.instance.next_deadline());
        let target = target.ok_or(Problem::Unexpected("no timer is set".into()))?;
        let limit = self.instance.step_limit;
        self.drive(|instance, host| {
            // Timers that set themselves again at once would never let the clock move.
            for _ in 0..limit {
                let due = instance.next_deadline().filter(|&due| due <= target);
                let next = due.unwrap_or(target).max(host.now);
                if next != std::mem::replace(&mut host.now, next) {
                    host.console.say(PLAIN, &format!("It is {}.", DateTime::from(next)));
                }
                instance.run(host)?;
                if due.is_none() {
                    return Ok(());
                }
            }
            instance.waiting().first().map_or(Ok(()), |&site| Err(Error::StepLimit(site)))
        })
    }

    /// Makes one call on the instance, and tells how that ended.
    fn drive(
        &mut self,
        call: impl FnOnce(&mut Instance<'p>, &mut SimulatedHost<'p>) -> Result<(), Error<Refusal>>,
    ) -> Result<(), Problem> {
        let program = self.host.program;
        let name = |site| narrate::activity(program, site);
        let failure = match call(&mut self.instance, &mut self.host) {
            Ok(()) => None,
            Err(Error::Host(site, Refusal::Failed(message))) => Some((site, message)),
            Err(Error::Fault(site, fault)) => Some((site, fault.to_string())),
            Err(Error::Host(_, Refusal::NoResult(problem))) => return Err(problem),
            Err(Error::NotAwaited) => {
                return Err(Problem::Unexpected("nothing awaits the event with this key".into()));
            }
            Err(Error::StepLimit(site)) => {
                let message = format!("stopped at `{}` in what seems an endless cycle", name(site));
                return Err(Problem::Unexpected(message));
            }
        };
        if let Some((site, reason)) = failure {
            self.is_failure_expected = false;
            self.host.console.say(ERROR, &format!("{} fails: {reason}", name(site)));
        }
        if !self.has_ended() {
            self.show_status();
        }
        Ok(())
    }

    /// What can follow "the process is".
    pub fn state(&self) -> String {
        let at = |verb, sites: BTreeSet<Site>| {
            let names = sites.iter().map(|&site| narrate::activity(self.host.program, site));
            (!sites.is_empty()).then(|| format!("{verb} at {}", list(names)))
        };
        match self.instance.status() {
            Status::Complete => "complete".into(),
            Status::Aborted => "aborted".into(),
            _ => {
                let parts =
                    [at("parked", self.instance.parked()), at("waiting", self.instance.waiting())];
                let parts = parts.into_iter().flatten();
                parts.reduce(|all, part| all + " and " + &part).unwrap_or("under way".into())
            }
        }
    }

    fn show_status(&mut self) {
        let mut lines = Vec::new();
        for (position, wait) in self.instance.awaited().iter().enumerate() {
            let name = self.host.program.events[wait.id].name();
            let key = wait.key.as_ref().map(|key| format!(" key={key}"));
            let effect = if wait.interrupts { " (interrupts)" } else { "" };
            lines.push(format!(
                "{}: raise {name}{}{effect}",
                position + 1,
                key.unwrap_or_default()
            ));
        }
        if let Some(due) = self.instance.next_deadline() {
            let left = duration(due.since(self.host.now).as_millis());
            lines.push(format!("advance: the next timer is due in {left}"));
        }
        if self.instance.status() == Status::Parked {
            lines.push("retry: tries the failed step again".into());
        }
        let state = self.state();
        self.host.console.say(STRONG, &format!("The process is {state}."));
        lines.iter().for_each(|line| self.host.console.say(PLAIN, &format!("  {line}")));
    }
}
