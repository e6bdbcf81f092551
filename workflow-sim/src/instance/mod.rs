//! An instance, and the four calls that move it.

mod accept;
mod branch;
mod call;
mod flow;
mod subflow;
mod turn;
mod wait;

use std::collections::{BTreeMap, BTreeSet};

use workflow_compiler::model::{Program, WorkflowId};

use self::branch::{Branch, BranchState, Path, Process, Step};
use self::turn::Turn;
use crate::read::Reader;
use crate::{Awaited, Data, Error, Event, Host, Site, Status, Time};

/// A running workflow, with its synchronous children.
#[derive(Clone, Debug)]
pub struct Instance<'p> {
    /// How many steps one call may take, so that an endless cycle ends in [`Error::StepLimit`].
    /// An activity takes about six. It starts at 100,000.
    pub step_limit: usize,
    program: &'p Program,
    /// Never [`Status::Parked`], which follows from the branches.
    status: Status,
    processes: BTreeMap<Path, Process<'p>>,
    branches: BTreeMap<Path, Branch<'p>>,
}

impl<'p> Instance<'p> {
    /// An instance of `workflow` that has not run yet. `data` is that workflow's, with the inputs.
    pub fn new(program: &'p Program, workflow: WorkflowId, data: Data<'p>) -> Self {
        let start = Site { workflow, activity: program.workflows[workflow].graph.start };
        Self {
            step_limit: 100_000,
            program,
            status: Status::New,
            processes: [(Path::new(), Process::new(data))].into(),
            branches: [(Path::new(), Branch::new(Path::new(), start, Step::Enter(start.activity)))]
                .into(),
        }
    }

    /// Advances every branch until it waits, and fires what is due.
    pub fn run<H: Host>(&mut self, host: &mut H) -> Result<(), Error<H::Error>> {
        Turn::new(self, host).run()
    }

    /// Delivers an event and advances the branches that it releases.
    pub fn raise<H: Host>(&mut self, event: &Event, host: &mut H) -> Result<(), Error<H::Error>> {
        let mut turn = Turn::new(self, host);
        turn.accept(event)?;
        turn.advance_all(&[BranchState::Released])
    }

    /// Takes up the parked branches, and then acts as `run`.
    pub fn retry<H: Host>(&mut self, host: &mut H) -> Result<(), Error<H::Error>> {
        let mut turn = Turn::new(self, host);
        turn.advance_all(&[BranchState::Parked])?;
        turn.run()
    }

    /// Ends every branch and closes the open tasks.
    pub fn abort<H: Host>(&mut self, host: &mut H) -> Result<(), Error<H::Error>> {
        if self.branches.is_empty() {
            return Ok(());
        }
        let mut turn = Turn::new(self, host);
        turn.cancel(&[], Step::Abort);
        turn.advance_all(&[BranchState::Released])
    }

    /// Where the instance is in its life.
    pub fn status(&self) -> Status {
        if self.in_state(BranchState::Parked).next().is_some() {
            Status::Parked
        } else {
            self.status
        }
    }

    /// The data of the workflow itself.
    pub fn data(&self) -> &Data<'p> {
        &self.processes[&Path::new()].data
    }

    /// The data, for changing it between calls.
    pub fn data_mut(&mut self) -> &mut Data<'p> {
        &mut self.processes.get_mut(&Path::new()).expect("the first process stays").data
    }

    /// When `run` next has a reminder or a deadline to fire.
    pub fn next_deadline(&self) -> Option<Time> {
        let waits = self.in_state(BranchState::Waiting);
        waits.flat_map(|branch| &branch.wait.timers).map(|&(due, _)| due).min()
    }

    /// The activities at which a branch waits, also in synchronous children.
    pub fn waiting(&self) -> BTreeSet<Site> {
        self.in_state(BranchState::Waiting).map(|branch| branch.site).collect()
    }

    /// The activities at which a branch is parked, also in synchronous children.
    pub fn parked(&self) -> BTreeSet<Site> {
        self.in_state(BranchState::Parked).map(|branch| branch.site).collect()
    }

    /// The activities at which a branch waits, is parked or runs a child, unless it is aborting.
    pub fn active(&self) -> BTreeSet<Site> {
        let is_active = |branch: &&Branch| match branch.step {
            Step::Abort => false,
            Step::StoreChildOutputs => true,
            _ if branch.occurrence.is_some() => true,
            _ => matches!(branch.state, BranchState::Waiting | BranchState::Parked),
        };
        self.branches.values().filter(is_active).map(|branch| branch.site).collect()
    }

    /// The events that `raise` would accept now: those of waits in branch order, then interrupts.
    pub fn awaited(&self) -> Vec<Awaited> {
        let waits = self.in_state(BranchState::Waiting).flat_map(|branch| {
            branch.wait.entries.iter().map(|entry| Awaited {
                id: entry.trigger.event,
                key: entry.key.clone(),
                site: branch.site,
                interrupts: false,
            })
        });
        let interrupts = self.processes.keys().flat_map(|process| self.interrupts(process));
        waits.chain(interrupts.map(|(awaited, _)| awaited)).collect()
    }

    fn in_state(&self, state: BranchState) -> impl Iterator<Item = &Branch<'p>> {
        self.branches.values().filter(move |branch| branch.state == state)
    }

    /// The branch at `path` and those below it, in branch order.
    fn family(&self, path: &[usize]) -> impl Iterator<Item = &Path> {
        let paths = self.branches.range(path.to_vec()..).map(|(other, _)| other);
        paths.take_while(move |other| other.starts_with(path))
    }

    fn reader(&self, path: &[usize]) -> Reader<'_, 'p> {
        let branch = &self.branches[path];
        let process = &self.processes[&branch.process];
        Reader {
            program: self.program,
            site: branch.site,
            data: &process.data,
            loop_counts: &process.loop_counts,
            occurrence: branch.occurrence.unwrap_or(0),
            each: 0,
            task: branch.task.or(branch.reserved_task),
            now: Time::default(),
            ending: branch.ending.as_ref(),
        }
    }
}
