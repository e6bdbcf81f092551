//! What the conditions on the way to a split have ruled out.

use workflow_core::lean::LeanVec;
use workflow_core::map::Set;
use workflow_core::model::{ActivityId, Formula, Gate, Operand, Outcome, Role, Work, Workflow};

use crate::solver::Verdict;

/// How many activities and arms before a split are looked at.
const LOOK_BACK: usize = 32;

/// How the conditions of one activity came out on the only way to a split.
pub(super) struct Guard<'a> {
    pub source: ActivityId,
    pub tests: Vec<(&'a Formula, Verdict)>,
    /// The condition of a `do-while`, which has held unless this is the first pass.
    pub repeats_if: Option<&'a Formula>,
    /// The activity that followed, unless the source is the split's own.
    pub target: Option<ActivityId>,
}

impl<'a> Guard<'a> {
    /// With what is known if `source` begins or ends a loop.
    fn new(workflow: &'a Workflow, source: ActivityId, target: Option<ActivityId>) -> Self {
        let mut guard = Self { source, tests: Vec::new(), repeats_if: None, target };
        let (begin, verdict) = match workflow.graph.nodes[source].role {
            Role::LoopEnd(begin) => (begin, Verdict::False),
            _ => (source, Verdict::True),
        };
        if let Work::Loop(work) = &workflow.activities[begin].work {
            if work.tests_first || verdict == Verdict::False {
                guard.tests.push((&work.condition.formula, verdict));
            } else {
                guard.repeats_if = Some(&work.condition.formula);
            }
        }
        guard
    }

    pub fn formulas(&self) -> impl Iterator<Item = &'a Formula> {
        self.tests.iter().map(|&(formula, _)| formula).chain(self.repeats_if)
    }
}

/// The guards of an activity's split, nearest first, as far as there is only one way. Runs can also
/// begin at the `entries`.
pub(super) fn guards<'a>(
    workflow: &'a Workflow,
    entries: &Set<ActivityId>,
    mut target: ActivityId,
) -> Vec<Guard<'a>> {
    let graph = &workflow.graph;
    let formula = |id| workflow.conditions[id].as_ref().map(|condition| &condition.formula);
    let mut guards = vec![Guard::new(workflow, target, None)];
    while let [id] = graph.nodes[target].incoming[..]
        && guards.len() <= LOOK_BACK
        && !matches!(graph.nodes[target].role, Role::LoopBegin(_) | Role::LoopEnd(_))
        && !entries.contains(&target)
    {
        let source = graph.transitions[id].from;
        let (node, mut guard) = (&graph.nodes[source], Guard::new(workflow, source, Some(target)));
        guard.tests.push_all(formula(id).map(|own| (own, Verdict::True)));
        // After a failure, the earlier arms need not have been tried.
        if node.split == Gate::Xor && !formula(id).is_some_and(Formula::handles_failure) {
            let earlier = node.outgoing.iter().take(LOOK_BACK);
            if let Some(position) = earlier.clone().position(|&arm| arm == id) {
                let earlier = earlier.take(position).filter_map(|&arm| formula(arm));
                guard.tests.push_all(earlier.map(|arm| (arm, Verdict::False)));
            }
        }
        guard.tests.retain(|(formula, _)| !depends_on_ending(formula));
        guards.push(guard);
        target = source;
    }
    guards
}

fn depends_on_ending(formula: &Formula) -> bool {
    formula.any_read(&mut |read| {
        matches!(&read.operand, Operand::Outcome(it) if !matches!(it, Outcome::Result(_)))
    })
}
