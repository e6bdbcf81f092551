//! `parallel_write`: data that one branch writes while another uses it.

use workflow_core::diagnostic::{Code, Diagnostic, Span};
use workflow_core::flow::{Effect, Ending, Step};
use workflow_core::lean::{LeanIterator, LeanVec};
use workflow_core::map::{Map, Set};
use workflow_core::model::{ActivityId, Gate, Scope, TransitionId};

use crate::Lints;
use crate::solver::{Context, Datum, Solver, Verdict};

/// How many pairs of branches are tried for one that can run together.
const PAIRS: usize = 16;

#[derive(Clone, Copy)]
struct Access {
    span: Span,
    writes: bool,
}

pub(super) fn check(lints: &Lints) -> Vec<Diagnostic> {
    let workflow = lints.workflow;
    let (graph, structure) = (&workflow.graph, &workflow.structure);
    if workflow.attributes.is_empty() || graph.nodes.values().all(|node| node.split != Gate::And) {
        return Vec::new();
    }

    // For each split and datum, how each branch uses it; a write if there is one.
    let mut uses = Map::new();
    for step in lints.steps().all.values() {
        for (datum, access) in accesses(lints, step) {
            for scope in structure.enclosing(structure.activity_scopes[step.activity]) {
                if let Scope::Branch { first, .. } = structure.scopes[scope] {
                    let branches =
                        uses.or_insert((graph.transitions[first].from, datum), Map::new());
                    let known = branches.or_insert(first, access);
                    if access.writes && !known.writes {
                        *known = access;
                    }
                }
            }
        }
    }

    let mut reported = Set::new();
    let clashes = uses.into_iter().filter_map(|((split, datum), branches)| {
        let mut branches = branches.into_iter().collect_vec();
        branches.order_by_key(|&(first, _)| first);
        let writers = branches.iter().filter(|(_, access)| access.writes);
        let pairs = writers.flat_map(|writer| branches.iter().map(move |other| (writer, other)));
        let mut pairs = pairs.filter(|(writer, other)| writer.0 != other.0).take(PAIRS);
        let (writer, other) = pairs.find(|(a, b)| run_together(lints, split, [a.0, b.0]))?;
        // Filling a list writes its size and each attribute, but it is one mistake.
        reported.insert(writer.1.span).then(|| report(lints, split, datum, writer.1, other.1))
    });
    clashes.collect_vec()
}

fn accesses(lints: &Lints, step: &Step) -> impl Iterator<Item = (Datum, Access)> + use<> {
    let read = |span| Access { span, writes: false };
    let write = |span| Access { span, writes: true };
    let accesses = match step.effect {
        Effect::Read(place) | Effect::Probe(place) | Effect::Write(place, _) => {
            let writes = matches!(step.effect, Effect::Write(..));
            let list = Datum::List(lints.workflow.attributes[place.attribute].object);
            [
                Some((Datum::Attribute(place.attribute), Access { span: place.span, writes })),
                place.index.map(|_| (list, read(place.span))),
            ]
        }
        Effect::Measure(list, span) => [Some((Datum::List(list), read(span))), None],
        Effect::Fill(list) => {
            [Some((Datum::List(list), write(lints.workflow.graph.nodes[step.activity].span))), None]
        }
        _ => [None, None],
    };
    accesses.into_iter().flatten()
}

/// Whether an AND split may start both branches.
fn run_together(lints: &Lints, activity: ActivityId, branches: [TransitionId; 2]) -> bool {
    let workflow = lints.workflow;
    let formulas = branches.map(|id| workflow.conditions[id].as_ref().map(|own| &own.formula));
    let mut solver = Solver::new(lints.program, workflow, formulas.into_iter().flatten(), &[]);
    let mut endings = Ending::all(workflow, activity).into_iter();
    endings.any(|ending| {
        let [one, other] =
            formulas.map(|formula| solver.encode(formula, Context { activity, ending }));
        formulas.into_iter().all(|formula| ending.tries(formula))
            && !solver.refutes(&[(&one, Verdict::True), (&other, Verdict::True)])
    })
}

fn report(
    lints: &Lints,
    split: ActivityId,
    datum: Datum,
    write: Access,
    other: Access,
) -> Diagnostic {
    let workflow = lints.workflow;
    let name = match datum {
        Datum::Attribute(attribute) => workflow.attribute_path(attribute),
        Datum::List(list) => workflow.objects[list].name.clone(),
        Datum::Count(begin) => workflow.graph.nodes[begin].id.clone(),
    };
    let (used, effect, help) = if other.writes {
        ("written", "which value is kept", "give each branch an attribute of its own")
    } else {
        ("read", "which value is read", "write it before the split, or read it after the join")
    };
    let message = format!("`{name}` is written in one parallel branch and {used} in another");
    Diagnostic::new(Code::ParallelWrite, write.span, message)
        .label(write.span, "written here")
        .label(other.span, format!("{used} here"))
        .label(workflow.graph.nodes[split].split_span, "the branches start here")
        .note(format!("{effect} depends on the order in which the branches advance"))
        .help(help)
}
