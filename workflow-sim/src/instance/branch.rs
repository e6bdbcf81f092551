//! The state of an instance: its processes and their branches.

use std::collections::{BTreeMap, VecDeque};

use workflow_compiler::model::{ActivityId, TransitionId, Trigger};

use crate::read::Ending;
use crate::{Data, Site, Time, Value};

/// The position of a branch among its siblings, after those of its ancestors. Paths sort in branch
/// order.
pub(super) type Path = Vec<usize>;

/// The instance itself, or a synchronous child.
#[derive(Clone, Debug)]
pub(super) struct Process<'p> {
    pub data: Data<'p>,
    pub loop_counts: BTreeMap<ActivityId, usize>,
}

#[derive(Clone, Debug)]
pub(super) struct Branch<'p> {
    /// The path of the first branch of its process.
    pub process: Path,
    pub site: Site,
    pub step: Step,
    pub state: BranchState,
    /// The item, if it is an occurrence of a parallel activity.
    pub occurrence: Option<usize>,
    /// The id for its activity's task, until that is created or the branch moves on.
    pub reserved_task: Option<i64>,
    /// The task of its activity, until that is closed.
    pub task: Option<i64>,
    /// The tasks of the branches that it has cancelled, until they are closed.
    pub orphans: VecDeque<(Site, i64)>,
    pub wait: OpenWait<'p>,
    pub ending: Option<Ending>,
}

/// What moves a branch next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BranchState {
    Ready,
    Released,
    Parked,
    Waiting,
    /// It goes on when the branches below it have ended.
    Joining,
}

/// What a branch does next. Each step either succeeds or changes nothing.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Step {
    Enter(ActivityId),
    /// It rests at an AND split. The first of its branches to arrive tells it the join.
    Join,
    Notify,
    TestLoop,
    Call,
    CreateTask,
    Allocate,
    AllocateAfterFailure,
    Open,
    Wait,
    Remind(usize),
    HandleDeadline,
    StoreExpiry,
    StartChild,
    StoreChildOutputs,
    /// The wait is over, and so is an occurrence of a parallel activity.
    EndWait,
    Choose,
    /// Closes the task, and sets out on these transitions.
    Leave(Vec<TransitionId>),
    Follow(TransitionId),
    Interrupt,
    /// Closes the orphaned tasks, and enters the activity.
    CleanUp(ActivityId),
    /// Closes the orphaned tasks, and ends the instance.
    Abort,
}

#[derive(Clone, Debug, Default)]
pub(super) struct OpenWait<'p> {
    /// The events that have not arrived.
    pub entries: Vec<Entry<'p>>,
    /// The timers that have not fired: the reminders in the declared order, then the deadline.
    pub timers: Vec<(Time, Timer)>,
    pub expiry: Option<Time>,
    pub expired: bool,
    /// Whether it opened during the current call.
    pub is_new: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Entry<'p> {
    pub trigger: &'p Trigger,
    pub key: Option<Value>,
    /// The item, if the event is repeated over a list.
    pub each: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Timer {
    Reminder(usize),
    Deadline,
}

impl<'p> Process<'p> {
    pub fn new(data: Data<'p>) -> Self {
        Self { data, loop_counts: BTreeMap::new() }
    }
}

impl Branch<'_> {
    pub fn new(process: Path, site: Site, step: Step) -> Self {
        Self {
            process,
            site,
            step,
            state: BranchState::Ready,
            occurrence: None,
            reserved_task: None,
            task: None,
            orphans: VecDeque::new(),
            wait: OpenWait::default(),
            ending: None,
        }
    }

    pub fn park(&mut self) {
        self.state = BranchState::Parked;
        self.ending = None;
    }
}

pub(super) fn below(path: &[usize], position: usize) -> Path {
    [path, &[position]].concat()
}
