//! Activities that cannot be reached, or cannot go on.

use workflow_core::diagnostic::{Code, Diagnostic};
use workflow_core::flow::walk::{groups, postorder};
use workflow_core::lean::LeanVec;
use workflow_core::model::{ActivityId, Graph, Node, Role};

pub(super) fn check(graph: &Graph) -> Vec<Diagnostic> {
    let forward = |activity| graph.successors(activity);
    let backward = |activity| graph.predecessors(activity);

    let reached = graph.reached();

    // What is cut off has a diagnostic already, and so has what stops without a transition.
    let mut explained = reached.map(|reached| !reached);
    let mut problems = Vec::new();
    for (activity, node) in graph.nodes.iter().filter(|&(activity, _)| reached[activity]) {
        let stops = node.outgoing.is_empty();
        if stops && node.role != Role::End {
            problems.push(no_way_on(node));
        }
        if stops || node.role == Role::Wait {
            postorder(activity, &mut explained, backward);
        }
    }

    let cut_off = groups(reached, forward, forward);
    problems.push_all(cut_off.iter().filter_map(|group| unreachable(graph, group)));
    let trapped = groups(explained, backward, backward);
    problems.push_all(trapped.iter().filter_map(|group| Some(trap(graph, *group.last()?))));
    problems
}

fn unreachable(graph: &Graph, group: &[ActivityId]) -> Option<Diagnostic> {
    let (&first, behind) = group.split_last()?;
    let node = &graph.nodes[first];
    let reason = if node.incoming.is_empty() {
        "no transition leads here"
    } else {
        "only what comes after it leads here"
    };
    let message = format!("activity `{}` cannot be reached", node.id);
    let problem = Diagnostic::new(Code::UnreachableActivity, node.span, message)
        .label(node.span, reason)
        .note(match behind {
            [] => "it would never run".to_owned(),
            [only] => format!("it would never run, nor would `{}`", graph.nodes[*only].id),
            _ => format!("it would never run, nor would {} activities after it", behind.len()),
        });
    Some(problem.help("add a transition or an interrupt that leads to it, or remove it"))
}

fn no_way_on(node: &Node) -> Diagnostic {
    Diagnostic::new(Code::DeadEnd, node.span, format!("activity `{}` cannot go on", node.id))
        .label(node.span, "no transition leaves it")
        .note("an instance that came here would be stuck")
        .help("add a transition from it; only the end activity has none")
}

fn trap(graph: &Graph, activity: ActivityId) -> Diagnostic {
    let node = &graph.nodes[activity];
    let message = format!("activity `{}` leads neither to the end nor to a wait", node.id);
    let mut problem = Diagnostic::new(Code::DeadEnd, node.span, message)
        .label(node.span, "on a cycle with no way out");
    if let Some(&onward) = node.outgoing.first() {
        problem = problem.label(graph.transitions[onward].span, "the cycle goes on here");
    }
    problem
        .note("the call that came here would never return")
        .help("add a transition that leaves the cycle, or put a wait on it")
}
