//! `impossible_condition` and `shadowed_transition`: transitions that are never followed.

use workflow_core::diagnostic::{Code, Diagnostic, Span};
use workflow_core::flow::Ending;
use workflow_core::lean::{LeanIterator, LeanVec};
use workflow_core::map::Set;
use workflow_core::model::{
    ActivityId, Condition, Gate, Operand, Outcome, Read, TransitionId, Work, Workflow,
};

use crate::solver::{Answer, Context, Encoded, Goal, Solver, Verdict};
use crate::typos::Typos;
use crate::{Lints, dispatch, exhaustive};

/// How many earlier arms about several variables an arm is compared with.
const WINDOW: usize = 32;
/// How many pairs of arms of a split are compared, to show which cover which.
const PAIRS: usize = 20_000;
/// How many covering arms are shown.
const SHOWN: usize = 4;

/// What is never followed or repeated.
#[derive(Default)]
pub(super) struct Dead {
    pub transitions: Set<TransitionId>,
    pub loops: Set<ActivityId>,
    /// The loops whose condition is never false.
    pub loop_exits: Set<ActivityId>,
}

/// What is known of one transition, over all endings of its source.
#[derive(Clone, Default)]
struct Fate {
    can_hold: bool,
    can_be_followed: bool,
    /// The earlier arms that are taken instead.
    covering: Vec<usize>,
    /// Whether not all earlier arms were looked at for that.
    is_partial: bool,
    /// The context values that it can read when they are not there.
    absent: Vec<(Span, Ending)>,
}

/// Checks the conditions of each split and loop.
pub(super) fn check(lints: &Lints, exhaustiveness: bool, found: &mut Vec<Diagnostic>) -> Dead {
    let workflow = lints.workflow;
    let (mut dead, mut typos) = (Dead::default(), Typos::new(lints));
    let mut gaps = exhaustiveness.then(|| exhaustive::Gaps::new(lints));
    for (activity, node) in workflow.graph.nodes.iter() {
        if let Work::Loop(work) = &workflow.activities[activity].work {
            let formula = &work.condition.formula;
            let mut solver = Solver::new(lints.program, workflow, [formula], &[]);
            let context = Context { activity, ending: Ending::Done };
            let encoded = solver.encode(Some(formula), context);
            // Unless it holds the first time, it is not evaluated again.
            let first = solver.encode_after_passes(formula, context, (!work.tests_first).into());
            if solver.refutes(&[(&encoded, Verdict::False)]) {
                dead.loop_exits.insert(activity);
            } else if solver.refutes(&[(&first, Verdict::True)]) {
                let effect = if work.tests_first { "never runs" } else { "never repeats" };
                let message =
                    format!("the condition of loop {} is never true", lints.name(activity));
                found.push(impossible(message, &work.condition).note(format!("its body {effect}")));
                dead.loops.insert(activity);
            }
        }
        let is_trivial = match node.outgoing[..] {
            [] => true,
            [only] => workflow.conditions[only].is_none(),
            _ if node.split == Gate::Xor => dispatch::is_flawless(lints, activity),
            _ => node.outgoing.iter().all(|&id| workflow.conditions[id].is_none()),
        };
        if is_trivial {
            continue;
        }

        let conditions = node.outgoing.iter().filter_map(|&id| workflow.conditions[id].as_ref());
        let formulas = conditions.map(|condition| &condition.formula);
        let mut solver = Solver::new(lints.program, workflow, formulas, &[]);
        let mut fates = vec![Fate::default(); node.outgoing.len()];
        let mut open_endings = Vec::new();
        for ending in Ending::all(workflow, activity) {
            let is_covered = judge(lints, &mut solver, Context { activity, ending }, &mut fates);
            // If no transition handles a failure, the caller gets the host's error instead.
            if !is_covered && ending != Ending::Failure {
                open_endings.push(ending);
            }
        }

        let (before, mut has_typo) = (found.len(), false);
        for (position, fate) in fates.iter().enumerate() {
            let id = node.outgoing[position];
            let typo =
                workflow.conditions[id].as_ref().and_then(|it| typos.find(activity, &it.formula));
            has_typo |= typo.is_some();
            found.push_all(match (typo, report(lints, activity, position, fate)) {
                (Some(typo), _) if fate.can_hold => {
                    Some(typo.report(&workflow.graph.transitions[id].id))
                }
                (Some(typo), Some(problem)) if problem.code == Code::ImpossibleCondition => {
                    Some(problem.help(typo.advice))
                }
                (_, Some(problem)) if has_typo && problem.code == Code::ShadowedTransition => None,
                (_, problem) => problem,
            });
            if !fate.can_be_followed {
                dead.transitions.insert(node.outgoing[position]);
            }
        }
        // A misspelt condition leaves a gap too, but it is one mistake.
        if !found[before..].iter().any(|problem| problem.code == Code::ImpossibleCondition)
            && let Some(gaps) = &mut gaps
        {
            found.push_all(open_endings.iter().find_map(|&ending| gaps.find(activity, ending)));
        }
    }
    dead
}

