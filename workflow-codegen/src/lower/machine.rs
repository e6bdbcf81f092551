//! The state machine as data: its states, its storage and its functions.

use std::borrow::Cow;

use workflow_core::map::Map;
use workflow_core::model::{ActivityId, EventId, ScopeId, TransitionId, Type, WorkflowId};
use workflow_core::table::{Table, id};

use super::code::{HostCall, Stmt, Test};

id! {
    /// A state of a [`Machine`].
    pub StateId
}
id! {
    /// A slot of a [`Machine`].
    pub SlotId
}
id! {
    /// A function of a [`Machine`].
    pub Label
}

id! {
    /// A predicate of a [`Machine`].
    pub PredicateId
}

/// Everything that is decided about the code of one workflow.
#[derive(Default)]
pub struct Machine<'m> {
    /// How many branches can exist at once. Each has a lane that holds its state; blocks that
    /// cannot be open together share lanes. Lanes are numbered in branch order.
    pub lanes: usize,
    pub packing: Option<Packing>,
    /// The children of each lane that keeps several kinds in one field.
    pub shared_children: Vec<Vec<(SlotId, WorkflowId)>>,
    /// Whether a parent workflow drives this one.
    pub is_child: bool,
    pub states: Table<StateId, State>,
    /// Whether the states are plain numbers instead of the variants of an enum.
    pub is_numbered: bool,
    /// Whether a timer that fires is sure to leave no other due.
    pub fires_one_timer: bool,
    /// The states by [`Class`], the restless waits first and then the root's. The parked states of one function are in
    /// the order of its steps.
    pub state_order: Vec<StateId>,
    pub slots: Table<SlotId, Slot>,
    /// What the slots hold, and when.
    pub contents: Vec<Content>,
    /// The counter of each loop whose count is read, by loop-begin.
    pub counters: Map<ActivityId, SlotId>,
    /// The slot with the id of each activity's task.
    pub tasks: Map<ActivityId, SlotId>,
    pub functions: Table<Label, Function<'m>>,
    pub predicates: Table<PredicateId, Predicate<'m>>,
    /// The functions that are left after linking.
    pub emitted: Vec<Label>,
    pub entries: Map<Entry, Label>,
    pub routes: Routes<'m>,
}

/// The time that rustc takes for each use of a variant grows with the size of the enum, so more
/// states or transitions go by number.
pub const MOST_VARIANTS: usize = 256;

impl Machine<'_> {
    pub fn is_large(&self) -> bool {
        self.states.len() > MOST_VARIANTS
    }

    /// Whether 16 bits are too few for the numbers of the states and a spare one.
    pub fn has_wide_states(&self) -> bool {
        self.states.len() > u16::MAX.into()
    }

    pub fn state_bytes(&self) -> usize {
        match (self.is_large(), self.has_wide_states()) {
            (false, _) => size_of::<u8>(),
            (true, false) => size_of::<u16>(),
            (true, true) => size_of::<u32>(),
        }
    }

    /// The state of the root while a lane is in `state`.
    pub fn root_during(&self, mut state: StateId) -> StateId {
        while let Some(parent) = self.states[state].parent {
            state = parent;
        }
        state
    }

    /// The last state in which `run` may have something to do, if the root can wait in later ones.
    pub fn last_restless(&self) -> Option<StateId> {
        let last = self.state_order.iter().rposition(|&state| self.states[state].is_restless)?;
        let is_wait = |state: &State| (state.class, state.cursor) == (Class::Waiting, Cursor::ROOT);
        let later = &self.state_order[last + 1..];
        later.iter().any(|&state| is_wait(&self.states[state])).then_some(self.state_order[last])
    }

    /// How many states come before the parked ones.
    pub fn states_at_rest(&self) -> usize {
        self.states.values().filter(|state| state.class < Class::Parked).count()
    }

    /// The place of each state in [`Self::state_order`], which is its number.
    pub fn state_positions(&self) -> Table<StateId, usize> {
        let mut positions = self.states.filled(0);
        for (position, &state) in self.state_order.iter().enumerate() {
            positions[state] = position;
        }
        positions
    }
}

/// The lanes below the root, as a few bits each of one word.
pub struct Packing {
    pub bits: u32,
    pub word_bytes: usize,
    /// What the bits are for each state of those lanes. Each block of the root counts from 1 again,
    /// the parked states in their order, and 0 is idle.
    pub codes: Table<StateId, usize>,
    /// Whether the code is one bit that no other code of its lane and block has.
    pub has_own_bit: Table<StateId, bool>,
    /// Whether there are several such blocks, so that a code needs the root's state to be read.
    pub is_ambiguous: bool,
}

/// Where a state is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Cursor {
    Lane(usize),
    /// The current occurrence of the parallel activity whose occurrences are in this slot.
    Item(SlotId),
}

impl Cursor {
    pub const ROOT: Self = Self::Lane(0);
}

/// Something that a branch can be doing while no code runs.
pub struct State {
    pub name: Name,
    pub class: Class,
    pub cursor: Cursor,
    /// The innermost branch or loop that it lies in.
    pub scope: ScopeId,
    /// The state that the branch around its own is in meanwhile.
    pub parent: Option<StateId>,
    /// Whether `run` may have something to do while the root is in it.
    pub is_restless: bool,
}

/// The states that every machine has, in the order in which they are created.
#[derive(Clone, Copy)]
pub enum Fixed {
    /// The lane has no branch, or no longer. For the root, that is the end of the process.
    Done,
    New,
    Aborted,
    Aborting,
}

impl Fixed {
    pub const ALL: [Self; 4] = [Self::Done, Self::New, Self::Aborted, Self::Aborting];

