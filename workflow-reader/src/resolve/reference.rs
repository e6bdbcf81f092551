//! References to data, and what each can mean at the place where it stands.

use workflow_core::diagnostic::{Code, Diagnostic, Report, Span};
use workflow_core::map::Map;
use workflow_core::model::{
    ActivityId, AttributeId, Index, ObjectId, Operand, Origin, Place, Read, Type,
};

use super::data::{Data, no_such_value};
use super::types;
use crate::definition::{Reference, Text};

pub(super) const RUNTIME: &str = "Context_RuntimeInformation";
const LOOP: &str = "Context_Loop";
const PARALLEL: &str = "Context_Parallel";
const TASK: &str = "Context_Task";
pub(super) const RESULT: &str = "Context_Result";
pub(super) const ERROR: &str = "Context_Error";
pub(super) const EVENT: &str = "Context_Event";
pub(super) const DEADLINE: &str = "Context_Deadline";
pub(super) const DECISION: &str = "Context_Decision";

/// The built-in data objects.
pub(super) const CONTEXTS: [&str; 9] =
    [RUNTIME, LOOP, PARALLEL, TASK, RESULT, ERROR, EVENT, DEADLINE, DECISION];

const LOOP_INDEX: &str = "Context_Loop.loopCount";
const PARALLEL_INDEX: &str = "Context_Parallel.occurrenceCount";

/// What surrounds a reference.
#[derive(Clone, Copy)]
pub(super) struct Site {
    /// The loop-begin of the innermost loop.
    pub in_loop: Option<ActivityId>,
    /// The list of the parallel activity.
    pub parallel: Option<ObjectId>,
    pub has_task: bool,
    /// The list that is gone through, so that a reference to it needs no index.
    pub each: Option<ObjectId>,
}

impl Site {
    /// Outside all activities.
    pub(super) const PROCESS: Self =
        Self { in_loop: None, parallel: None, has_task: false, each: None };
}

impl Data<'_> {
    pub(super) fn read(
        &mut self,
        reference: Reference<'_>,
        site: Site,
        report: &mut Report,
    ) -> Option<Read> {
        let span = reference.span();
        let (operand, ty) = match reference.object.value {
            RUNTIME => {
                let attribute = self.runtime_attribute(reference.attribute, report)?;
                (
                    Operand::Place(Place { attribute, index: None, span }),
                    self.attributes[attribute].ty,
                )
            }
            name if name.starts_with("Context_") && CONTEXTS.contains(&name) => {
                context(reference, site, report)?
            }
            _ => {
                let place = self.place(reference, site, report)?;
                let attribute = &self.attributes[place.attribute];
                match &attribute.origin {
                    Origin::Constant(value) => (Operand::Literal(value.clone()), attribute.ty),
                    _ => (Operand::Place(place), attribute.ty),
                }
            }
        };
        if let Operand::LoopCount(begin) = operand {
            self.counted_loops.insert(begin);
        }
        Some(Read { operand, ty, span })
    }

    /// A value that has to widen to `ty`.
    pub(super) fn read_as(
        &mut self,
        reference: Reference<'_>,
        ty: Type,
        site: Site,
        report: &mut Report,
    ) -> Option<Read> {
        let read = self.read(reference, site, report)?;
        if read.ty.widens_to(ty) { Some(read) } else { report.fail(self.mismatch(&read, ty)) }
    }

    pub(super) fn mismatch(&self, read: &Read, expected: impl std::fmt::Display) -> Diagnostic {
        let error = types::mismatch(read.span, expected, read.ty);
        match read.operand {
            Operand::Place(place)
                if Some(self.attributes[place.attribute].object) != self.runtime =>
            {
                error.label(
                    self.attributes[place.attribute].span,
                    format!("declared here as {}", read.ty),
                )
            }
            _ => error,
        }
    }

    /// A place that is written, and its type.
    pub(super) fn target(
        &mut self,
        reference: Reference<'_>,
        site: Site,
        report: &mut Report,
    ) -> Option<(Place, Type)> {
        let read_only = |what| {
            let message = format!("`{reference}` is {what}, so nothing can be stored in it");
            Diagnostic::new(Code::ReadOnlyTarget, reference.span(), message)
        };
        if CONTEXTS.contains(&reference.object.value) {
            return report.fail(read_only("built in"));
        }
        let place = self.place(reference, site, report)?;
        let attribute = &self.attributes[place.attribute];
        if matches!(attribute.origin, Origin::Constant(_)) {
            return report.fail(read_only("a constant").label(attribute.span, "declared here"));
        }
        Some((place, attribute.ty))
    }

    /// A place that has to hold each value of type `ty`.
    pub(super) fn target_for(
        &mut self,
        reference: Reference<'_>,
        ty: Type,
        site: Site,
        report: &mut Report,
    ) -> Option<Place> {
        let (place, own) = self.target(reference, site, report)?;
        if ty.widens_to(own) { Some(place) } else { report.fail(self.cannot_hold(place, ty)) }
    }

    pub(super) fn cannot_hold(&self, place: Place, ty: Type) -> Diagnostic {
        let attribute = &self.attributes[place.attribute];
        let message = format!("`{}` cannot hold a value of type {ty}", self.path(place.attribute));
        Diagnostic::new(Code::TypeMismatch, place.span, message)
            .label(attribute.span, format!("declared here as {}", attribute.ty))
    }

    fn place(
        &mut self,
        reference: Reference<'_>,
        site: Site,
        report: &mut Report,
    ) -> Option<Place> {
        let (object, index) =
            match reference.object.value.strip_suffix(']').and_then(|it| it.rsplit_once('[')) {
                Some((name, index)) if !self.has_object(reference.object.value) => {
                    let list =
                        self.list(Text { value: name.trim_ascii(), ..reference.object }, report)?;
                    let index = Text { value: index.trim_ascii(), ..reference.object };
                    (list, Some(self.index(list, index, site, report)?))
                }
                _ => (self.object(reference.object, report)?, None),
            };
        let attribute = self.attribute(object, reference.attribute, report)?;
        let index = match index {
            None if site.each == Some(object) => Some(Index::Each),
            None if self.objects[object].is_list => {
                return self.fail(self.no_index(reference, site), report);
            }
            index => index,
        };
        if let Some(Index::Loop(begin)) = index {
            self.counted_loops.insert(begin);
        }
        Some(Place { attribute, index, span: reference.span() })
    }

    fn index(
        &self,
        list: ObjectId,
        index: Text<'_>,
        site: Site,
        report: &mut Report,
    ) -> Option<Index> {
        match (index.value, site.in_loop, site.parallel) {
            (LOOP_INDEX, Some(begin), _) => Some(Index::Loop(begin)),
            (LOOP_INDEX, None, _) => report.fail(out_of_scope(LOOP, index.span)),
            (PARALLEL_INDEX, _, Some(own)) if own == list => Some(Index::Occurrence),
            (PARALLEL_INDEX, _, Some(own)) => {
                let (own, list) = (&self.objects[own].name, &self.objects[list].name);
                let message = format!("this parallel activity goes through `{own}`, not `{list}`");
                report.fail(Diagnostic::new(Code::ListMismatch, index.span, message))
            }
            (PARALLEL_INDEX, _, None) => report.fail(out_of_scope(PARALLEL, index.span)),
            _ => {
                let error = Diagnostic::new(
                    Code::UnknownData,
                    index.span,
                    format!("unknown index `{index}`"),
                );
                report.unknown(error, index.value, [LOOP_INDEX, PARALLEL_INDEX])
            }
        }
    }

    fn no_index(&self, reference: Reference<'_>, site: Site) -> Diagnostic {
        let list = reference.object;
        let message = format!("`{list}` is a list, but one value is needed here");
        let error = Diagnostic::new(Code::ListMismatch, reference.span(), message);
        match site {
            Site { each: Some(each), .. } => {
                error.note(format!("only `{}` is gone through here", self.objects[each].name))
            }
            Site { parallel: Some(_), .. } => {
                error.help(format!("pick an item: `{list}[{PARALLEL_INDEX}]`"))
            }
            _ => error.help(format!("inside a loop, pick an item: `{list}[{LOOP_INDEX}]`")),
        }
    }
}