/// Adds what one ending allows to the fates, and tells whether some transition is sure to be
/// eligible.
fn judge(lints: &Lints, solver: &mut Solver, context: Context, fates: &mut [Fate]) -> bool {
    let node = &lints.workflow.graph.nodes[context.activity];
    let mut positions = node.outgoing.iter().enumerate();
    let mut arms = Vec::with_capacity(fates.len());
    for (transition, formula) in context.ending.candidates(lints.workflow, context.activity) {
        let Some((position, _)) = positions.find(|&(_, &id)| id == transition) else { break };
        let arm = solver.encode(formula, context);
        let can_hold = !solver.refutes(&[(&arm, Verdict::True)]);
        fates[position].can_hold |= can_hold;
        arms.push((position, arm, can_hold));
    }

    let is_ordered = node.split != Gate::And;
    let mut earlier: Vec<Goal> = Vec::new();
    let (mut is_covered, mut followed, mut shadowed) = (false, Vec::new(), Vec::new());
    for (position, arm, can_hold) in &arms {
        let after_earlier = |verdict| {
            let recent = earlier.iter().rev().take(if is_ordered { WINDOW } else { 0 });
            std::iter::once((arm, verdict)).chain(recent.copied()).collect_vec()
        };
        let is_tried = !(is_ordered && is_covered);
        for &span in arm.absent.iter().take(SHOWN).filter(|_| is_tried && earlier.len() <= WINDOW) {
            if let (Answer::Yes(_), _) = solver.solve(&after_earlier(Verdict::Absent(span))) {
                fates[*position].absent.push((span, context.ending));
            }
        }
        let is_first = followed.is_empty() || !is_ordered;
        if *can_hold && is_tried && (is_first || !solver.refutes(&after_earlier(Verdict::True))) {
            fates[*position].can_be_followed = true;
            followed.push((*position, arm));
        } else if *can_hold {
            shadowed.push((*position, arm));
        }
        is_covered = is_covered || solver.refutes(&[(arm, Verdict::False)]);
        if is_ordered && !is_covered && !solver.assume_false(arm) {
            earlier.push((arm, Verdict::False));
        }
    }
    solver.forget();

    let mut pairs = PAIRS;
    for (position, arm) in shadowed {
        let before = &followed[..followed.partition_point(|&(other, _)| other < position)];
        fates[position].is_partial |=
            !covering(solver, arm, before, &mut pairs, &mut fates[position]);
    }
    is_covered
}

/// Notes the arms that can hold together with `arm`, and tells whether it has looked at all.
fn covering(
    solver: &mut Solver,
    arm: &Encoded,
    earlier: &[(usize, &Encoded)],
    pairs: &mut usize,
    fate: &mut Fate,
) -> bool {
    for &(position, other) in earlier.iter().rev() {
        if *pairs == 0 || fate.covering.len() >= SHOWN {
            return false;
        }
        *pairs -= 1;
        if !solver.refutes(&[(arm, Verdict::True), (other, Verdict::True)]) {
            fate.covering.insert_sorted(position);
        }
    }
    true
}

fn report(lints: &Lints, activity: ActivityId, position: usize, fate: &Fate) -> Option<Diagnostic> {
    let workflow = lints.workflow;
    let node = &workflow.graph.nodes[activity];
    let id = node.outgoing[position];
    let transition = &workflow.graph.transitions[id];

    if let Some(&(span, ending)) = fate.absent.first() {
        let when = super::example::ending(ending)?;
        let message = format!("this context value has no value {when}");
        let problem = Diagnostic::new(Code::UnsetRead, span, message)
            .label(span, format!("read by transition `{}`", transition.id))
            .note(format!("the instance would stop at {} with an error", lints.name(activity)))
            .help("test how the activity ended first, in this condition or in an earlier one");
        let others = fate.absent.iter().filter(|&&(other, _)| other != span);
        return Some(
            others.fold(problem, |problem, &(other, _)| problem.label(other, "so is this")),
        );
    }
    if !fate.can_hold {
        let condition = workflow.conditions[id].as_ref()?;
        let message = format!("the condition of transition `{}` is never true", transition.id);
        return Some(impossible(message, condition).note("the transition is never followed"));
    }
    // With no arm to cover it, it only holds where an earlier one fails on a missing value.
    if fate.can_be_followed || (fate.covering.is_empty() && !fate.is_partial) {
        return None;
    }
    let message = format!("transition `{}` is never followed", transition.id);
    let mut problem = Diagnostic::new(Code::ShadowedTransition, transition.span, message)
        .label(transition.span, "whenever this is eligible, so is an earlier one");
    for &other in &fate.covering {
        let other = node.outgoing[other];
        let earlier = &workflow.graph.transitions[other];
        problem = match &workflow.conditions[other] {
            Some(condition) => {
                problem.label(condition.span, format!("`{}` comes first", earlier.id))
            }
            None => problem.label(earlier.span, "this comes first, and has no condition"),
        };
    }
    let name = lints.name(activity);
    let problem =
        problem.note(format!("the XOR split of {name} follows the first eligible transition"));
    Some(problem.help(if outlasts_its_deadline(workflow, id) {
        "the deadline does not end the wait; give it `complete-activity=\"true\"` if it should"
    } else {
        "list it earlier in the split, or remove it"
    }))
}

/// Whether a transition asks about a deadline that leaves its wait open.
fn outlasts_its_deadline(workflow: &Workflow, transition: TransitionId) -> bool {
    let source = &workflow.activities[workflow.graph.transitions[transition].from];
    let Work::Wait(wait) = &source.work else { return false };
    let asks = &mut |read: &Read| read.operand == Operand::Outcome(Outcome::DeadlineExpired);
    wait.deadline.as_ref().is_some_and(|deadline| !deadline.completes)
        && workflow.conditions[transition].as_ref().is_some_and(|it| it.formula.any_read(asks))
}

fn impossible(message: String, condition: &Condition) -> Diagnostic {
    Diagnostic::new(Code::ImpossibleCondition, condition.span, message)
        .label(condition.span, "no values make this true")
}
