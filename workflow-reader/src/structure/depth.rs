//! How many blocks lie around each activity.
//!
//! A cancelling transition does not say how many blocks it leaves, so what follows its target has
//! to tell. An ordinary transition fixes the difference in depth between its two ends. That ties
//! the activities into groups, and a group that is not tied to the root lies as far out as it can.

use workflow_core::lean::LeanIterator;
use workflow_core::model::{ActivityId, Gate, Graph, Node, Role, TransitionId};
use workflow_core::table::Table;

use super::MAX_DEPTH;

pub(super) struct Depths {
    /// The depth of each activity. In a graph that is not sound, this is a guess.
    pub of: Table<ActivityId, usize>,
    /// The transitions that contradict the rest, and so are the likely mistakes.
    pub suspect: Table<TransitionId, bool>,
    /// The activities whose depth is only the least that is possible.
    pub is_free: Table<ActivityId, bool>,
}

impl Depths {
    /// Solves for the depths, with each free activity at least as deep as its `floor`.
    pub fn infer(graph: &Graph, floor: &Table<ActivityId, usize>) -> Self {
        let (ties, suspect) = tie(graph);
        let places: Table<ActivityId, _> = graph.nodes.ids().map(|id| ties.find(id)).collect();
        let (root, start_offset) = places[graph.start];

        let mut base = graph.nodes.filled(0);
        for (activity, &(group, offset)) in places.iter() {
            base[group] = base[group].max(floor[activity] as isize - offset);
        }
        base[root] = -start_offset;

        // A cancelling transition sets out deeper than its target lies.
        let mut cancels_into = graph.nodes.map(|_| Vec::new());
        for transition in graph.connected().map(|id| &graph.transitions[id]).filter(|it| it.cancels)
        {
            let ((source, from), (target, to)) = (places[transition.from], places[transition.to]);
            if source != root && source != target {
                let from = from + change_at_split(&graph.nodes[transition.from]);
                cancels_into[target].push((source, to + 1 - from));
            }
        }
        let mut raised = graph.nodes.ids().collect_vec();
        while let Some(target) = raised.pop() {
            for &(source, lead) in &cancels_into[target] {
                let needed = (base[target] + lead).min(MAX_DEPTH as isize);
                if base[source] < needed {
                    base[source] = needed;
                    raised.push(source);
                }
            }
        }

        Self {
            of: places.map(|&(group, offset)| (base[group] + offset).max(0) as usize),
            suspect,
            is_free: places.map(|&(group, _)| group != root),
        }
    }
}

/// Ties the activities together, trusting first what is least likely to be a mistake.
fn tie(graph: &Graph) -> (Ties, Table<TransitionId, bool>) {
    let mut ties = Ties(graph.nodes.filled(Tie::Head { size: 1 }));
    let mut suspect = graph.transitions.filled(false);
    let mut follow = |ties: &mut Ties, merging: bool| {
        for id in graph.connected() {
            let transition = &graph.transitions[id];
            let target = &graph.nodes[transition.to];
            let closes = target.join == Gate::And;
            if !transition.cancels && merging == (!closes && target.incoming.len() > 1) {
                let change = change_at_split(&graph.nodes[transition.from]) - isize::from(closes);
                suspect[id] = !ties.tie(transition.from, transition.to, change);
            }
        }
    };

    for (activity, node) in graph.nodes.iter() {
        match node.role {
            Role::LoopBegin(end) => ties.tie(activity, end, 1),
            Role::End => ties.tie(graph.start, activity, 0),
            _ => continue,
        };
    }
    follow(&mut ties, false);
    follow(&mut ties, true);
    for entry in graph.entries() {
        ties.tie(graph.start, entry, 0);
    }
    (ties, suspect)
}

/// How much deeper than an activity its transitions set out.
fn change_at_split(node: &Node) -> isize {
    let by_loop = match node.role {
        Role::LoopBegin(_) => 1,
        Role::LoopEnd(_) => -1,
        _ => 0,
    };
    by_loop + isize::from(node.split == Gate::And)
}

/// A union-find structure that also knows the differences in depth within each group.
struct Ties(Table<ActivityId, Tie>);

#[derive(Clone, Copy)]
enum Tie {
    Head { size: usize },
    Below { parent: ActivityId, offset: isize },
}

impl Ties {
    /// The head of an activity's group, and how much deeper than the head the activity lies.
    fn find(&self, mut activity: ActivityId) -> (ActivityId, isize) {
        let mut total = 0;
        while let Tie::Below { parent, offset } = self.0[activity] {
            (activity, total) = (parent, total + offset);
        }
        (activity, total)
    }

    /// Records that `to` lies `change` deeper than `from`, unless that is known to be false.
    fn tie(&mut self, from: ActivityId, to: ActivityId, change: isize) -> bool {
        let ((first, from), (second, to)) = (self.find(from), self.find(to));
        let offset = from + change - to;
        match (self.0[first], self.0[second]) {
            (Tie::Head { size: one }, Tie::Head { size: other }) if first != second => {
                let (parent, child, offset) =
                    if one < other { (second, first, -offset) } else { (first, second, offset) };
                self.0[parent] = Tie::Head { size: one + other };
                self.0[child] = Tie::Below { parent, offset };
                true
            }
            _ => offset == 0,
        }
    }
}
