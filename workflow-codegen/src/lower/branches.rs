//! Gives each branch a lane.

use std::ops::Range;

use workflow_core::map::Map;
use workflow_core::model::{ActivityId, Scope, ScopeId, TransitionId, Workflow};
use workflow_core::table::{Id, Table};

/// The branches of a workflow. Each goes by its scope; the root scope is the first branch.
pub struct Branches {
    /// The branch that each scope lies in.
    pub of: Table<ScopeId, ScopeId>,
    places: Table<ScopeId, Position>,
    /// The parallel blocks, by the activity that splits.
    pub blocks: Map<ActivityId, Parallel>,
    pub lanes: usize,
}

#[derive(Clone, Copy, Default)]
struct Position {
    lane: usize,
    depth: usize,
    fork: Option<ActivityId>,
}

pub struct Parallel {
    pub parent: ScopeId,
    /// The lanes of its branches and of theirs.
    pub lanes: Range<usize>,
    /// Whether a transition cancels it.
    pub can_be_cancelled: bool,
}

impl Branches {
    pub fn of(workflow: &Workflow) -> Self {
        let (graph, structure) = (&workflow.graph, &workflow.structure);
        let mut of = Table::default();
        let mut starts = Vec::new();
        for (id, scope) in structure.scopes.iter() {
            of.push(match *scope {
                Scope::Loop { parent, .. } => of[parent],
                Scope::Root | Scope::Branch { .. } => id,
            });
            if let Scope::Branch { parent, first } = *scope {
                starts.push((id, of[parent], graph.transitions[first].from));
            }
        }

        // A branch needs its own lane and those of its widest block.
        let mut widths = structure.scopes.map(|_| 1);
        let mut block_widths = Map::<_, usize>::new();
        for &(branch, parent, fork) in starts.iter().rev() {
            let width = block_widths.or_default(fork);
            *width += widths[branch];
            widths[parent] = widths[parent].max(1 + *width);
        }

        let mut places = structure.scopes.map(|_| Position::default());
        let mut blocks = Map::new();
        for &(_, parent, fork) in &starts {
            blocks.or_insert_with(fork, || {
                let Position { lane: above, depth, .. } = places[parent];
                let mut lane = above + 1;
                for &first in &graph.nodes[fork].outgoing {
                    let branch = structure.transition_scopes[first];
                    places[branch] = Position { lane, depth: depth + 1, fork: Some(fork) };
                    lane += widths[branch];
                }
                Parallel { parent, lanes: above + 1..lane, can_be_cancelled: false }
            });
        }

        let mut branches = Self { of, places, blocks, lanes: widths[Self::root()] };
        for transition in graph.transitions.ids() {
            for fork in branches.cancelled_by(workflow, transition) {
                if let Some(block) = branches.blocks.get_mut(&fork) {
                    block.can_be_cancelled = true;
                }
            }
        }
        branches
    }

    pub fn root() -> ScopeId {
        ScopeId::from_index(0)
    }

    pub fn lane(&self, branch: ScopeId) -> usize {
        self.places[branch].lane
    }

    /// The number of parallel blocks around the branch.
    pub fn depth(&self, branch: ScopeId) -> usize {
        self.places[branch].depth
    }

    /// The activity whose split starts the branch.
    pub fn fork(&self, branch: ScopeId) -> Option<ActivityId> {
        self.places[branch].fork
    }

    /// The forks of the parallel blocks that the transition cancels, innermost first.
    pub fn cancelled_by(&self, workflow: &Workflow, id: TransitionId) -> Vec<ActivityId> {
        let transition = &workflow.graph.transitions[id];
        let target = self.of[workflow.structure.activity_scopes[transition.to]];
        let mut branch = self.of[workflow.structure.transition_scopes[id]];
        let mut forks = Vec::new();
        while let Some(fork) = self.fork(branch).filter(|_| transition.cancels && branch != target)
        {
            forks.push(fork);
            branch = self.blocks[&fork].parent;
        }
        forks
    }
}
