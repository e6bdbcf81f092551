//! Tells one mistake with several symptoms from several mistakes.
//!
//! A wrong join or transition can cut off what follows it, or shift the blocks around that. So
//! small changes are tried out, and the problems that one change cures are reported as one.

use std::mem::replace;

use workflow_core::diagnostic::{Code, Diagnostic, Span};
use workflow_core::lean::{LeanIterator, LeanVec};
use workflow_core::map::Set;
use workflow_core::model::{ActivityId, Gate, Graph, Node, Role, Transition, TransitionId};

/// How many activities all trials may look at together, and how many trials any graph gets.
const BUDGET: usize = 40_000;
const LEAST_TRIALS: usize = 32;
/// How many activities are tried as the target that a transition was meant to have. With few
/// trials it is fewer, or they would crowd out the other changes.
const TARGETS: usize = 12;
const TRIALS_A_TARGET: usize = 16;

#[derive(Clone, Copy)]
enum Change {
    Join(ActivityId, Gate),
    Split(ActivityId, Gate),
    Cancel(TransitionId, bool),
    Remove(TransitionId),
    Redirect(TransitionId, ActivityId),
    Connect(ActivityId, ActivityId),
}

/// Keeps one of each set of problems that a single change to the graph would cure, and puts it
/// at the place of that change.
pub(super) fn merge(
    mut graph: Graph,
    mut open: Vec<Diagnostic>,
    check: impl Fn(&Graph) -> Vec<Diagnostic>,
) -> Vec<Diagnostic> {
    let mut merged = Vec::new();
    let mut trials = LEAST_TRIALS + BUDGET / graph.nodes.len();
    while !open.is_empty() {
        let mut changes = changes(&graph, &open, TARGETS.min(trials / TRIALS_A_TARGET));
        if let [only] = &open[..] {
            // Many a new route would cure a lone problem, but a wrong keyword is worth naming.
            let is_about_blocks = !matches!(
                only.code,
                Code::UnreachableActivity | Code::DeadEnd | Code::LimitExceeded
            );
            changes.retain(|change| is_about_blocks && change.is_keyword());
        }
        let (mut best, mut fewest) = (None, (open.len() - 1).max(1));
        for change in changes.into_iter().take(trials) {
            trials -= 1;
            let changed = change.apply(graph.clone());
            let left = check(&changed);
            // What is cut off or too deep is not checked, and would only seem to be cured.
            if left.len() < fewest
                && reach(&changed) >= reach(&graph)
                && left.iter().all(|problem| problem.code != Code::LimitExceeded)
                && change.explains(&changed, &places(&open), &places(&left))
            {
                fewest = left.len();
                best = Some((change, changed, left));
            }
            if fewest == 0 {
                break;
            }
        }
        let Some((change, changed, left)) = best else { break };
        let remaining = places(&left);
        let cured = replace(&mut open, left).into_iter().filter(|it| !remaining.contains(&it.span));
        let closest = cured.min_by_key(|problem| problem.span != change.span(&graph));
        merged.push_all(closest.map(|problem| change.blame(problem, &graph)));
        graph = changed;
    }
    merged.append(&mut open);
    merged
}

fn is_among(node: &Node, places: &Set<Span>) -> bool {
    places.contains(&node.span) || places.contains(&node.join_span)
}

fn reach(graph: &Graph) -> usize {
    graph.reached().values().filter(|&&is_reached| is_reached).count()
}

fn places(problems: &[Diagnostic]) -> Set<Span> {
    problems.iter().map(|problem| problem.span).collect()
}

/// The changes that can undo a slip, beginning at the places that the problems point to.
fn changes(graph: &Graph, problems: &[Diagnostic], most_targets: usize) -> Vec<Change> {
    let blamed = places(problems);
    let nearest = by_distance(graph, &blamed);
    let mut targets = targets(graph, &nearest, &blamed);
    targets.truncate(most_targets);
    let other = |gate, transitions: &[TransitionId]| match gate {
        Gate::And => Some(Gate::Xor),
        Gate::None | Gate::Xor => (transitions.len() > 1).then_some(Gate::And),
    };

    let mut changes = Vec::new();
    for activity in nearest {
        let node = &graph.nodes[activity];
        let elsewhere = || targets.iter().copied().filter(|&target| target != activity);
        changes.push_all(other(node.join, &node.incoming).map(|gate| Change::Join(activity, gate)));
        changes
            .push_all(other(node.split, &node.outgoing).map(|gate| Change::Split(activity, gate)));
        if node.outgoing.is_empty() && node.role != Role::End {
            changes.push_all(elsewhere().map(|target| Change::Connect(activity, target)));
        }
        for &id in &node.incoming {
            let (transition, merges) = (&graph.transitions[id], node.incoming.len() > 1);
            if merges || transition.cancels {
                changes.push(Change::Cancel(id, !transition.cancels));
            }
            if merges {
                let has_others = graph.nodes[transition.from].outgoing.len() > 1;
                changes.push_all(has_others.then_some(Change::Remove(id)));
                changes.push_all(elsewhere().map(|target| Change::Redirect(id, target)));
            }
        }
    }
    changes.order_by_key(|change| !blamed.contains(&change.span(graph)));
    changes
}

