//! The control-flow graph, and how it nests into parallel and loop blocks.

use crate::diagnostic::Span;
use crate::table::{Table, id};

id! {
    /// An activity of a workflow.
    pub ActivityId
}
id! {
    /// A transition of a workflow.
    pub TransitionId
}
id! {
    /// An interrupt of a workflow.
    pub InterruptId
}
id! {
    /// A scope of a [`Structure`].
    pub ScopeId
}

/// Activities and transitions, without their work and their conditions.
#[derive(Clone, Debug)]
pub struct Graph {
    /// The activities, in the declared order.
    pub nodes: Table<ActivityId, Node>,
    /// The transitions, in the declared order.
    pub transitions: Table<TransitionId, Transition>,
    /// Where each interrupt continues, and the reference to that activity.
    pub interrupts: Table<InterruptId, (ActivityId, Span)>,
    /// The start activity.
    pub start: ActivityId,
}

/// An activity's place in the graph.
#[derive(Clone, Debug)]
pub struct Node {
    /// The id in the definition.
    pub id: String,
    /// What it means for the control flow.
    pub role: Role,
    /// How the incoming transitions meet.
    pub join: Gate,
    /// How the outgoing transitions are chosen.
    pub split: Gate,
    /// The incoming transitions.
    pub incoming: Vec<TransitionId>,
    /// The outgoing transitions, in the order in which the split tries them.
    pub outgoing: Vec<TransitionId>,
    /// The id in the source.
    pub span: Span,
    /// The join in the source, or the id if it was left out.
    pub join_span: Span,
    /// The split in the source, or the id if it was left out.
    pub split_span: Span,
}

/// What an activity means for the control flow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The process begins here.
    Start,
    /// The process ends here.
    End,
    /// It does its work and goes on.
    Step,
    /// A branch can rest here: a wait of any kind, or a synchronous subflow.
    Wait,
    /// It opens the loop that the given activity closes.
    LoopBegin(ActivityId),
    /// It closes the loop that the given activity opens.
    LoopEnd(ActivityId),
}

/// The type of a split or a join.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gate {
    /// One transition.
    None,
    /// One of several.
    Xor,
    /// Several in parallel.
    And,
}

/// An edge of the graph.
#[derive(Clone, Debug)]
pub struct Transition {
    /// The id in the definition.
    pub id: String,
    /// The source.
    pub from: ActivityId,
    /// The target.
    pub to: ActivityId,
    /// Whether it leaves blocks by ending their other branches. It passes its target's join by.
    pub cancels: bool,
    /// The id in the source.
    pub span: Span,
    /// The reference to the target in the source.
    pub to_span: Span,
}

/// The tree of scopes of a sound graph.
#[derive(Clone, Debug, Default)]
pub struct Structure {
    /// The scopes. The root is first, and each comes after its parent.
    pub scopes: Table<ScopeId, Scope>,
    /// Where each activity's own work happens: after its join, before its split. A loop-begin lies
    /// outside its loop and its split inside; a loop-end lies inside and its split outside.
    pub activity_scopes: Table<ActivityId, ScopeId>,
    /// Where each transition sets out. For those of an AND split, that is the branch they start.
    pub transition_scopes: Table<TransitionId, ScopeId>,
    /// For each AND split, its join, if it has one.
    pub joins: Table<ActivityId, Option<ActivityId>>,
}

/// A region of the graph that is entered and left as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// The process.
    Root,
    /// One branch of a parallel block.
    Branch {
        /// The scope around the block.
        parent: ScopeId,
        /// The transition of the AND split that starts the branch.
        first: TransitionId,
    },
    /// The body of a loop.
    Loop {
        /// The scope around the loop.
        parent: ScopeId,
        /// The loop-begin.
        begin: ActivityId,
    },
}

impl Structure {
    /// `scope` and the scopes around it, innermost first.
    pub fn enclosing(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| match self.scopes[scope] {
            Scope::Root => None,
            Scope::Branch { parent, .. } | Scope::Loop { parent, .. } => Some(parent),
        })
    }

    /// The loop-begin of the innermost loop around `scope`, which may be `scope` itself.
    pub fn innermost_loop(&self, scope: ScopeId) -> Option<ActivityId> {
        self.enclosing(scope).find_map(|scope| match self.scopes[scope] {
            Scope::Loop { begin, .. } => Some(begin),
            _ => None,
        })
    }
}
