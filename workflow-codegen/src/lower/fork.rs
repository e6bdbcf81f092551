//! Parallel blocks: starting the branches, and going on when they have ended.

use workflow_core::lean::{LeanIterator, LeanVec};
use workflow_core::model::{ActivityId, Role, TransitionId, Wait, Work};

use super::Lowering;
use super::code::{Arm, Block, CallKind, Stmt, Test};
use super::machine::{Class, Cursor, Entry, Fixed, Label, Name, Pass, StateId};

/// How far a branch is searched for a wait that it is sure to reach.
const LOOKAHEAD: usize = 64;

pub struct Fork {
    /// Starts the branches that the split has chosen.
    pub start: Label,
    /// Goes on if the branches have all arrived or the block was cancelled.
    pub settle: Label,
    /// The parent's state while the block is open.
    pub open: StateId,
    /// For each branch, its state while it is chosen and not started, if that can be seen.
    ready: Vec<Option<StateId>>,
    pub exits: Vec<Exit>,
}

/// Where the parent goes on after its block is cancelled.
#[derive(Clone, Copy)]
pub struct Exit {
    pub target: ActivityId,
    /// The parent's state that says so.
    pub state: StateId,
    /// Cleans up, and goes on at the target.
    pub steps: Label,
}

impl<'m> Lowering<'m> {
    pub(super) fn declare_forks(&mut self) {
        for (id, node) in self.workflow.graph.nodes.iter() {
            if !self.branches.blocks.contains_key(&id) {
                continue;
            }
            let start = self.function_beside(self.splits[id], Name::new(id, "fork"));
            let settle = self.function_beside(start, Name::new(id, "join"));
            let open = self.state(start, Name::new(id, "forked"), Class::Forked);
            let handles_failure = self.handles_failure(id);
            let (mut ready, mut can_be_left_behind) = (Vec::new(), false);
            for &first in &node.outgoing {
                let is_conditional = handles_failure || self.workflow.conditions[first].is_some();
                let state =
                    (is_conditional || can_be_left_behind).then(|| self.ready(first, start, open));
                ready.push(state);
                can_be_left_behind |= !self.starts_quietly(first);
            }
            self.forks.insert(id, Fork { start, settle, open, ready, exits: Vec::new() });
        }
    }

    fn ready(&mut self, first: TransitionId, parent: Label, open: StateId) -> StateId {
        let label = self.follows[first];
        let state =
            self.state(label, self.machine.functions[label].name.with("ready"), Class::Ready);
        // A branch can be chosen while its parent still has a task to close.
        let guard = Test::In(self.cursor(parent), open);
        let body = vec![Stmt::Call(label, CallKind::Enter)];
        self.sweep(Entry::Advance(Pass::Ready), Arm { states: vec![state], guard, body });
        state
    }

