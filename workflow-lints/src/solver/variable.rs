//! What the variables stand for, and which values they can have.

use std::ops::Range;

use workflow_core::lean::{LeanIterator, LeanVec};
use workflow_core::model::{
    self, ActivityId, AttributeId, EventValue, Index, ObjectId, Origin, Outcome, Place, Program,
    Type, Wait, Work, Workflow,
};

use super::{Datum, Interval, Scale, Solver, Variable, VariableId};

/// What a variable stands for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Subject {
    Attribute(AttributeId, Option<Index>),
    Size(ObjectId),
    LoopCount(ActivityId),
    Outcome(ActivityId, Outcome),
    /// The position of the answer to a question that takes exactly one.
    Answer(ActivityId),
    /// How two other variables compare.
    Relation(VariableId, VariableId),
    /// A value of which nothing is known, not even that it is free. No example is built on it.
    Opaque(usize),
}

const COUNTS: Scale = Scale::Integer(0..1 << 31);

impl Solver<'_> {
    /// The variable for the current version of a subject, whose scale is made on first use.
    pub(super) fn variable(
        &mut self,
        subject: Subject,
        scale: impl FnOnce(&Self) -> Scale,
    ) -> VariableId {
        let mut version = |datum| *self.versions.or_default(datum);
        let (version, can_be_missing) = match subject {
            Subject::Attribute(id, index) => {
                let attribute = &self.workflow.attributes[id];
                let item = match index {
                    Some(Index::Loop(begin)) => version(Datum::Count(begin)),
                    _ => 0,
                };
                let own = version(Datum::Attribute(id)) + version(Datum::List(attribute.object));
                (own + item, index.is_some() || attribute.origin == Origin::Unset)
            }
            Subject::Size(list) => (version(Datum::List(list)), false),
            Subject::LoopCount(begin) => (version(Datum::Count(begin)), false),
            _ => (0, false),
        };
        let key = (subject, version);
        if let Some(&variable) = self.by_subject.get(&key) {
            return variable;
        }
        let scale = scale(self);
        let Range { start, end } = scale.present();
        let range = start - i128::from(can_be_missing)..end;
        let variable =
            Variable { subject: key.0.clone(), scale, range, excluded: Default::default() };
        let variable = self.variables.push(variable);
        self.by_subject.insert(key, variable);
        variable
    }

    pub(super) fn typed(&mut self, subject: Subject, ty: Type) -> VariableId {
        self.variable(subject, |solver| Scale::of(ty, || solver.texts.clone()))
    }

    pub(super) fn place(&mut self, place: &Place) -> VariableId {
        let ty = self.workflow.attributes[place.attribute].ty;
        self.typed(Subject::Attribute(place.attribute, place.index), ty)
    }

    pub(super) fn count(&mut self, subject: Subject) -> VariableId {
        self.variable(subject, |_| COUNTS)
    }

    pub(super) fn opaque(&mut self, ty: Type) -> VariableId {
        self.typed(Subject::Opaque(self.variables.len()), ty)
    }

    /// The name of the event that completed a wait, which is one of those that it awaits.
    pub(super) fn event_name(&mut self, activity: ActivityId) -> VariableId {
        self.variable(Subject::Outcome(activity, Outcome::Event(EventValue::Name)), |solver| {
            let triggers =
                wait(solver.workflow, activity).into_iter().flat_map(|wait| &wait.triggers);
            let mut names =
                triggers.map(|trigger| solver.program.events[trigger.event].name()).collect_vec();
            names.order_by(Ord::cmp);
            names.dedup();
            Scale::Text(names.into())
        })
    }

    /// A variable, and the point at which it lies exactly if an answer is picked.
    pub(super) fn picked(&mut self, activity: ActivityId, answer: usize) -> (VariableId, i128) {
        match answer_to(self.program, self.workflow, activity) {
            Some(model::Answer::One(choices)) => {
                let scale = Scale::Integer(0..choices.len() as i128);
                (self.variable(Subject::Answer(activity), |_| scale), answer as i128)
            }
            _ => (self.typed(Subject::Outcome(activity, Outcome::Picked(answer)), Type::Bool), 1),
        }
    }
}

fn wait(workflow: &Workflow, activity: ActivityId) -> Option<&Wait> {
    match &workflow.activities[activity].work {
        Work::Wait(wait) => Some(wait),
        _ => None,
    }
}

/// What can be answered to a decision.
pub(crate) fn answer_to<'p>(
    program: &'p Program,
    workflow: &Workflow,
    activity: ActivityId,
) -> Option<&'p model::Answer> {
    let event = &program.events[wait(workflow, activity)?.triggers.first()?.event];
    event.decision.as_ref().map(|decision| &decision.answer)
}

impl Variable {
    /// The first run of points of `interval` that are within the range and not excluded.
    pub fn first_open(&self, interval: &Interval) -> Option<Interval> {
        let (mut start, end) =
            (interval.start.max(self.range.start), interval.end.min(self.range.end));
        if start < end && !self.excluded.is_empty() {
            if let Some((_, &after)) = self.excluded.range(..=start).next_back() {
                start = start.max(after);
            }
            let next = self.excluded.range(start..).next();
            return (start < end).then_some(start..next.map_or(end, |(&next, _)| next.min(end)));
        }
        (start < end).then_some(start..end)
    }

    pub fn exclude(&mut self, Range { mut start, mut end }: Interval) {
        while let Some((&from, &to)) = self.excluded.range(..=end).next_back()
            && to >= start
        {
            self.excluded.remove(&from);
            (start, end) = (start.min(from), end.max(to));
        }
        self.excluded.insert(start, end);
    }
}