    pub fn describe(self) -> (&'static str, Class) {
        match self {
            Self::Done => ("done", Class::Outside),
            Self::New => ("new", Class::Outside),
            Self::Aborted => ("aborted", Class::Outside),
            Self::Aborting => ("aborting", Class::Aborting),
        }
    }
}

/// What a state means. The order lets one comparison tell a state's class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Class {
    /// No branch is under way.
    Outside,
    /// The branch waits for the branches of its parallel block.
    Forked,
    /// Tells the caller where to go on. It never outlasts a call.
    Passing,
    Ready,
    Released,
    Waiting,
    Parked,
    /// Parked in `abort`, at no activity.
    Aborting,
}

/// What a state, a function or a content is called: an activity and a few words. Snapshots store
/// these names, so the words are part of their format.
#[derive(Clone)]
pub struct Name {
    pub activity: Option<ActivityId>,
    pub words: Cow<'static, str>,
}

impl Name {
    pub fn new(activity: ActivityId, words: impl Into<Cow<'static, str>>) -> Self {
        Self { activity: Some(activity), words: words.into() }
    }

    pub fn global(words: &'static str) -> Self {
        Self { activity: None, words: words.into() }
    }

    pub fn with(&self, suffix: &'static str) -> Self {
        let words = match &*self.words {
            "" => suffix.into(),
            words => format!("{words} {suffix}").into(),
        };
        Self { activity: self.activity, words }
    }
}

/// A field that the machine needs beside the data. Activities of one lane share them.
pub struct Slot {
    pub kind: SlotKind,
    /// The lane or the parallel activity that it belongs to.
    pub cursor: Cursor,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum SlotKind {
    Key(Type),
    /// The keys that a repeated event still waits for.
    Keys(Type),
    /// Whether an event of a wait for all is still to come.
    Pending,
    Deadline,
    Reminder,
    /// Whether a deadline that does not end its wait has passed.
    Expired,
    /// Whether a deadline that may be due at once was set during this call.
    JustSet,
    LoopCount,
    Task,
    /// The activity whose task is open, if any. It outlives a cancelled branch's state.
    TaskOwner,
    Occurrences(ActivityId),
    Child(WorkflowId),
}

/// One use of a slot.
pub struct Content {
    pub name: Name,
    pub slot: SlotId,
    pub live: Live,
}

/// When a slot holds a certain content.
pub enum Live {
    /// While the slot's lane is in one of these states.
    In(Vec<StateId>),
    /// While this slot names the content's activity as the owner of the task.
    Owned(SlotId),
    /// While the slot is not empty. The state is the one in which its lane runs what is in it.
    Filled(StateId),
}

pub struct Function<'m> {
    pub name: Name,
    pub kind: Kind,
    /// The innermost branch or loop that its first step lies in.
    pub scope: ScopeId,
    pub cursor: Cursor,
    pub body: Vec<Stmt<'m>>,
    /// The states in which `retry` takes it up, in the order of its steps.
    pub parked: Vec<StateId>,
    /// Whether it has steps to skip when it is taken up.
    pub skips: bool,
    /// Whether it continues at its own start.
    pub repeats: bool,
    /// The states that it has to find at its cursor, because it may test or keep them.
    pub expects: Vec<StateId>,
}

/// The deliveries that are data: a row for each state at rest, and a column for each event.
#[derive(Default)]
pub struct Routes<'m> {
    pub events: Vec<EventId>,
    pub routes: Vec<Route>,
    /// Their parked states have consecutive numbers.
    pub steps: Vec<RoutedStep<'m>>,
}

/// The way of the root from one wait to the next.
pub struct Route {
    pub wait: StateId,
    pub column: usize,
    pub transition: TransitionId,
    pub step: Option<usize>,
    pub rest: StateId,
}

/// A call on a route, and what follows it.
pub struct RoutedStep<'m> {
    pub call: HostCall<'m>,
    pub parked: StateId,
    pub transition: TransitionId,
    pub rest: StateId,
}

/// A long test of the slots at a cursor, which is made in many places.
pub struct Predicate<'m> {
    pub name: Name,
    pub cursor: Cursor,
    pub test: Test<'m>,
}

/// The signature of a function.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Calls the host.
    Step,
    /// Offers an event to one wait, without the host.
    Accept,
    /// Gives an event to some of the waits that go on directly.
    Delivery,
    /// Goes to the end of a route.
    Route,
    /// Makes the call on the way there.
    RoutedCall,
    Entry(Entry),
}

/// The functions that the public methods and a parent workflow call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Entry {
    /// All of `raise`.
    Deliver,
    /// Offers an event to the waits that only mark their branch as released.
    Accept,
    Advance(Pass),
    /// All of `abort`.
    Stop,
    NextTimer,
    FireTimer,
    /// Forgets which deadlines were just set.
    AgeTimers,
    Awaited,
}

/// Which branches a sweep in branch order moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pass {
    Released,
    /// The ready ones and the released ones.
    Ready,
    Parked,
}

impl Pass {
    pub const ALL: [Self; 3] = [Self::Released, Self::Ready, Self::Parked];

    pub fn words(self) -> &'static str {
        match self {
            Self::Released => "advance released",
            Self::Ready => "advance ready",
            Self::Parked => "advance parked",
        }
    }
}

impl Entry {
    pub fn words(self) -> &'static str {
        match self {
            Self::Deliver => "deliver",
            Self::Accept => "accept event",
            Self::Advance(pass) => pass.words(),
            Self::Stop => "stop branches",
            Self::NextTimer => "next timer",
            Self::FireTimer => "fire timer",
            Self::AgeTimers => "age timers",
            Self::Awaited => "visit awaited",
        }
    }
}