/// A value of a built-in data object that is no outcome.
fn context(reference: Reference<'_>, site: Site, report: &mut Report) -> Option<(Operand, Type)> {
    let context = reference.object.value;
    let (name, operand, ty) = match (context, site) {
        (LOOP, Site { in_loop: Some(begin), .. }) => {
            ("loopCount", Operand::LoopCount(begin), Type::INT32)
        }
        (PARALLEL, Site { parallel: Some(_), .. }) => {
            ("occurrenceCount", Operand::Occurrence, Type::INT32)
        }
        (TASK, Site { has_task: true, .. }) => ("taskID", Operand::TaskId, Type::INT64),
        _ => return report.fail(out_of_scope(context, reference.span())),
    };
    if reference.attribute.value == name {
        return Some((operand, ty));
    }
    no_such_value(context, reference.attribute, [name], report)
}

pub(super) fn out_of_scope(context: &str, span: Span) -> Diagnostic {
    let place = match context {
        LOOP => "inside a loop and in its condition",
        PARALLEL => "in the mappings of a parallel activity",
        TASK => "in the mappings of a manual or decision activity",
        EVENT => "on transitions out of an event-wait or manual activity that is not parallel",
        DEADLINE => "on transitions out of an activity that has a deadline and is not parallel",
        DECISION => "on transitions out of a decision that is not parallel",
        _ => "on transitions out of an automatic activity",
    };
    Diagnostic::new(Code::ContextOutOfScope, span, format!("`{context}` has no value here"))
        .note(format!("it exists only {place}"))
}

/// The places that one step writes. None may be written twice.
#[derive(Clone, Default)]
pub(super) struct Written(Map<AttributeId, Vec<Place>>);

impl Written {
    pub(super) fn add(
        &mut self,
        place: Place,
        data: &Data<'_>,
        report: &mut Report,
    ) -> Option<Place> {
        let earlier = self.0.or_default(place.attribute);
        let overlaps = |other: &&Place| {
            other.index == place.index || [other.index, place.index].contains(&Some(Index::Each))
        };
        if let Some(first) = earlier.iter().find(overlaps) {
            return report.fail(mapped_twice(&data.path(place.attribute), place.span, first.span));
        }
        earlier.push(place);
        Some(place)
    }

    pub(super) fn contains(&self, attribute: AttributeId) -> bool {
        self.0.contains_key(&attribute)
    }
}

pub(super) fn mapped_twice(name: &str, span: Span, first: Span) -> Diagnostic {
    Diagnostic::new(Code::DuplicateMapping, span, format!("`{name}` is given two values"))
        .label(first, "the first is here")
}
