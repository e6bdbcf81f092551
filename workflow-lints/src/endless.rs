//! `endless_loop`: loops and cycles without a wait that never end once they repeat.

use workflow_core::diagnostic::{Code, Diagnostic};
use workflow_core::flow::walk::groups;
use workflow_core::lean::{LeanIterator, LeanVec};
use workflow_core::map::Set;
use workflow_core::model::{ActivityId, Formula, Gate, Index, Operand, Place, Role, Scope, Work};
use workflow_core::table::Table;

use crate::Lints;
use crate::solver::Datum;
use crate::splits::Dead;

const EFFECT: &str = "once it repeats, the call that runs it never returns";

pub(super) fn check(lints: &Lints, dead: &Dead) -> Vec<Diagnostic> {
    let (graph, structure) = (&lints.workflow.graph, &lints.workflow.structure);
    // A block that holds a wait counts as one, even if some path through it has none.
    let mut rests = graph.nodes.map(|node| node.role == Role::Wait);
    for (activity, _) in graph.nodes.iter().filter(|(_, node)| node.role == Role::Wait) {
        for scope in structure.enclosing(structure.activity_scopes[activity]) {
            match structure.scopes[scope] {
                Scope::Branch { first, .. } => rests[graph.transitions[first].from] = true,
                Scope::Loop { begin, .. } => rests[begin] = true,
                Scope::Root => {}
            }
        }
    }
    let mut found = loops(lints, dead, &rests);
    found.push_all(cycles(lints, dead, rests));
    found
}

fn loops(lints: &Lints, dead: &Dead, rests: &Table<ActivityId, bool>) -> Vec<Diagnostic> {
    let workflow = lints.workflow;
    let (graph, structure) = (&workflow.graph, &workflow.structure);
    let around = |scope| {
        structure.enclosing(scope).filter_map(|scope| match structure.scopes[scope] {
            Scope::Loop { begin, .. } => Some(begin),
            _ => None,
        })
    };
    let mut broken_off = Set::new();
    for (id, transition) in graph.transitions.iter() {
        if transition.cancels && !dead.transitions.contains(&id) {
            let kept = structure.innermost_loop(structure.activity_scopes[transition.to]);
            let left = around(structure.transition_scopes[id]);
            for begin in left.take_while(|&begin| Some(begin) != kept) {
                broken_off.insert(begin);
            }
        }
    }

    let mut changed = None;
    let mut found = Vec::new();
    for (begin, activity) in workflow.activities.iter() {
        let Work::Loop(work) = &activity.work else { continue };
        let formula = &work.condition.formula;
        if rests[begin] || broken_off.contains(&begin) || dead.loops.contains(&begin) {
            continue;
        }
        let name = || lints.name(begin);
        let endless = |message| {
            let problem = Diagnostic::new(Code::EndlessLoop, work.condition.span, message);
            problem.label(work.condition.span, "this stays true").note(EFFECT)
        };
        if dead.loop_exits.contains(&begin) {
            found.push(endless(format!("the condition of loop {} is always true", name())));
            continue;
        }
        if can_change(lints, formula, &|datum| datum == Datum::Count(begin)) {
            continue;
        }
        let changed: &Set<_> = changed.get_or_insert_with(|| {
            let mut in_loops = Set::new();
            for (activity, datum) in changes(lints) {
                for begin in around(structure.activity_scopes[activity]) {
                    in_loops.insert((begin, datum));
                }
            }
            in_loops
        });
        if !can_change(lints, formula, &|datum| changed.contains(&(begin, datum))) {
            let problem = endless(format!("nothing in loop {} changes its condition", name()));
            let help = "write what it tests inside the loop, or test `Context_Loop.loopCount`";
            found.push(problem.help(help));
        }
    }
    found
}

fn cycles(lints: &Lints, dead: &Dead, rests: Table<ActivityId, bool>) -> Vec<Diagnostic> {
    let workflow = lints.workflow;
    let (nodes, transitions) = (&workflow.graph.nodes, &workflow.graph.transitions);
    let is_live = |id: &&_| !dead.transitions.contains(*id);
    let forward =
        |id: ActivityId| nodes[id].outgoing.iter().filter(is_live).map(|&t| transitions[t].to);
    let backward =
        |id: ActivityId| nodes[id].incoming.iter().filter(is_live).map(|&t| transitions[t].from);
    let mut cycles = groups(rests, forward, backward);
    cycles.retain(|group| group.len() > 1 || forward(group[0]).any(|next| next == group[0]));
    if cycles.is_empty() {
        return Vec::new();
    }

    let mut cycle_of = nodes.filled(None);
    for (number, cycle) in cycles.iter().enumerate() {
        for &activity in cycle {
            cycle_of[activity] = Some(number);
        }
    }
    let changed = changes(lints)
        .into_iter()
        .filter_map(|(activity, datum)| Some((cycle_of[activity]?, datum)))
        .collect::<Set<_>>();

    let mut found = Vec::new();
    for (number, cycle) in cycles.iter().enumerate() {
        let is_fixed = |&activity: &ActivityId| {
            let conditions =
                nodes[activity].outgoing.iter().flat_map(|&id| &workflow.conditions[id]);
            let mut formulas = conditions.map(|condition| &condition.formula);
            !formulas.any(|own| can_change(lints, own, &|datum| changed.contains(&(number, datum))))
        };
        let leaves =
            |&activity: &ActivityId| forward(activity).any(|next| cycle_of[next] != Some(number));
        let exits = cycle.iter().copied().filter(leaves).collect_vec();
        // With several exits, a choice that does change can lead to one that was not tried yet.
        let deciding = if exits.len() == 1 { &exits } else { cycle };
        if let Some(&exit) = exits.iter().min()
            && exits.iter().all(|&exit| nodes[exit].split != Gate::And)
            && deciding.iter().all(is_fixed)
        {
            let node = &nodes[exit];
            let message =
                format!("nothing on the cycle through `{}` changes its conditions", node.id);
            let problem = Diagnostic::new(Code::EndlessLoop, node.split_span, message)
                .label(node.split_span, "this makes the same choice each time")
                .note(EFFECT)
                .help("write what it tests on the cycle, or put a wait on it");
            found.push(problem);
        }
    }
    found
}

/// What each activity changes.
fn changes(lints: &Lints) -> Vec<(ActivityId, Datum)> {
    let steps = lints.steps().all.values();
    steps.filter_map(|step| Some((step.activity, Datum::changed_by(&step.effect)?))).collect_vec()
}

/// Whether a formula can come out differently when only the given data changes.
fn can_change(lints: &Lints, formula: &Formula, changes: &dyn Fn(Datum) -> bool) -> bool {
    let place = |place: &Place| {
        changes(Datum::Attribute(place.attribute))
            || changes(Datum::List(lints.workflow.attributes[place.attribute].object))
            || matches!(place.index, Some(Index::Loop(begin)) if changes(Datum::Count(begin)))
    };
    match formula {
        Formula::All(parts) | Formula::Any(parts) => {
            parts.iter().any(|part| can_change(lints, part, changes))
        }
        Formula::IsNothing(tested) => place(tested),
        Formula::Compare(left, _, right) => {
            [left, right].into_iter().any(|read| match &read.operand {
                Operand::Literal(_) => false,
                Operand::Place(read) => place(read),
                Operand::Size(list) | Operand::IsEmpty(list) => changes(Datum::List(*list)),
                Operand::LoopCount(begin) => changes(Datum::Count(*begin)),
                Operand::Occurrence | Operand::TaskId | Operand::Now | Operand::Outcome(_) => true,
            })
        }
    }
}
