//! The statements of the machine's functions.

use std::ops::Range;

use workflow_core::model::{
    ActivityId, AttributeId, Call, Comparison, EventId, EventValue, MethodId, Notification,
    ObjectId, Place, Read, Task, TransitionId, Type, Value, WorkflowId,
};
use workflow_core::table::Id;

use super::machine::{Cursor, Entry, Fixed, Label, PredicateId, SlotId, StateId};

pub type Block<'m> = Vec<Stmt<'m>>;

#[derive(Clone)]
pub enum Stmt<'m> {
    Set(Cursor, StateId),
    /// Sets the state if the test holds, and else makes the lane idle.
    SetIf(Test<'m>, Cursor, StateId),
    /// Makes these lanes idle.
    Clear(Range<usize>),
    /// All lanes below the root are idle already. If they are packed, saying so turns the changes
    /// that follow into one store.
    AssumeIdle,
    Observe(Observation),
    Slot(SlotId, Update<'m>),
    /// Binds a value to the local with this number.
    Let(usize, Term<'m>),
    /// Binds new items for a list to the local with this number.
    LetList(usize, Box<NewList<'m>>),
    /// Writes the data. An item that it writes to is known to exist.
    Store(Subject, &'m Place, Term<'m>),
    /// Replaces a list by the local with this number.
    StoreList(Subject, ObjectId, usize),
    /// Fails unless the item of this place exists.
    Require(&'m Place, Site),
    /// Reads the clock for the deadline updates that follow.
    Now,
    Host(Box<HostCall<'m>>),
    /// Closes the task in the first slot if the second says that it is open. It parks nothing.
    CloseTask(SlotId, SlotId),

    If(Test<'m>, Block<'m>),
    /// An XOR split: the first arm whose test holds.
    Choose(Vec<(Test<'m>, Block<'m>)>),
    Switch(Cursor, Vec<Arm<'m>>),
    OnEvent(Vec<(EventId, Block<'m>)>),
    /// Runs the first delivery that fits. The states are all others, in which an event is rare,
    /// if they are to be spelt out.
    Deliver(Vec<Delivery<'m>>, Vec<StateId>),
    /// Gives the event to the function for the root's state, and returns if that takes it.
    DeliverByState(DeliveryTable),
    /// A part of following a route, around the block.
    Route(Routing, Block<'m>),
    /// Selects by the number of the timer that is due.
    OnTimer(Vec<Block<'m>>),
    /// Runs the arms until the cursor is in none of their states.
    Dispatch(Cursor, Vec<Arm<'m>>),
    /// Steps that `retry` skips if it takes the function up at this state or later.
    Before(StateId, Block<'m>),
    /// Once for each occurrence of a parallel activity.
    EachItem(SlotId, Block<'m>),
    /// Builds a child with the block and puts it into the slot.
    NewChild(SlotId, Block<'m>),
    WithChild(SlotId, Block<'m>),
    /// Calls the child that this activity runs.
    CallChild(ActivityId, Entry),

    Call(Label, CallKind),
    /// Tells the optimizer that control seldom gets here.
    Rarely,
    /// Goes back to the start of the function.
    Repeat,
    Return,
    /// Returns after the branch has ended, which concerns the branch at this depth.
    Leave(usize),
    Fail(Site, Fault),
    /// Ends `raise` or an offer: nothing took the event.
    Refuse,

    /// Reports an awaited event with its key.
    Awaits(EventId, Option<Term<'m>>),
    /// Reports an awaited event for each key in the slot.
    AwaitsEach(EventId, SlotId),
    /// Reports the timer with this number: the time in the slot, or else the child's next one.
    Timer(usize, Option<SlotId>),
}

/// How a function is called.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CallKind {
    /// The caller ends with it.
    Tail,
    /// The caller goes on after it.
    Plain,
    /// As the start of a branch, which linking completes with that branch's dispatch loop.
    Start,
    /// From outside the machine, which linking completes with the joins that may follow.
    Enter,
    /// Like `Enter`, at the step where its branch is parked.
    Retry,
    /// Like `Plain`, at the step where its branch is parked.
    Resume,
    /// Offers the event to a wait and notes the result.
    Offer,
}

#[derive(Clone)]
pub struct Arm<'m> {
    pub states: Vec<StateId>,
    pub guard: Test<'m>,
    pub body: Block<'m>,
}

impl<'m> Arm<'m> {
    pub fn new(state: StateId, body: Block<'m>) -> Self {
        Self { states: vec![state], guard: Test::Known(true), body }
    }
}

/// What an event does in one wait.
#[derive(Clone)]
pub struct Delivery<'m> {
    /// The state of the root. Either all deliveries of a statement have one, or none has.
    pub root: Option<StateId>,
    pub event: EventId,
    pub guard: Test<'m>,
    pub body: Block<'m>,
}

/// The deliveries of a machine with too many waits for one `match`.
#[derive(Clone)]
pub struct DeliveryTable {
    pub functions: Vec<(StateId, Label)>,
    /// The function for all other states.
    pub otherwise: Label,
    /// What a function leaves in the root if it does not take the event. A flag would cost each
    /// call two instructions more.
    pub refused: StateId,
}

/// The code for the machine's table of routes.
#[derive(Clone, Copy)]
pub enum Routing {
    /// Runs the block if there is a route for the root's state and the event.
    Find,
    /// Runs the block for the route whose step the root is parked at.
    Resume,
    /// Runs the block if the route has a step, and rests at its end.
    Follow,
    /// Makes the call of the route's step.
    Call,
}

#[derive(Clone, Copy)]
pub enum Observation {
    Followed(TransitionId),
    Recovered(ActivityId),
    Expired(ActivityId),
    Interrupted(ActivityId),
    Unassigned(ActivityId),
}

/// A new content for a slot.
#[derive(Clone)]
pub enum Update<'m> {
    To(Term<'m>),
    Increment,
    /// The id that the host has just returned.
    TaskId,
    Owner(ActivityId),
    /// Nothing: no occurrences, no child, no owner, or a reminder that never comes.
    Empty,
    /// This key for each item of the list.
    Keys(ObjectId, Term<'m>),
    /// Without the event's key.
    RemoveKey,
    /// One occurrence in this state for each item of the list.
    Occurrences(ObjectId, StateId),
    /// This many units of that many milliseconds from now.
    After(Term<'m>, u64),
    At(Term<'m>),
    /// That long before the deadline in the slot.
    Ahead(SlotId, Term<'m>, u64),
}

/// The items that replace those of a list.
#[derive(Clone)]
pub struct NewList<'m> {
    pub source: ListSource<'m>,
    pub of: Subject,
    pub list: ObjectId,
    pub columns: Vec<(AttributeId, Term<'m>)>,
}

#[derive(Clone)]
pub enum ListSource<'m> {
    Data(Subject, ObjectId),
    Result(MethodId, &'m [String]),
}

/// Whose data is meant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Own,
    Child(WorkflowId),
}

#[derive(Clone)]
pub struct HostCall<'m> {
    pub request: Request<'m>,
    pub site: Site,
    /// Whether the statements after it use the result.
    pub binds: bool,
    /// Runs on an error that is not transient. If it does not return, the branch is parked.
    pub recovery: Block<'m>,
}

impl HostCall<'_> {
    /// Whether all that matters of its outcome is whether the branch is parked.
    pub fn is_plain(&self) -> bool {
        !self.binds && self.recovery.is_empty()
    }
}

#[derive(Clone)]
pub enum Request<'m> {
    Method(&'m Call),
    ReserveTaskId,
    CreateTask(&'m Task),
    Allocate(&'m workflow_core::model::Allocation),
    CloseTask,
    Notify(&'m Notification),
}

/// Where something can fail, and what becomes of the branch then.
#[derive(Clone, Copy)]
pub struct Site {
    pub activity: ActivityId,
    /// The state that the branch is parked in; none if it stays as it is.
    pub park: Option<(Cursor, StateId)>,
    /// Whether a host error is being handled, which is then reported instead of the new fault.
    pub is_recovery: bool,
}

#[derive(Clone, Copy)]
pub enum Fault {
    NoEligibleTransition,
    Unset(&'static str),
}

/// A typed value.
#[derive(Clone)]
pub struct Term<'m> {
    pub source: Source<'m>,
    /// The type that it is converted to.
    pub ty: Type,
}

#[derive(Clone)]
pub enum Source<'m> {
    Literal(Value),
    /// Any operand but an outcome.
    Read(Subject, &'m Read, Site),
    /// A plain attribute that is known to have a value.
    Attribute(AttributeId),
    Slot(SlotId),
    Local(usize),
    /// The field at the path in the method's result.
    Result(MethodId, &'m [String]),
    /// The field at the second path in the current item of the list at the first.
    ResultItem(MethodId, &'m [String], &'m [String]),
    Event(EventId, EventPart<'m>),
}

#[derive(Clone, Copy)]
pub enum EventPart<'m> {
    Key,
    Field(&'m str),
    Value(EventValue),
    Picked(usize),
    Reply,
}

impl Term<'_> {
    pub fn flag(value: bool) -> Self {
        Self { source: Source::Literal(Value::Bool(value)), ty: Type::Bool }
    }
}

#[derive(Clone)]
pub enum Test<'m> {
    Known(bool),
    All(Vec<Test<'m>>),
    Any(Vec<Test<'m>>),
    Not(Box<Test<'m>>),
    Compare(Box<(Term<'m>, Comparison, Term<'m>)>),
    IsTrue(Source<'m>),
    IsNothing(&'m Place),
    IsSet(AttributeId),
    Fail(Site, Fault),
    In(Cursor, StateId),
    /// Like `In`, where the root is known to have the state's block open.
    InOpenBlock(Cursor, StateId),
    /// The lanes of a block are idle. It is enough to look at those of its own branches.
    AllIdle(Range<usize>, Vec<Cursor>),
    /// The instance has run, and has neither ended nor been asked to.
    UnderWay,
    /// The slot has the event's key among its keys.
    HasKey(SlotId),
    NoKeys(SlotId),
    /// Every occurrence in the slot has ended, or the child in it is complete.
    Finished(SlotId),
    /// The test that the machine has a function for.
    Shared(PredicateId),
    /// The allocation found somebody.
    Assigned,
    /// The offers so far have found a wait for the event, or have failed.
    Taken,
    /// [`Entry::Accept`] finds a wait for the event.
    Accepts,
    /// The host wants `retry` to take up the branch that is parked at the cursor.
    TakesUp(Cursor),
    /// Only timers from before this call are asked for.
    AgedOnly,
}

impl<'m> Test<'m> {
    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::junction(parts, true, Self::All)
    }

    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::junction(parts, false, Self::Any)
    }

    /// Drops the parts that are known to be `neutral`, and those that are never evaluated.
    fn junction(
        parts: impl IntoIterator<Item = Self>,
        neutral: bool,
        combine: fn(Vec<Self>) -> Self,
    ) -> Self {
        let mut kept = Vec::new();
        for part in parts {
            match part {
                Self::Known(value) if value == neutral => {}
                Self::Known(_) if !kept.iter().any(Self::can_fail) => return part,
                Self::Known(_) | Self::Fail(..) => {
                    kept.push(part);
                    break;
                }
                _ => kept.push(part),
            }
        }
        if kept.len() > 1 { combine(kept) } else { kept.pop().unwrap_or(Self::Known(neutral)) }
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Known(value) => Self::Known(!value),
            Self::Not(inner) => *inner,
            test => Self::Not(Box::new(test)),
        }
    }

    pub fn is(&self, value: bool) -> bool {
        matches!(self, Self::Known(known) if *known == value)
    }

    fn can_fail(&self) -> bool {
        let parks =
            |term: &Term<'_>| matches!(term.source, Source::Read(_, _, Site { park: Some(_), .. }));
        match self {
            Self::All(parts) | Self::Any(parts) => parts.iter().any(Self::can_fail),
            Self::Not(inner) => inner.can_fail(),
            Self::Compare(parts) => parks(&parts.0) || parks(&parts.2),
            Self::Fail(..) => true,
            _ => false,
        }
    }

    /// The statements that run `body` if the test holds.
    pub fn then(self, body: Block<'m>) -> Block<'m> {
        match self {
            Self::Known(true) => body,
            Self::Known(false) => Vec::new(),
            _ if body.is_empty() => body,
            test => vec![Stmt::If(test, body)],
        }
    }
}

impl From<Fixed> for StateId {
    fn from(state: Fixed) -> Self {
        Self::from_index(state as usize)
    }
}

impl<'m> Stmt<'m> {
    pub fn goto(label: Label) -> Self {
        Self::Call(label, CallKind::Tail)
    }

    /// Whether nothing after it runs.
    pub fn ends(&self) -> bool {
        match self {
            Self::Choose(arms) => {
                arms.last().is_some_and(|(test, _)| test.is(true))
                    && arms.iter().all(|(_, body)| ends(body))
            }
            Self::Call(_, how) => *how == CallKind::Tail,
            Self::Repeat | Self::Return | Self::Leave(_) | Self::Fail(..) | Self::Refuse => true,
            _ => false,
        }
    }

    /// Visits the blocks directly inside it.
    pub fn for_each_block(&mut self, visit: &mut dyn FnMut(&mut Block<'m>)) {
        match self {
            Self::Host(call) => visit(&mut call.recovery),
            Self::If(_, body)
            | Self::Before(_, body)
            | Self::Route(_, body)
            | Self::EachItem(_, body)
            | Self::NewChild(_, body)
            | Self::WithChild(_, body) => visit(body),
            Self::Choose(arms) => arms.iter_mut().for_each(|(_, body)| visit(body)),
            Self::Switch(_, arms) | Self::Dispatch(_, arms) => {
                for arm in arms.iter_mut() {
                    visit(&mut arm.body);
                }
            }
            Self::OnEvent(arms) => arms.iter_mut().for_each(|(_, body)| visit(body)),
            Self::Deliver(arms, _) => arms.iter_mut().for_each(|arm| visit(&mut arm.body)),
            Self::OnTimer(arms) => arms.iter_mut().for_each(visit),
            _ => {}
        }
    }
}

/// Whether control never reaches the end of `block`.
pub fn ends(block: &[Stmt<'_>]) -> bool {
    block.last().is_some_and(Stmt::ends)
}

/// Visits `block` and each block inside it, the inner ones first.
pub fn for_each_block<'m>(block: &mut Block<'m>, visit: &mut dyn FnMut(&mut Block<'m>)) {
    for stmt in block.iter_mut() {
        stmt.for_each_block(&mut |inner| for_each_block(inner, visit));
    }
    visit(block);
}
