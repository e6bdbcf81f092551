//! Accepting an event, which comes before any host call.

use workflow_compiler::model::{Place, Trigger};

use super::Instance;
use super::branch::{BranchState, Entry, Path, Step, below};
use super::turn::{Stepped, Turn};
use crate::data::Cell;
use crate::read::Reader;
use crate::{Awaited, Error, Event, Fault, Host, Site, Status, Trace, Value};

impl<'p> Instance<'p> {
    /// The interrupts of a process that can fire now. One whose key is unset cannot.
    pub(super) fn interrupts(&self, process: &[usize]) -> Vec<(Awaited, &'p Trigger)> {
        let first = self.branches.get(process).filter(|first| first.step != Step::Abort);
        let Some(first) = first.filter(|_| self.status == Status::Running) else {
            return Vec::new();
        };
        let workflow = &self.program.workflows[first.site.workflow];
        let armed = workflow.interrupts.iter().filter_map(|(id, trigger)| {
            let key = self.reader(process).optional(&trigger.key).ok()?;
            let site = Site { activity: workflow.graph.interrupts[id].0, ..first.site };
            Some((Awaited { id: trigger.event, key, site, interrupts: true }, trigger))
        });
        armed.collect()
    }
}

impl<H: Host> Turn<'_, '_, H> {
    pub(super) fn accept(&mut self, event: &Event) -> Stepped<H> {
        let mut outcomes = Vec::new();
        self.accept_in(&[], event, &mut outcomes);
        if outcomes.is_empty() { Err(Error::NotAwaited) } else { outcomes.into_iter().collect() }
    }

    /// Adds an outcome for each wait or interrupt of a process, or its children, that matches.
    fn accept_in(&mut self, process: &[usize], event: &Event, outcomes: &mut Vec<Stepped<H>>) {
        let earlier = outcomes.len();
        let is_own = |path: &&Path| self.instance.branches[*path].process == process;
        for path in Vec::from_iter(self.instance.family(process).filter(is_own).cloned()) {
            let branch = self.branch(&path);
            let matches = |entry: &Entry| event.matches(entry.trigger.event, &entry.key);
            if branch.state == BranchState::Waiting && branch.wait.entries.iter().any(matches) {
                outcomes.push(self.take(&path, event));
            } else if branch.step == Step::StoreChildOutputs {
                self.accept_in(&below(&path, 0), event, outcomes);
            }
        }
        let mut interrupts = self.instance.interrupts(process).into_iter();
        if outcomes.len() == earlier
            && let Some((awaited, trigger)) =
                interrupts.find(|(it, _)| event.matches(it.id, &it.key))
        {
            outcomes.push(self.read(process, |it| fields(it, trigger, event)).map(|writes| {
                self.store(process, writes);
                self.cancel(process, Step::Interrupt);
                self.branch(process).site = awaited.site;
            }));
        }
    }

    fn take(&mut self, path: &[usize], event: &Event) -> Stepped<H> {
        let wait = self.wait(path);
        let (matched, left): (Vec<_>, Vec<_>) = (self.branch(path).wait.entries.iter().cloned())
            .partition(|entry| event.matches(entry.trigger.event, &entry.key));
        let writes = self.read(path, |reader| {
            let mut writes = Vec::new();
            for Entry { trigger, each, .. } in matched {
                writes.extend(fields(Reader { each, ..reader }, trigger, event)?);
            }
            let outputs =
                wait.outputs.iter().map(|(it, to)| (to, event.value(reader.program, *it)));
            let choices = [false, true].into_iter().flat_map(|picked| {
                let choices =
                    wait.choices.iter().filter(move |it| event.picks(it.answer) == picked);
                choices.map(move |choice| {
                    let literal = if picked { &choice.picked } else { &choice.not_picked };
                    let ty = reader.data.workflow.attributes[choice.to.attribute].ty;
                    (&choice.to, literal.as_ref().map(|literal| Value::literal(literal, ty)))
                })
            });
            let reply = wait.reply.iter().map(|to| (to, event.reply()));
            writes.extend(locate(reader, outputs.chain(choices).chain(reply))?);
            Ok(writes)
        })?;
        self.host.trace(Trace::Accepted(self.site(path)));
        self.store(path, writes);
        if wait.needs_all && !left.is_empty() {
            self.branch(path).wait.entries = left;
            return Ok(());
        }
        self.conclude(path, Some(event.clone()));
        self.branch(path).state = BranchState::Released;
        self.end_wait(path).inspect_err(|_| self.branch(path).park())
    }
}

fn fields(reader: Reader, trigger: &Trigger, event: &Event) -> Result<Vec<(Cell, Value)>, Fault> {
    locate(reader, trigger.fields.iter().map(|(name, to)| (to, event.fields.get(name).cloned())))
}

/// Finds the cell for each value that there is.
fn locate<'a>(
    reader: Reader,
    values: impl Iterator<Item = (&'a Place, Option<Value>)>,
) -> Result<Vec<(Cell, Value)>, Fault> {
    values.filter_map(|(to, value)| value.map(|value| Ok((reader.cell(to)?, value)))).collect()
}
