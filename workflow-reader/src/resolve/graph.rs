//! Connects activities and transitions by their ids.

use workflow_core::diagnostic::{Code, Diagnostic, Report};
use workflow_core::lean::LeanIterator;
use workflow_core::map::Map;
use workflow_core::model::{
    ActivityId, Gate, Graph, Node, Role, ScopeId, Structure, Transition, TransitionId,
};
use workflow_core::table::Id;

use super::gates;
use crate::definition::{Activity, Definition, Text, Work};

/// The control flow of a definition, as far as it could be made out.
#[derive(Default)]
pub(super) struct Flow {
    /// The source of each transition.
    sources: Vec<Option<ActivityId>>,
    /// The graph, if it has no errors.
    pub sound: Option<(Graph, Structure)>,
}

impl Flow {
    pub(super) fn new(definition: &Definition<'_>, report: &mut Report) -> Self {
        if definition.gaps.graph {
            return Self::default();
        }
        let faults = report.faults();
        let activities = Ids::new(definition.activities.iter().map(|it| it.id), "activity", report);
        let transitions =
            Ids::new(definition.transitions.iter().map(|it| it.id), "transition", report);
        if report.faults() > faults {
            return Self::default();
        }

        let mut find = |id| activities.activity(id, report);
        let ends =
            definition.transitions.iter().map(|it| (find(it.from), find(it.to))).collect_vec();
        let interrupts = definition
            .interrupts
            .iter()
            .filter_map(|it| Some((find(it.to)?, it.to.span)))
            .collect();
        let mut nodes = (definition.activities.iter().enumerate())
            .map(|(index, activity)| node(activity, role(index, definition, &activities, report)))
            .collect_vec();
        connect(definition, &ends, &mut nodes, report);
        let sources = gates::check(definition, &transitions, &ends, &mut nodes, report);
        let start = start(definition, report);

        let edges = definition.transitions.iter().zip(ends).filter_map(|(it, (from, to))| {
            let (id, span, to_span) = (it.id.value.to_owned(), it.id.span, it.to.span);
            Some(Transition { id, from: from?, to: to?, cancels: it.cancels, span, to_span })
        });
        let sound = start.filter(|_| report.faults() == faults).and_then(|start| {
            let graph = Graph {
                nodes: nodes.into_iter().collect(),
                transitions: edges.collect(),
                interrupts,
                start,
            };
            let structure = crate::structure::structure(&graph);
            let structure =
                structure.map_err(|errors| errors.into_iter().for_each(|it| report.push(it)));
            Some((graph, structure.ok()?))
        });
        Self { sources, sound }
    }

    pub(super) fn source(&self, transition: TransitionId) -> Option<ActivityId> {
        *self.sources.get(transition.index())?
    }

    /// The loop around the scope that `scope` picks. A broken graph gets the benefit of the doubt.
    pub(super) fn innermost_loop(
        &self,
        scope: impl Fn(&Structure) -> ScopeId,
    ) -> Option<ActivityId> {
        match &self.sound {
            Some((_, structure)) => structure.innermost_loop(scope(structure)),
            None => Some(ActivityId::from_index(0)),
        }
    }
}

/// The ids of the activities, or of the transitions.
pub(super) struct Ids<'a> {
    positions: Map<&'a str, usize>,
    in_order: Vec<Text<'a>>,
}

impl<'a> Ids<'a> {
    pub(super) fn new(
        ids: impl Iterator<Item = Text<'a>>,
        what: &str,
        report: &mut Report,
    ) -> Self {
        let in_order = ids.collect_vec();
        let mut positions = Map::new();
        for (position, id) in in_order.iter().enumerate() {
            if let Some(earlier) = positions.insert(id.value, position) {
                let message = format!("the {what} id `{id}` is used twice");
                let error = Diagnostic::new(Code::DuplicateId, id.span, message);
                report.push(error.label(in_order[earlier].span, "already used here"));
            }
        }
        Self { positions, in_order }
    }

    pub(super) fn get<I: Id>(&self, id: Text<'_>) -> Option<I> {
        self.positions.get(id.value).copied().map(I::from_index)
    }

    fn activity(&self, id: Text<'_>, report: &mut Report) -> Option<ActivityId> {
        self.get(id).or_else(|| {
            let error =
                Diagnostic::new(Code::UnknownActivity, id.span, format!("unknown activity `{id}`"));
            report.unknown(error, id.value, self.in_order.iter().map(|id| id.value))
        })
    }
}

fn node(activity: &Activity<'_>, role: Option<Role>) -> Node {
    let left_out = (Gate::None, activity.id.span);
    let ((join, join_span), (split, split_span)) =
        (activity.join.unwrap_or(left_out), activity.split.unwrap_or(left_out));
    Node {
        id: activity.id.value.to_owned(),
        role: role.unwrap_or(Role::Step),
        join,
        split,
        incoming: Vec::new(),
        outgoing: Vec::new(),
        span: activity.id.span,
        join_span,
        split_span,
    }
}

