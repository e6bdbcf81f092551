//! `not_block_structured`: choices that Cúram itself would refuse.

use workflow_core::diagnostic::{Code, Diagnostic};
use workflow_core::flow::walk::postorder;
use workflow_core::lean::{LeanIterator, LeanVec};
use workflow_core::model::{ActivityId, Gate, Graph};

/// The innermost choice that is open at some point.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Open {
    Nothing,
    Split(ActivityId),
    /// It cannot be told, after a join that has been reported.
    Unknown,
}

pub(super) fn check(graph: &Graph) -> Vec<Diagnostic> {
    let mut seen = graph.nodes.filled(false);
    let successors = |activity| graph.successors(activity);
    let mut order =
        graph.entries().flat_map(|entry| postorder(entry, &mut seen, successors)).collect_vec();
    order.reverse();

    // A cycle leaves choices open, which would only be more reports of the same thing.
    let cycles = cycles(graph, &order);
    if cycles.is_empty() { unpaired_joins(graph, &order) } else { cycles }
}

fn cycles(graph: &Graph, order: &[ActivityId]) -> Vec<Diagnostic> {
    let mut passed = graph.nodes.filled(false);
    let mut found = Vec::new();
    for &activity in order {
        passed[activity] = true;
        let outgoing = graph.nodes[activity].outgoing.iter().map(|&id| &graph.transitions[id]);
        found.push_all(outgoing.filter(|transition| passed[transition.to]).map(|transition| {
            let message = format!("transition `{}` closes a cycle", transition.id);
            Diagnostic::new(Code::NotBlockStructured, transition.to_span, message)
                .label(transition.to_span, "this leads back")
                .note("Cúram repeats activities only in loop blocks")
                .help("put what repeats between a loop-begin and a loop-end")
        }));
    }
    found
}

fn unpaired_joins(graph: &Graph, order: &[ActivityId]) -> Vec<Diagnostic> {
    // What is open at each activity, between its join and its split.
    let mut inside = graph.nodes.map(|_| Open::Nothing);
    let mut found = Vec::new();
    for &activity in order {
        let node = &graph.nodes[activity];
        let arrivals = graph
            .predecessors(activity)
            .map(|source| match &graph.nodes[source] {
                from if from.split == Gate::Xor && from.outgoing.len() > 1 => Open::Split(source),
                _ => inside[source],
            })
            .collect_vec();
        let Some(&first) = arrivals.first() else { continue };
        let agree = arrivals.iter().all(|&arrival| arrival == first);
        inside[activity] = match first {
            _ if arrivals.contains(&Open::Unknown) => Open::Unknown,
            _ if node.join != Gate::Xor || arrivals.len() == 1 => {
                if agree {
                    first
                } else {
                    Open::Unknown
                }
            }
            Open::Split(split) if agree && graph.nodes[split].outgoing.len() == arrivals.len() => {
                inside[split]
            }
            _ => {
                found.push(unpaired(graph, activity, &arrivals));
                Open::Unknown
            }
        };
    }
    found
}

fn unpaired(graph: &Graph, join: ActivityId, arrivals: &[Open]) -> Diagnostic {
    let node = &graph.nodes[join];
    let message = format!("the XOR join of `{}` does not close exactly one split", node.id);
    let mut problem = Diagnostic::new(Code::NotBlockStructured, node.join_span, message);
    let mut splits = arrivals.iter().filter_map(|&arrival| match arrival {
        Open::Split(split) => Some(split),
        Open::Nothing | Open::Unknown => None,
    });
    let first = splits.next();
    for split in first.into_iter().chain(splits.find(|&split| Some(split) != first)) {
        problem =
            problem.label(graph.nodes[split].split_span, "arms of this split end at that join");
    }
    problem
        .note("Cúram wants all arms of a split, and nothing else, to meet at one join")
        .help("give each split a join of its own, on a route activity if need be")
}
