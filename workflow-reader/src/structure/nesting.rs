//! Checks that blocks are entered only at their openers, and left only at their closers or by
//! cancelling.

use workflow_core::diagnostic::Diagnostic;
use workflow_core::lean::LeanIterator;
use workflow_core::map::{Map, Set};
use workflow_core::model::{ActivityId, Gate, Graph, Role, ScopeId, Structure, TransitionId};

use super::MAX_DEPTH;
use super::depth::Depths;
use super::explain::Fault;
use super::placement::{Block, Placement};

/// Checks the activities that can be reached. Unless the graph `is_whole`, a branch may miss its
/// join for a reason that has been reported already.
pub(super) fn check(graph: &Graph, is_whole: bool) -> Result<Structure, Vec<Diagnostic>> {
    let mut floor = graph.nodes.filled(0);
    let mut first_problems = None;
    for _ in 0..MAX_DEPTH {
        let depths = Depths::infer(graph, &floor);
        let placement = Placement::of(graph, &depths).map_err(|problem| vec![*problem])?;
        let mut check = Check { placement, broken: Set::new(), faults: Vec::new() };
        check.run(is_whole);
        let Check { placement, faults, .. } = check;
        if faults.is_empty() {
            return Ok(placement.structure);
        }
        first_problems.get_or_insert_with(|| {
            faults.iter().map(|fault| fault.explain(&placement)).collect_vec()
        });

        // Where each branch reaches a join only after a cancel, nothing ties the join to its split.
        // Too far out, its branches seem to be one, so try it one level further in.
        let mut deepened = false;
        for fault in faults {
            if let Fault::Alternatives { join, .. } = fault
                && depths.is_free[join]
                && placement.depth(placement.structure.activity_scopes[join]) > depths.of[join]
            {
                floor[join] = depths.of[join] + 1;
                deepened = true;
            }
        }
        if !deepened {
            break;
        }
    }
    Err(first_problems.unwrap_or_default())
}

struct Check<'a> {
    placement: Placement<'a>,
    /// The blocks that a fault involves. Whatever else is wrong with them may be its consequence.
    broken: Set<Block>,
    faults: Vec<Fault>,
}

