//! Graph searches that keep their own stack, so that a long chain cannot overflow the real one.

use crate::lean::LeanIterator;
use crate::model::{ActivityId, Graph, TransitionId};
use crate::table::{Id, Table};

impl Graph {
    /// The targets of an activity's transitions.
    pub fn successors(&self, activity: ActivityId) -> impl Iterator<Item = ActivityId> {
        self.nodes[activity].outgoing.iter().map(|&transition| self.transitions[transition].to)
    }

    /// The sources of the transitions to an activity.
    pub fn predecessors(&self, activity: ActivityId) -> impl Iterator<Item = ActivityId> {
        self.nodes[activity].incoming.iter().map(|&transition| self.transitions[transition].from)
    }

    /// The transitions that activities list. A change that is being tried can leave one out.
    pub fn connected(&self) -> impl Iterator<Item = TransitionId> {
        self.nodes.values().flat_map(|node| &node.outgoing).copied()
    }

    /// Where control appears from nowhere: the start, then the target of each interrupt.
    pub fn entries(&self) -> impl Iterator<Item = ActivityId> {
        std::iter::once(self.start).chain(self.interrupts.values().map(|&(target, _)| target))
    }

    /// Whether a path leads to each activity.
    pub fn reached(&self) -> Table<ActivityId, bool> {
        let mut reached = self.nodes.filled(false);
        for entry in self.entries() {
            postorder(entry, &mut reached, |activity| self.successors(activity));
        }
        reached
    }
}

/// Marks what `root` leads to as seen, and lists what is new, each after its successors.
pub fn postorder<I: Id, S: Iterator<Item = I>>(
    root: I,
    seen: &mut Table<I, bool>,
    successors: impl Fn(I) -> S,
) -> Vec<I> {
    let mut order = Vec::new();
    if std::mem::replace(&mut seen[root], true) {
        return order;
    }
    let mut stack = vec![(root, successors(root))];
    while let Some((node, rest)) = stack.last_mut() {
        if let Some(next) = rest.find(|&next| !seen[next]) {
            seen[next] = true;
            stack.push((next, successors(next)));
        } else {
            order.push(*node);
            stack.pop();
        }
    }
    order
}

/// Divides the nodes that are not `excluded` into groups, by following `gather` from each in the
/// reverse postorder of `successors`. The node that a group was gathered from is its last.
///
/// If `gather` gives the predecessors, the groups are the strongly connected components, in
/// topological order. If it gives the successors, there is one for each component without an
/// entrance.
pub fn groups<I: Id, S: Iterator<Item = I>, G: Iterator<Item = I>>(
    mut excluded: Table<I, bool>,
    successors: impl Fn(I) -> S,
    gather: impl Fn(I) -> G,
) -> Vec<Vec<I>> {
    let mut seen = excluded.clone();
    let order: Vec<I> =
        seen.ids().flat_map(|root| postorder(root, &mut seen, &successors)).collect_vec();
    let groups = order.into_iter().rev().map(|root| postorder(root, &mut excluded, &gather));
    groups.filter(|group| !group.is_empty()).collect_vec()
}