fn role(
    index: usize,
    definition: &Definition<'_>,
    ids: &Ids<'_>,
    report: &mut Report,
) -> Option<Role> {
    Some(match &definition.activities[index].work {
        Work::Start => Role::Start,
        Work::End => Role::End,
        Work::LoopBegin { .. } => Role::LoopBegin(loop_partner(index, definition, ids, report)?),
        Work::LoopEnd { .. } => Role::LoopEnd(loop_partner(index, definition, ids, report)?),
        Work::Wait(_) | Work::Unreadable { may_wait: true } => Role::Wait,
        Work::Subflow(subflow) if subflow.is_synchronous => Role::Wait,
        Work::Route | Work::Call(_) | Work::Subflow(_) | Work::Unreadable { .. } => Role::Step,
    })
}

/// The other end of the loop that the activity at `index` begins or ends.
fn loop_partner(
    index: usize,
    definition: &Definition<'_>,
    ids: &Ids<'_>,
    report: &mut Report,
) -> Option<ActivityId> {
    // Whether an activity begins a loop, and the partner that it names.
    let claim = |index: usize| match definition.activities[index].work {
        Work::LoopBegin { end, .. } => Some((true, end)),
        Work::LoopEnd { begin } => Some((false, begin)),
        _ => None,
    };
    let fitting_partner = |index: usize| {
        let (begins, name) = claim(index)?;
        let partner = ids.get::<ActivityId>(name)?.index();
        (claim(partner)?.0 != begins).then_some(partner)
    };
    let (begins, name) = claim(index)?;
    let partner = ids.activity(name, report)?;
    let error = |message| Diagnostic::new(Code::InvalidLoop, name.span, message);
    if fitting_partner(index).is_none() {
        let needed = if begins { "loop-end" } else { "loop-begin" };
        let error = error(format!("activity `{name}` is not a {needed}"));
        return report
            .fail(error.label(ids.in_order[partner.index()].span, "this is that activity"));
    }
    // If the partner names no fitting activity at all, that is the mistake.
    if fitting_partner(partner.index())? == index {
        return Some(partner);
    }
    let (_, other) = claim(partner.index())?;
    let error = error(format!("activity `{name}` belongs to another loop"));
    report.fail(error.label(other.span, format!("its partner is `{other}`")))
}

/// Enters each transition at its source and its target.
fn connect(
    definition: &Definition<'_>,
    ends: &[gates::Ends],
    nodes: &mut [Node],
    report: &mut Report,
) {
    for (index, (transition, &(from, to))) in definition.transitions.iter().zip(ends).enumerate() {
        let role = |end: Option<ActivityId>| end.map(|end| nodes[end.index()].role);
        let endpoint =
            |span, message| Some(Diagnostic::new(Code::InvalidStartOrEnd, span, message));
        let error = match (role(from), role(to)) {
            (Some(Role::End), _) => endpoint(transition.from.span, "no transition can leave the end activity"),
            (_, Some(Role::Start)) => endpoint(transition.to.span, "no transition can lead to the start activity"),
            (Some(Role::LoopEnd(begin)), _) if to == Some(begin) => Some(
                Diagnostic::new(Code::InvalidLoop, transition.to.span, "a loop-end cannot lead to its loop-begin")
                    .help("remove this transition: the loop repeats by itself while its condition is true"),
            ),
            _ => None,
        };
        if let Some(error) = error {
            report.push(error);
            continue;
        }
        let id = TransitionId::from_index(index);
        if let Some(from) = from {
            nodes[from.index()].outgoing.push(id);
        }
        if let Some(to) = to {
            nodes[to.index()].incoming.push(id);
        }
    }
}

/// The one start activity. Also checks that there is at most one end.
fn start(definition: &Definition<'_>, report: &mut Report) -> Option<ActivityId> {
    let mut single = |what, is_one: fn(&Work<'_>) -> bool| {
        let mut all = definition.activities.iter().enumerate().filter(|(_, it)| is_one(&it.work));
        let (index, first) = all.next()?;
        for (_, other) in all {
            let message = format!("a process can have only one {what} activity");
            let error = Diagnostic::new(Code::InvalidStartOrEnd, other.id.span, message);
            report.push(error.label(first.id.span, "the first is here"));
        }
        Some(ActivityId::from_index(index))
    };
    single("end", |work| matches!(work, Work::End));
    single("start", |work| matches!(work, Work::Start)).or_else(|| {
        let message = format!("`{}` has no start activity", definition.name);
        report.fail(Diagnostic::new(Code::InvalidStartOrEnd, definition.name.span, message))
    })
}
