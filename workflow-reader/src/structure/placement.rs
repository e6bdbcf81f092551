//! Puts each activity into a scope.
//!
//! This never refuses a graph for how it nests. Where the transitions disagree it takes the most
//! likely scope, so that the check that follows finds each mistake once.

use workflow_core::diagnostic::Diagnostic;
use workflow_core::flow::walk::postorder;
use workflow_core::model::{
    ActivityId, Gate, Graph, Role, Scope, ScopeId, Structure, TransitionId,
};
use workflow_core::table::{Id, Table};

use super::depth::Depths;
use super::{MAX_DEPTH, explain};

/// A parallel or loop block, known by the activity that opens it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Block {
    Parallel(ActivityId),
    Loop(ActivityId),
}

impl Block {
    /// The AND split, if it is a parallel block.
    pub fn split(self) -> Option<ActivityId> {
        match self {
            Self::Parallel(split) => Some(split),
            Self::Loop(_) => None,
        }
    }
}

pub(super) struct Placement<'a> {
    pub graph: &'a Graph,
    /// The scopes so far. The joins are left to the check.
    pub structure: Structure,
    /// The activities that can be reached, each after its predecessors except on a cycle.
    pub order: Vec<ActivityId>,
    /// The position of each activity in that order.
    pub rank: Table<ActivityId, Option<usize>>,
    /// The body of each loop-begin.
    pub bodies: Table<ActivityId, Option<ScopeId>>,
    depths: Table<ScopeId, usize>,
}

impl<'a> Placement<'a> {
    pub fn of(graph: &'a Graph, depths: &Depths) -> Result<Self, Box<Diagnostic>> {
        let mut scopes = Table::default();
        let root = scopes.push(Scope::Root);
        let mut placement = Self {
            graph,
            structure: Structure {
                scopes,
                activity_scopes: graph.nodes.filled(root),
                transition_scopes: graph.transitions.filled(root),
                joins: graph.nodes.filled(None),
            },
            order: Vec::new(),
            rank: graph.nodes.filled(None),
            bodies: graph.nodes.filled(None),
            depths: Table::from_iter([0]),
        };
        let mut seen = graph.nodes.filled(false);
        for entry in graph.entries() {
            let found = postorder(entry, &mut seen, |activity| graph.successors(activity));
            for activity in found.into_iter().rev() {
                let scope = placement.choose(activity, depths).unwrap_or(root);
                placement.place(activity, scope)?;
            }
        }
        Ok(placement)
    }

    /// The scope for an activity, judging by the predecessors that have one.
    fn choose(&self, activity: ActivityId, depths: &Depths) -> Option<ScopeId> {
        let node = &self.graph.nodes[activity];
        match node.role {
            Role::End => return None,
            Role::LoopEnd(begin) if self.bodies[begin].is_some() => return self.bodies[begin],
            _ => {}
        }
        let scope_of = |transition| self.structure.transition_scopes[transition];
        let arrivals = || self.incoming(activity, false);
        let Some(first) = arrivals().next().map(scope_of) else {
            let outside = self.incoming(activity, true).map(|cancel| self.parent(scope_of(cancel)));
            let mut enclosing = self.structure.enclosing(self.around(outside)?);
            return enclosing.find(|&scope| self.depths[scope] <= depths.of[activity]);
        };
        if node.join != Gate::And {
            let trusted = arrivals().filter(|&arrival| !depths.suspect[arrival]);
            return self.around(trusted.map(scope_of)).or(self.around(arrivals().map(scope_of)));
        }
        if arrivals().nth(1).is_some() && arrivals().all(|arrival| scope_of(arrival) == first) {
            // Alternatives meet here, so this was meant as an XOR join and closes nothing.
            return Some(first);
        }
        self.around(arrivals().map(scope_of).map(|scope| match self.structure.scopes[scope] {
            Scope::Branch { parent, .. } => parent,
            _ => scope,
        }))
    }

    fn place(&mut self, activity: ActivityId, scope: ScopeId) -> Result<(), Box<Diagnostic>> {
        let node = &self.graph.nodes[activity];
        self.rank[activity] = Some(self.order.len());
        self.order.push(activity);
        self.structure.activity_scopes[activity] = scope;
        let parent = match node.role {
            Role::LoopBegin(_) => {
                let body =
                    self.open(activity, scope, Scope::Loop { parent: scope, begin: activity });
                *self.bodies[activity].insert(body?)
            }
            Role::LoopEnd(begin) if self.bodies[begin].is_some() => self.parent(scope),
            _ => scope,
        };
        for &first in &node.outgoing {
            self.structure.transition_scopes[first] = match node.split {
                Gate::And => self.open(activity, parent, Scope::Branch { parent, first })?,
                Gate::None | Gate::Xor => parent,
            };
        }
        Ok(())
    }

    fn open(
        &mut self,
        opener: ActivityId,
        parent: ScopeId,
        scope: Scope,
    ) -> Result<ScopeId, Box<Diagnostic>> {
        if self.depths[parent] == MAX_DEPTH {
            return Err(Box::new(explain::too_deep(&self.graph.nodes[opener])));
        }
        self.depths.push(self.depths[parent] + 1);
        Ok(self.structure.scopes.push(scope))
    }

    /// The transitions from placed activities to `activity` that cancel, or those that do not.
    pub fn incoming(
        &self,
        activity: ActivityId,
        cancels: bool,
    ) -> impl Iterator<Item = TransitionId> {
        self.graph.nodes[activity].incoming.iter().copied().filter(move |&transition| {
            let transition = &self.graph.transitions[transition];
            transition.cancels == cancels && self.rank[transition.from].is_some()
        })
    }

    /// The scope around `scope`, or the root for the root.
    pub fn parent(&self, scope: ScopeId) -> ScopeId {
        self.structure.enclosing(scope).nth(1).unwrap_or(scope)
    }

    pub fn depth(&self, scope: ScopeId) -> usize {
        self.depths[scope]
    }

    /// The innermost scope that is or contains both.
    pub fn common(&self, mut one: ScopeId, mut other: ScopeId) -> ScopeId {
        while one != other {
            // A scope comes after its parent, so the later one cannot contain the earlier.
            let later = if one.index() > other.index() { &mut one } else { &mut other };
            *later = self.parent(*later);
        }
        one
    }

    fn around(&self, scopes: impl Iterator<Item = ScopeId>) -> Option<ScopeId> {
        scopes.reduce(|one, other| self.common(one, other))
    }

    /// The block that `scope` is the body or a branch of.
    pub fn block(&self, scope: ScopeId) -> Option<Block> {
        match self.structure.scopes[scope] {
            Scope::Root => None,
            Scope::Branch { first, .. } => {
                Some(Block::Parallel(self.graph.transitions[first].from))
            }
            Scope::Loop { begin, .. } => Some(Block::Loop(begin)),
        }
    }

    /// The blocks that one leaves on the way from one scope to another, innermost first.
    pub fn left(&self, from: ScopeId, to: ScopeId) -> impl Iterator<Item = Block> {
        let common = self.common(from, to);
        let scopes = self.structure.enclosing(from).take_while(move |&scope| scope != common);
        scopes.filter_map(|scope| self.block(scope))
    }
}