/// The activities that seem to lack a transition, the surest first.
fn targets(graph: &Graph, nearest: &[ActivityId], blamed: &Set<Span>) -> Vec<ActivityId> {
    let doubt = |&id: &ActivityId| {
        let node = &graph.nodes[id];
        let arrivals = node.incoming.iter().map(|&id| &graph.transitions[id]);
        match (arrivals.filter(|it| !it.cancels && it.from != id).count(), node.join) {
            _ if node.role == Role::Start => None,
            _ if is_among(node, blamed) => Some((0, id)),
            (0, _) | (1, Gate::And) => Some((1, id)),
            (1, Gate::Xor) => Some((2, id)),
            _ => None,
        }
    };
    let mut targets = nearest.iter().filter_map(doubt).collect_vec();
    targets.order_by_key(|&(doubt, _)| doubt);
    targets.into_iter().map(|(_, id)| id).collect_vec()
}

/// The activities, by how many transitions lie between them and the nearest of some places.
fn by_distance(graph: &Graph, places: &Set<Span>) -> Vec<ActivityId> {
    let mut seen = graph.nodes.map(|node| {
        let mut arrivals = node.incoming.iter().map(|&id| graph.transitions[id].to_span);
        is_among(node, places) || arrivals.any(|span| places.contains(&span))
    });
    let mut order = seen.ids().filter(|&id| seen[id]).collect_vec();
    let mut visited = 0;
    while let Some(&activity) = order.get(visited) {
        visited += 1;
        let neighbours = graph.predecessors(activity).chain(graph.successors(activity));
        order.push_all(neighbours.filter(|&next| !replace(&mut seen[next], true)));
    }
    order
}

impl Change {
    fn apply(self, mut graph: Graph) -> Graph {
        let Graph { nodes, transitions, .. } = &mut graph;
        match self {
            Self::Join(id, gate) => nodes[id].join = gate,
            Self::Split(id, gate) => nodes[id].split = gate,
            Self::Cancel(id, cancels) => transitions[id].cancels = cancels,
            Self::Remove(id) => {
                nodes[transitions[id].from].outgoing.retain(|&other| other != id);
                nodes[transitions[id].to].incoming.retain(|&other| other != id);
            }
            Self::Redirect(id, to) => {
                nodes[replace(&mut transitions[id].to, to)].incoming.retain(|&other| other != id);
                nodes[to].incoming.push(id);
            }
            Self::Connect(from, to) => {
                let (id, span) =
                    (format!("{} -> {}", nodes[from].id, nodes[to].id), nodes[from].span);
                let id = transitions.push(Transition {
                    id,
                    from,
                    to,
                    cancels: false,
                    span,
                    to_span: span,
                });
                nodes[from].outgoing.push(id);
                nodes[to].incoming.push(id);
            }
        }
        graph
    }

    fn is_keyword(self) -> bool {
        matches!(self, Self::Join(..) | Self::Split(..) | Self::Cancel(..))
    }

    /// A new target can hide problems in a block that is broken anyway, so it has to fit cleanly.
    fn explains(self, graph: &Graph, before: &Set<Span>, after: &Set<Span>) -> bool {
        let (Self::Redirect(_, to) | Self::Connect(_, to)) = self else { return true };
        after.iter().all(|place| before.contains(place)) && !is_among(&graph.nodes[to], after)
    }

    fn span(self, graph: &Graph) -> Span {
        match self {
            Self::Join(id, _) => graph.nodes[id].join_span,
            Self::Split(id, _) => graph.nodes[id].split_span,
            Self::Connect(id, _) => graph.nodes[id].span,
            Self::Cancel(id, _) | Self::Remove(id) | Self::Redirect(id, _) => {
                graph.transitions[id].to_span
            }
        }
    }

    /// Puts a problem at the place of this change, and recommends the change.
    fn blame(self, mut problem: Diagnostic, graph: &Graph) -> Diagnostic {
        let span = self.span(graph);
        if replace(&mut problem.span, span) != span {
            problem = problem.label(span, "the likely cause");
        } else if !matches!(self, Self::Redirect(..) | Self::Connect(..)) {
            return problem;
        }
        let help = match self {
            Self::Join(_, Gate::And) => "make this an AND join",
            Self::Join(..) => "make this an XOR join",
            Self::Split(_, Gate::And) => "make this an AND split",
            Self::Split(..) => "make this an XOR split",
            Self::Cancel(_, true) => "give this transition `cancel-block=\"true\"`",
            Self::Cancel(_, false) => "remove `cancel-block` from this transition",
            Self::Remove(_) => "remove this transition, or lead it elsewhere",
            Self::Redirect(_, to) | Self::Connect(_, to) => {
                let target = &graph.nodes[to];
                if problem.labels.iter().all(|&(span, _)| span != target.span) {
                    problem = problem.label(target.span, "a transition to this is missing");
                }
                return problem.help(format!("go on to `{}` from here", target.id));
            }
        };
        problem.help(help)
    }
}
