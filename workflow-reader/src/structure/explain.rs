//! The ways in which blocks can be wrong, and the words for them.

use workflow_core::diagnostic::{Code, Diagnostic, Span};
use workflow_core::model::{ActivityId, Gate, Graph, InterruptId, Node, TransitionId};

use super::MAX_DEPTH;
use super::placement::{Block, Placement};

/// How far back to look for the XOR split of two alternatives. It is only for a label.
const SEARCH_STEPS: usize = 1_000;

#[derive(Clone, Copy)]
pub(super) enum Fault {
    /// Two transitions of one branch lead to an AND join.
    Alternatives {
        join: ActivityId,
        pair: [TransitionId; 2],
    },
    /// Two branches of an AND split meet without an AND join.
    BranchesMerge {
        split: ActivityId,
        activity: ActivityId,
        pair: [TransitionId; 2],
    },
    /// An AND join lies in no parallel block.
    NoSplit {
        join: ActivityId,
        transition: TransitionId,
    },
    /// A transition to an AND join comes from outside its block.
    Stranger {
        split: ActivityId,
        join: ActivityId,
        transition: TransitionId,
    },
    TwoJoins {
        split: ActivityId,
        joins: [ActivityId; 2],
    },
    MissingBranch {
        join: ActivityId,
        branch: TransitionId,
    },
    Leaves {
        transition: TransitionId,
        block: Block,
    },
    Enters {
        transition: TransitionId,
        block: Block,
    },
    EndBeforeBegin {
        end: ActivityId,
        begin: ActivityId,
    },
    /// A transition leads to the closer of `outer` while `inner` is open.
    Overlap {
        transition: TransitionId,
        inner: Block,
        outer: Block,
    },
    CancelFromAndSplit {
        transition: TransitionId,
    },
    CancelEnters {
        transition: TransitionId,
        block: Block,
    },
    CancelsNothing {
        transition: TransitionId,
    },
    InterruptInBlock {
        interrupt: InterruptId,
        block: Block,
    },
}

