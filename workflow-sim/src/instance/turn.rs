//! One call on an instance: which branch moves when.

use std::collections::BTreeSet;

use workflow_compiler::model::{Activity, ObjectId, Workflow};

use super::Instance;
use super::branch::{Branch, BranchState, Path, Process, Step};
use crate::data::Cell;
use crate::read::Reader;
use crate::{Error, Fault, Host, Item, Site, Status, Trace, Value};

pub(super) type Stepped<H, T = ()> = Result<T, Error<<H as Host>::Error>>;

pub(super) struct Turn<'a, 'p, H> {
    pub instance: &'a mut Instance<'p>,
    pub host: &'a mut H,
    /// The branches that this call still has to move. The first in branch order takes each step.
    pub agenda: BTreeSet<Path>,
    steps: usize,
}

impl<'a, 'p, H: Host> Turn<'a, 'p, H> {
    pub fn new(instance: &'a mut Instance<'p>, host: &'a mut H) -> Self {
        instance.branches.values_mut().for_each(|branch| branch.wait.is_new = false);
        Self { instance, host, agenda: BTreeSet::new(), steps: 0 }
    }

    pub fn run(&mut self) -> Stepped<H> {
        if self.instance.status == Status::New {
            self.instance.status = Status::Running;
        }
        let now = self.host.now();
        self.advance_all(&[BranchState::Ready, BranchState::Released])?;
        while self.fire_first_timer(now) {
            self.work_off_agenda()?;
        }
        Ok(())
    }

    pub fn advance_all(&mut self, states: &[BranchState]) -> Stepped<H> {
        let branches = self.instance.branches.iter();
        let chosen = branches.filter(|(_, branch)| states.contains(&branch.state));
        self.agenda = chosen.map(|(path, _)| path.clone()).collect();
        self.work_off_agenda()
    }

    fn work_off_agenda(&mut self) -> Stepped<H> {
        while let Some(path) = self.agenda.first().cloned() {
            self.branch(&path).state = BranchState::Ready;
            self.steps += 1;
            if self.steps > self.instance.step_limit {
                return Err(Error::StepLimit(self.site(&path)));
            }
            self.step(&path).inspect_err(|_| self.branch(&path).park())?;
        }
        Ok(())
    }

    fn step(&mut self, path: &[usize]) -> Stepped<H> {
        match self.branch(path).step.clone() {
            Step::Enter(activity) => self.enter(path, activity),
            Step::Join => self.rest(path, BranchState::Joining),
            Step::Notify => self.notify(path)?,
            Step::TestLoop => self.test_loop(path)?,
            Step::Call => self.call(path)?,
            Step::CreateTask => self.create_task(path)?,
            Step::Allocate => self.allocate(path)?,
            Step::AllocateAfterFailure => self.allocate_after_failure(path)?,
            Step::Open => self.open(path)?,
            Step::Wait => self.rest(path, BranchState::Waiting),
            Step::Remind(reminder) => self.remind(path, reminder)?,
            Step::HandleDeadline => self.handle_deadline(path)?,
            Step::StoreExpiry => self.store_expiry(path)?,
            Step::StartChild => self.start_child(path)?,
            Step::StoreChildOutputs => self.store_child_outputs(path)?,
            Step::EndWait => self.end_wait(path)?,
            Step::Choose => self.choose(path)?,
            Step::Leave(transitions) => self.leave(path, &transitions)?,
            Step::Follow(transition) => self.follow(path, transition),
            Step::Interrupt => self.interrupt(path),
            Step::CleanUp(target) => self.clean_up(path, target)?,
            Step::Abort => self.finish_abort(path)?,
        }
        Ok(())
    }

    pub fn rest(&mut self, path: &[usize], state: BranchState) {
        self.branch(path).state = state;
        self.agenda.remove(path);
    }

    pub fn go(&mut self, path: &[usize], step: Step) {
        self.branch(path).step = step;
    }

    pub fn branch(&mut self, path: &[usize]) -> &mut Branch<'p> {
        self.instance.branches.get_mut(path).expect("only a living branch takes steps")
    }

    pub fn process(&mut self, path: &[usize]) -> &mut Process<'p> {
        let process = &self.instance.branches[path].process;
        self.instance.processes.get_mut(process).expect("a process outlives its branches")
    }

    pub fn site(&self, path: &[usize]) -> Site {
        self.instance.branches[path].site
    }

    pub fn workflow(&self, path: &[usize]) -> &'p Workflow {
        &self.instance.program.workflows[self.site(path).workflow]
    }

    pub fn activity(&self, path: &[usize]) -> &'p Activity {
        &self.workflow(path).activities[self.site(path).activity]
    }

    /// Reads as the branch does. A fault is that of its activity.
    pub fn read<T>(
        &self,
        path: &[usize],
        read: impl FnOnce(Reader<'_, 'p>) -> Result<T, Fault>,
    ) -> Stepped<H, T> {
        read(self.instance.reader(path)).map_err(|fault| Error::Fault(self.site(path), fault))
    }

    /// Calls the host. A failure is that of the branch's activity.
    pub fn ask<T>(
        &mut self,
        path: &[usize],
        call: impl FnOnce(&mut H) -> Result<T, H::Error>,
    ) -> Stepped<H, T> {
        call(self.host).map_err(|error| Error::Host(self.site(path), error))
    }

    pub fn store(&mut self, path: &[usize], writes: impl IntoIterator<Item = (Cell, Value)>) {
        let workflow = self.site(path).workflow;
        for (cell, value) in writes {
            self.host.trace(Trace::Stored(workflow, cell.attribute, cell.item, &value));
            self.process(path).data.write(cell, value);
        }
    }

    pub fn replace(&mut self, path: &[usize], list: ObjectId, items: Vec<Item>) {
        self.host.trace(Trace::Replaced(self.site(path).workflow, list, &items));
        self.process(path).data.set_list(list, items);
    }
}