    /// The wait that `transition` leads to, if a branch that gets there rests.
    fn resting_wait(&self, transition: TransitionId) -> Option<&'m Wait> {
        let graph = &self.workflow.graph;
        let target = graph.transitions[transition].to;
        let Work::Wait(wait) = &self.workflow.activities[target].work else { return None };
        let scope = |scope| self.branches.of[scope];
        let structure = &self.workflow.structure;
        let stays = scope(structure.activity_scopes[target])
            == scope(structure.transition_scopes[transition]);
        (stays && wait.each.is_none() && !super::wait::may_be_empty(wait)).then_some(wait)
    }

    /// Whether the branch gets to its first wait without anything that could fail.
    fn starts_quietly(&self, first: TransitionId) -> bool {
        let activity = &self.workflow.activities[self.workflow.graph.transitions[first].to];
        activity.notification.is_none()
            && self
                .resting_wait(first)
                .is_some_and(|wait| wait.task.is_none() && self.opens_surely(wait))
    }

    /// Whether the branch is sure to rest or fail before it ends.
    fn rests_surely(&self, first: TransitionId) -> bool {
        let graph = &self.workflow.graph;
        let structure = &self.workflow.structure;
        let branch = structure.transition_scopes[first];
        let next = |&transition: &TransitionId| {
            let node = &graph.nodes[graph.transitions[transition].to];
            match node.outgoing[..] {
                [only]
                    if node.role == Role::Step && structure.transition_scopes[only] == branch =>
                {
                    Some(only)
                }
                _ => None,
            }
        };
        let mut line = std::iter::successors(Some(first), next).take(LOOKAHEAD);
        line.any(|transition| self.resting_wait(transition).is_some())
    }

    /// Records the outcome of an AND split's `tests`, and gives the test for "at least one".
    pub(super) fn choose_branches(
        &self,
        id: ActivityId,
        tests: Vec<Test<'m>>,
        body: &mut Block<'m>,
    ) -> Test<'m> {
        let any_is_sure = tests.iter().any(|test| test.is(true));
        for (test, ready) in tests.into_iter().zip(&self.forks[&id].ready) {
            let Some(ready) = *ready else { continue };
            let lane = self.machine.states[ready].cursor;
            body.push(match test {
                Test::Known(chosen) => {
                    Stmt::Set(lane, if chosen { ready } else { Fixed::Done.into() })
                }
                test => Stmt::SetIf(test, lane, ready),
            });
        }
        if any_is_sure { Test::Known(true) } else { self.all_idle(id).negated() }
    }

    fn all_idle(&self, id: ActivityId) -> Test<'m> {
        let outgoing = &self.workflow.graph.nodes[id].outgoing;
        let branches = outgoing.iter().map(|&first| self.cursor(self.follows[first]));
        Test::AllIdle(self.branches.blocks[&id].lanes.clone(), branches.collect_vec())
    }

    /// Defines the functions of each block, now that its exits are known.
    pub(super) fn joins(&mut self) {
        for id in self.workflow.graph.nodes.ids() {
            if !self.forks.contains_key(&id) {
                continue;
            }
            self.define_start(id);
            self.define_exits(id);
            let Fork { settle, open, exits, .. } = &self.forks[&id];
            let mut arms = Vec::new();
            if let Some(join) = self.workflow.structure.joins[id] {
                let body = vec![Stmt::goto(self.starts[join])];
                arms.push(Arm { states: vec![*open], guard: self.all_idle(id), body });
            }
            arms.push_all(
                exits.iter().map(|exit| Arm::new(exit.state, vec![Stmt::goto(exit.steps)])),
            );
            let dispatch = match &arms[..] {
                [only] if !self.branches.blocks[&id].can_be_cancelled => {
                    Stmt::If(only.guard.clone(), only.body.clone())
                }
                _ => Stmt::Switch(self.cursor(*settle), arms),
            };
            self.machine.functions[*settle].expects =
                exits.iter().map(|exit| exit.state).chain([*open]).collect_vec();
            self.define(*settle, vec![dispatch, Stmt::Return]);
        }
    }

    fn define_start(&mut self, id: ActivityId) {
        let mut at = self.forks[&id].start;
        self.close_own_task(&mut at, id);
        let Fork { settle, open, ready, .. } = &self.forks[&id];
        let can_be_cancelled = self.branches.blocks[&id].can_be_cancelled;
        let handles_failure = self.handles_failure(id);
        let (mut starts, mut one_rests, mut all_rest) = (Vec::new(), false, true);
        for (&first, &ready) in self.workflow.graph.nodes[id].outgoing.iter().zip(ready) {
            let is_conditional = handles_failure || self.workflow.conditions[first].is_some();
            let label = self.follows[first];
            let test = match ready {
                Some(ready) if is_conditional || (can_be_cancelled && !all_rest) => {
                    Test::In(self.cursor(label), ready)
                }
                _ => Test::Known(true),
            };
            starts.push_all(test.then(vec![Stmt::Call(label, CallKind::Start)]));
            let rests = self.rests_surely(first);
            one_rests |= rests && !is_conditional;
            all_rest &= rests;
        }
        let stays_open = all_rest || (one_rests && !can_be_cancelled);
        let last = if stays_open { Stmt::Return } else { Stmt::goto(*settle) };
        let mut body = vec![Stmt::Set(self.cursor(at), *open)];
        let is_first_use = self.cursor(at) == Cursor::ROOT && ready.iter().all(Option::is_none);
        body.push_all(is_first_use.then_some(Stmt::AssumeIdle));
        body.push_all(self.in_pieces(at, starts));
        body.push(last);
        self.define(at, body);
    }

    /// Records which state each state's parent branch has to be in.
    pub(super) fn note_parents(&mut self) {
        for state in self.machine.states.values_mut() {
            if let Cursor::Lane(_) = state.cursor {
                let fork = self.branches.fork(self.branches.of[state.scope]);
                state.parent = fork.map(|fork| self.forks[&fork].open);
            }
        }
    }
}