impl Fault {
    pub fn explain(self, placement: &Placement) -> Diagnostic {
        let graph = placement.graph;
        let (nodes, transitions) = (&graph.nodes, &graph.transitions);
        let at_join = |code, join: ActivityId, message: String| {
            Diagnostic::new(code, nodes[join].join_span, message)
        };
        let at_target = |code, transition: TransitionId, what: &str| {
            let transition = &transitions[transition];
            Diagnostic::new(
                code,
                transition.to_span,
                format!("transition `{}` {what}", transition.id),
            )
        };
        let opener = |block: Block| block.opener(graph);
        let name = |block: Block| block.name(graph);

        match self {
            Self::Alternatives { join, pair } => {
                let message = format!("the AND join of `{}` joins alternatives", nodes[join].id);
                let mut problem = at_join(Code::MismatchedJoin, join, message)
                    .label(nodes[join].join_span, "waits for all of its transitions");
                if let Some(split) = parting(placement, pair) {
                    problem = problem.label(nodes[split].split_span, "follows only one of its own");
                }
                let [one, other] = pair.map(|transition| &transitions[transition].id);
                problem
                    .note(format!(
                        "`{one}` and `{other}` belong to one branch, so the join would wait for ever"
                    ))
                    .help("let the alternatives meet at an XOR join")
            }
            Self::BranchesMerge { split, activity, pair } => {
                let node = &nodes[activity];
                let message =
                    format!("parallel branches meet at `{}` without an AND join", node.id);
                let [one, other] = pair.map(|transition| &transitions[transition].id);
                at_join(Code::MismatchedJoin, activity, message)
                    .label(node.join_span, "lets each branch through")
                    .label(nodes[split].split_span, "the branches start here")
                    .note(format!(
                        "`{}` would run twice, after `{one}` and after `{other}`",
                        node.id
                    ))
                    .help("make this an AND join, or the split an XOR split")
            }
            Self::NoSplit { join, transition } => {
                let message = format!("the AND join of `{}` has no AND split", nodes[join].id);
                at_join(Code::MismatchedJoin, join, message)
                    .label(transitions[transition].span, "comes from outside every parallel block")
                    .note("nothing would tell the join how many branches to wait for")
                    .help("make this an XOR join")
            }
            Self::Stranger { split, join, transition } => {
                let what = format!("leads to the AND join of `{}` from outside", nodes[join].id);
                at_target(Code::MismatchedJoin, transition, &what)
                    .label(nodes[split].split_span, "the join is for the branches of this split")
                    .label(nodes[join].join_span, "the join")
                    .note("the join would count an arrival that this split did not start")
                    .help("give the join an activity of its own, and let the paths meet after it")
            }
            Self::TwoJoins { split, joins: [first, second] } => {
                let message = format!("the AND split of `{}` has two joins", nodes[split].id);
                at_join(Code::MismatchedJoin, second, message)
                    .label(nodes[split].split_span, "the branches start here")
                    .label(nodes[first].join_span, "one join")
                    .label(nodes[second].join_span, "another join")
                    .note("each join would wait for the branches that went to the other")
                    .help("lead all branches to one join, or give each join a split of its own")
            }
            Self::MissingBranch { join, branch } => {
                let (branch, node) = (&transitions[branch], &nodes[join]);
                let message =
                    format!("branch `{}` never reaches the AND join of `{}`", branch.id, node.id);
                at_join(Code::UnreachableJoin, join, message)
                    .label(node.join_span, "waits for every branch that started")
                    .label(branch.span, "no path leads from here to the join")
                    .note("once that branch has started, the join could never complete")
                    .help(
                        "lead it to the join; or, if it is to race the others, give them a split \
                         and join of their own, and leave after that with `cancel-block=\"true\"`",
                    )
            }
            Self::Leaves { transition, block } => {
                at_target(Code::LeavesBlock, transition, &format!("leaves {}", name(block)))
                    .label(transitions[transition].to_span, "this lies outside")
                    .label(opener(block), "the block opens here")
                    .note(match block {
                        Block::Parallel(_) => "the other branches would be left behind, unfinished",
                        Block::Loop(_) => "the pass would never reach the loop-end",
                    })
                    .help("stay inside the block, or end it with `cancel-block=\"true\"`")
            }
            Self::Enters { transition, block } => {
                at_target(Code::EntersBlock, transition, &format!("jumps into {}", name(block)))
                    .label(transitions[transition].to_span, "this lies inside")
                    .label(opener(block), "the block opens here")
                    .note(block.when_entered())
                    .help("lead it to the activity that opens the block")
            }
            Self::EndBeforeBegin { end, begin } => {
                let block = Block::Loop(begin);
                let message = format!("{} can reach its end before it has begun", name(block));
                Diagnostic::new(Code::EntersBlock, nodes[end].span, message)
                    .label(nodes[end].span, "a path leads here that does not pass the loop-begin")
                    .label(opener(block), "the block opens here")
                    .note(block.when_entered())
                    .help("lead that path to the loop-begin")
            }
            Self::Overlap { transition, inner, outer } => {
                let span = transitions[transition].to_span;
                let message = format!("{} overlaps {}", name(inner), name(outer));
                Diagnostic::new(Code::OverlappingBlocks, span, message)
                    .label(opener(outer), "one block opens here")
                    .label(opener(inner), "the other opens here")
                    .label(span, "this closes the first while the other is open")
                    .note("the block that is still open would never finish")
                    .help("close it first, at an activity of its own")
            }
            Self::CancelFromAndSplit { transition } => {
                at_target(Code::InvalidCancel, transition, "cancels from an AND split")
                    .label(nodes[transitions[transition].from].split_span, "the split")
                    .note("it would end the branches that start together with it")
                    .help("decide whether to cancel at an XOR split before this one")
            }
            Self::CancelEnters { transition, block } => {
                at_target(Code::InvalidCancel, transition, &format!("cancels into {}", name(block)))
                    .label(transitions[transition].to_span, "not in a block around the source")
                    .label(opener(block), "the block opens here")
                    .note(block.when_entered())
                    .help("lead it to an activity outside the block")
            }
            Self::CancelsNothing { transition } => {
                let source = &nodes[transitions[transition].from];
                at_target(Code::InvalidCancel, transition, "cancels, but leaves no block")
                    .label(source.span, "it sets out here")
                    .label(transitions[transition].to_span, "this lies in the same block")
                    .note("there would be nothing to cancel")
                    .help("remove `cancel-block`, or lead it out of a parallel or loop block")
            }
            Self::InterruptInBlock { interrupt, block } => {
                let (_, span) = graph.interrupts[interrupt];
                let message = format!("an interrupt leads into {}", name(block));
                Diagnostic::new(Code::InvalidInterrupt, span, message)
                    .label(span, "this lies inside")
                    .label(opener(block), "the block opens here")
                    .note("an interrupt ends every block, so there would be none to continue in")
                    .help("lead it to an activity outside all parallel and loop blocks")
            }
        }
    }
}

impl Block {
    fn name(self, graph: &Graph) -> String {
        match self {
            Self::Parallel(split) => format!("the parallel block of `{}`", graph.nodes[split].id),
            Self::Loop(begin) => format!("the loop `{}`", graph.nodes[begin].id),
        }
    }

    fn opener(self, graph: &Graph) -> Span {
        match self {
            Self::Parallel(split) => graph.nodes[split].split_span,
            Self::Loop(begin) => graph.nodes[begin].span,
        }
    }

    fn when_entered(self) -> &'static str {
        match self {
            Self::Parallel(_) => {
                "it would continue in a branch that the split has not started for it"
            }
            Self::Loop(_) => "the loop-end would count a pass that never began",
        }
    }
}

/// The XOR split at which the paths to two transitions part.
fn parting(placement: &Placement, pair: [TransitionId; 2]) -> Option<ActivityId> {
    let (graph, rank) = (placement.graph, &placement.rank);
    let [mut one, mut other] = pair.map(|transition| graph.transitions[transition].from);
    for _ in 0..SEARCH_STEPS {
        if one == other {
            return (graph.nodes[one].split == Gate::Xor).then_some(one);
        }
        let later = if rank[one] > rank[other] { &mut one } else { &mut other };
        let is_earlier =
            |&source: &ActivityId| rank[source].is_some() && rank[source] < rank[*later];
        *later = graph.predecessors(*later).find(is_earlier)?;
    }
    None
}

pub(super) fn too_deep(opener: &Node) -> Diagnostic {
    let message = format!("blocks are nested more than {MAX_DEPTH} deep");
    Diagnostic::new(Code::LimitExceeded, opener.span, message)
        .label(opener.span, "this opens one too many")
        .help("move the inner blocks to a subflow")
}