impl Check<'_> {
    fn run(&mut self, is_whole: bool) {
        let graph = self.placement.graph;
        let order = self.placement.order.clone();
        for (id, &(target, _)) in graph.interrupts.iter() {
            if let Some(block) = self.placement.block(self.scope(target)) {
                self.report(Fault::InterruptInBlock { interrupt: id, block }, [block]);
            }
        }
        for &activity in &order {
            let arrivals = self.placement.incoming(activity, false).collect_vec();
            let node = &graph.nodes[activity];
            if let Role::LoopEnd(begin) = node.role
                && self.placement.bodies[begin] != Some(self.scope(activity))
            {
                self.check_early_end(activity, begin);
            } else if node.join == Gate::And {
                self.check_join(activity, &arrivals);
            } else {
                self.check_merge(activity, &arrivals);
            }
        }
        for &activity in &order {
            for &transition in &graph.nodes[activity].outgoing {
                if graph.transitions[transition].cancels {
                    self.check_cancel(transition);
                }
            }
        }
        for &split in order.iter().filter(|_| is_whole) {
            self.check_branches_arrive(split);
        }
    }

    /// A loop-end was reached on a path that does not pass its loop-begin.
    fn check_early_end(&mut self, end: ActivityId, begin: ActivityId) {
        if self.placement.rank[begin].is_some() {
            self.report(Fault::EndBeforeBegin { end, begin }, [Block::Loop(begin)]);
        }
    }

    /// Each transition to an activity without an AND join has to come from the activity's scope.
    fn check_merge(&mut self, activity: ActivityId, arrivals: &[TransitionId]) {
        let scope = self.scope(activity);
        let has_proper = arrivals.iter().any(|&arrival| self.origin(arrival) == scope);
        if !has_proper && let Some((split, pair)) = self.siblings(arrivals) {
            let fault = Fault::BranchesMerge { split, activity, pair };
            return self.report_crossing(fault, arrivals, scope);
        }
        let closes = match self.placement.graph.nodes[activity].role {
            Role::LoopEnd(begin) if !has_proper => Some(Block::Loop(begin)),
            _ => None,
        };
        for &transition in arrivals {
            let origin = self.origin(transition);
            let left = self.placement.left(origin, scope).last();
            let fault = match (left, closes, self.placement.left(scope, origin).last()) {
                (Some(inner), Some(outer), None) => Fault::Overlap { transition, inner, outer },
                (_, _, Some(block)) => Fault::Enters { transition, block },
                (Some(block), None, None) => Fault::Leaves { transition, block },
                (None, _, None) => continue,
            };
            self.report_crossing(fault, &[transition], scope);
        }
    }

    /// Two of the transitions that come from different branches of one split.
    fn siblings(&self, arrivals: &[TransitionId]) -> Option<(ActivityId, [TransitionId; 2])> {
        let mut first_of = Map::new();
        arrivals.iter().find_map(|&arrival| {
            let split = self.split_of(arrival)?;
            let first = *first_of.or_insert(split, arrival);
            (self.origin(first) != self.origin(arrival)).then_some((split, [first, arrival]))
        })
    }

    /// The transitions to an AND join have to come from different branches of one split.
    fn check_join(&mut self, join: ActivityId, arrivals: &[TransitionId]) {
        let scope = self.scope(join);
        if let Some(fault) = self.pair_with_split(join, arrivals) {
            self.report_crossing(fault, arrivals, scope);
        }
    }

    fn pair_with_split(&mut self, join: ActivityId, arrivals: &[TransitionId]) -> Option<Fault> {
        let &first = arrivals.first()?;
        let mut by_origin = Map::new();
        for &arrival in arrivals {
            if let Some(earlier) = by_origin.insert(self.origin(arrival), arrival) {
                return Some(Fault::Alternatives { join, pair: [earlier, arrival] });
            }
        }

        let scope = self.scope(join);
        let splits = arrivals.iter().filter_map(|&arrival| self.split_around(arrival));
        let closed = splits.min_by_key(|&split| {
            let inside = self.origin(self.placement.graph.nodes[split].outgoing[0]);
            (self.placement.common(inside, scope) == inside, self.placement.depth(inside))
        });
        let Some(split) = closed else { return Some(Fault::NoSplit { join, transition: first }) };
        let outer = Block::Parallel(split);
        for &transition in arrivals {
            let origin = self.origin(transition);
            let left = self.placement.left(origin, scope).collect_vec();
            return Some(match (&left[..], self.placement.left(scope, origin).last()) {
                (_, Some(block)) => Fault::Enters { transition, block },
                (&[only], None) if only == outer => continue,
                (&[own, .., block], None) if own == outer => Fault::Leaves { transition, block },
                (&[inner, ..], None) => Fault::Overlap { transition, inner, outer },
                ([], None) => Fault::Stranger { split, join, transition },
            });
        }
        let other = *self.placement.structure.joins[split].get_or_insert(join);
        (other != join).then_some(Fault::TwoJoins { split, joins: [other, join] })
    }

    fn check_branches_arrive(&mut self, split: ActivityId) {
        let Some(join) = self.placement.structure.joins[split] else { return };
        let arrived = self
            .placement
            .incoming(join, false)
            .map(|arrival| self.origin(arrival))
            .collect::<Set<_>>();
        let mut branches = self.placement.graph.nodes[split].outgoing.iter();
        if let Some(&branch) = branches.find(|&&branch| !arrived.contains(&self.origin(branch))) {
            self.report(Fault::MissingBranch { join, branch }, [Block::Parallel(split)]);
        }
    }

    fn check_cancel(&mut self, transition: TransitionId) {
        let graph = self.placement.graph;
        let (source, target) =
            (graph.transitions[transition].from, graph.transitions[transition].to);
        let (origin, scope) = (self.origin(transition), self.scope(target));
        if graph.nodes[source].split == Gate::And {
            self.report(Fault::CancelFromAndSplit { transition }, [Block::Parallel(source)]);
        } else if let Some(block) = self.placement.left(scope, origin).last() {
            self.report_crossing(Fault::CancelEnters { transition, block }, &[transition], scope);
        } else if origin == scope {
            self.faults.push(Fault::CancelsNothing { transition });
        }
    }

    /// Reports a fault that involves the blocks between some transitions and a scope.
    fn report_crossing(&mut self, fault: Fault, transitions: &[TransitionId], scope: ScopeId) {
        let origins = transitions.iter().map(|&transition| self.origin(transition));
        let crossed =
            |from| self.placement.left(from, scope).chain(self.placement.left(scope, from));
        let mut blocks = origins.flat_map(crossed).collect_vec();
        if let Fault::Overlap { outer, .. } = fault {
            blocks.push(outer);
        }
        self.report(fault, blocks);
    }

    fn report(&mut self, fault: Fault, blocks: impl AsRef<[Block]>) {
        let blocks = blocks.as_ref();
        if !blocks.iter().any(|block| self.broken.contains(block)) {
            self.faults.push(fault);
        }
        for &block in blocks {
            self.broken.insert(block);
        }
    }

    fn scope(&self, activity: ActivityId) -> ScopeId {
        self.placement.structure.activity_scopes[activity]
    }

    fn origin(&self, transition: TransitionId) -> ScopeId {
        self.placement.structure.transition_scopes[transition]
    }

    /// The split in one of whose branches a transition sets out, with no other block in between.
    fn split_of(&self, transition: TransitionId) -> Option<ActivityId> {
        self.placement.block(self.origin(transition))?.split()
    }

    /// The innermost split in one of whose branches a transition sets out.
    fn split_around(&self, transition: TransitionId) -> Option<ActivityId> {
        let mut scopes = self.placement.structure.enclosing(self.origin(transition));
        scopes.find_map(|scope| self.placement.block(scope)?.split())
    }
}
