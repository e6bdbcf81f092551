//! Checks each split and join against the transitions that it really has.

use workflow_core::diagnostic::{Code, Diagnostic, Report, Span};
use workflow_core::lean::LeanIterator;
use workflow_core::model::{ActivityId, Gate, Node, TransitionId};
use workflow_core::table::Id;

use super::graph::Ids;
use crate::definition::{Activity, Definition, Text};

/// The source and the target of a transition, where they exist.
pub(super) type Ends = (Option<ActivityId>, Option<ActivityId>);

/// Also puts each activity's outgoing transitions into the order of its split.
///
/// Returns the source of each transition, unless another split claims it.
pub(super) fn check(
    definition: &Definition<'_>,
    ids: &Ids<'_>,
    ends: &[Ends],
    nodes: &mut [Node],
    report: &mut Report,
) -> Vec<Option<ActivityId>> {
    let mut gates = Gates {
        definition,
        ids,
        ends,
        listed: vec![None; ends.len()],
        disputed: vec![false; ends.len()],
        has_loose_transitions: ends.iter().any(|(from, _)| from.is_none()),
        report,
    };
    let lists = nodes.iter().enumerate().map(|(index, node)| gates.list(index, node)).collect_vec();
    for ((activity, node), list) in definition.activities.iter().zip(nodes).zip(lists) {
        gates.check_join(activity, node);
        let Some(list) = list else { continue };
        gates.check_split(activity, node);
        if node.outgoing.len() > 1 {
            node.outgoing = list;
        }
    }
    ends.iter()
        .zip(gates.disputed)
        .map(|(&(from, _), disputed)| from.filter(|_| !disputed))
        .collect_vec()
}

struct Gates<'r, 'a> {
    definition: &'r Definition<'a>,
    ids: &'r Ids<'a>,
    ends: &'r [Ends],
    /// Where the split of its own source lists each transition.
    listed: Vec<Option<Span>>,
    /// Whether another split claims it, so that its source may be the mistake.
    disputed: Vec<bool>,
    has_loose_transitions: bool,
    report: &'r mut Report,
}

impl Gates<'_, '_> {
    /// The transitions that an activity's split lists, if the list has no errors.
    fn list(&mut self, index: usize, node: &Node) -> Option<Vec<TransitionId>> {
        let order = &self.definition.activities[index].order;
        let mut list = Vec::with_capacity(order.len());
        let mut wrong = Vec::new();
        let faults = self.report.faults();
        for &entry in order {
            match self.ids.get::<TransitionId>(entry) {
                Some(id) if self.ends[id.index()].0.is_none_or(|from| from.index() == index) => {
                    if let Some(first) = self.listed[id.index()].replace(entry.span) {
                        let message = format!("the split lists transition `{entry}` twice");
                        let error = Diagnostic::new(Code::InvalidSplit, entry.span, message);
                        self.report.push(error.label(first, "first listed here"));
                    }
                    list.push(id);
                }
                other => wrong.push((entry, other)),
            }
        }
        for (entry, foreign) in wrong {
            self.wrong_entry(entry, foreign, node);
        }
        (self.report.faults() == faults).then_some(list)
    }

    fn wrong_entry(&mut self, entry: Text<'_>, foreign: Option<TransitionId>, node: &Node) {
        let transitions = &self.definition.transitions;
        if let (Some(true), Gate::None, [only]) =
            (self.definition.released, node.split, &node.outgoing[..])
        {
            let only = transitions[only.index()].id;
            let message = format!(
                "the split lists `{entry}`, but the only transition out of here is `{only}`"
            );
            let warning = Diagnostic::new(Code::StaleIdref, entry.span, message);
            return self.report.push(warning.label(only.span, "this transition is followed"));
        }
        // The transition whose source is unknown may be the one that makes this entry stale.
        if self.has_loose_transitions
            && self.definition.released == Some(true)
            && node.split == Gate::None
        {
            return self.report.add_consequence();
        }
        let Some(foreign) = foreign else {
            let error = Diagnostic::new(
                Code::UnknownTransition,
                entry.span,
                format!("unknown transition `{entry}`"),
            );
            let unlisted = node.outgoing.iter().filter(|id| self.listed[id.index()].is_none());
            if !self.report.is_flooded(entry.span.file) {
                self.report.unknown::<()>(
                    error,
                    entry.value,
                    unlisted.map(|id| transitions[id.index()].id.value),
                );
            }
            return self.report.add_consequence();
        };
        self.disputed[foreign.index()] = true;
        let from = transitions[foreign.index()].from;
        let message = format!("transition `{entry}` does not leave activity `{}`", node.id);
        let error = Diagnostic::new(Code::InvalidSplit, entry.span, message);
        self.report.push(error.label(from.span, format!("it leaves `{from}`")));
    }

    fn check_split(&mut self, activity: &Activity<'_>, node: &Node) {
        let outgoing = || node.outgoing.iter().copied().filter(|id| !self.disputed[id.index()]);
        if outgoing().count() < 2 {
            return;
        }
        if node.split == Gate::None {
            let error = self.too_many(
                activity,
                Code::InvalidSplit,
                node.split_span,
                &outgoing().collect_vec(),
            );
            let help = "give it an `xor` split that lists them in the order to try them, or an `and` split";
            return self.report.push(error.help(help));
        }
        let mut unlisted = outgoing().filter(|id| self.listed[id.index()].is_none());
        if let Some(first) = unlisted.next() {
            let id = self.definition.transitions[first.index()].id;
            let others = match unlisted.count() {
                0 => String::new(),
                more => format!(" and {more} more"),
            };
            let message =
                format!("the split of `{}` leaves out transition `{id}`{others}", activity.id);
            self.report.push(
                Diagnostic::new(Code::InvalidSplit, node.split_span, message)
                    .label(id.span, "this transition starts there")
                    .note("the list gives the order of the transitions, which is never guessed"),
            );
        }
    }

    fn check_join(&mut self, activity: &Activity<'_>, node: &Node) {
        let transitions = &self.definition.transitions;
        let incoming =
            || node.incoming.iter().copied().filter(|id| !transitions[id.index()].cancels);
        if node.join == Gate::None && node.incoming.len() > 1 && incoming().count() > 1 {
            let error = self.too_many(
                activity,
                Code::InvalidJoin,
                node.join_span,
                &incoming().collect_vec(),
            );
            let help =
                "give it an `xor` join if one of them arrives, or an `and` join to wait for all";
            self.report.push(error.help(help));
        }
    }

    fn too_many(
        &self,
        activity: &Activity<'_>,
        code: Code,
        span: Span,
        transitions: &[TransitionId],
    ) -> Diagnostic {
        let (direction, gate) =
            if code == Code::InvalidJoin { ("incoming", "join") } else { ("outgoing", "split") };
        let (id, count) = (activity.id, transitions.len());
        let message = format!(
            "activity `{id}` has {count} {direction} transitions, but no `xor` or `and` {gate}"
        );
        let place = |id: TransitionId| self.definition.transitions[id.index()].id.span;
        Diagnostic::new(code, span, message)
            .label(place(transitions[0]), "this is one")
            .label(place(transitions[1]), "this is another")
    }
}
