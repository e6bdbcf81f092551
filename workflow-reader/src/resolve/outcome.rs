//! What conditions can read about how an activity ended.

use workflow_core::diagnostic::Report;
use workflow_core::model::{
    Activity, Answer, Condition, EventValue, MethodId, Operand, Outcome, Read, TransitionId, Type,
    Wait, Work,
};
use workflow_core::table::Id;

use super::Resolver;
use super::condition::Term;
use super::data::no_such_value;
use super::graph::Flow;
use super::reference::{DEADLINE, DECISION, ERROR, EVENT, RESULT, Site, out_of_scope};
use super::slot::{Claim, Evidence};
use crate::definition::{self as written, Reference, Test, Until};

const EVENT_VALUES: [(&str, EventValue); 4] = [
    ("fullyQualifiedEventType", EventValue::Name),
    ("outputData", EventValue::OutputData),
    ("raisedByUserName", EventValue::RaisedBy),
    ("timeRaised", EventValue::TimeRaised),
];

/// The activity whose outcome a condition can read.
#[derive(Clone, Copy)]
pub(super) enum Source<'m> {
    None,
    /// One with errors, so there is no telling what it offers.
    Unknown,
    Method(MethodId),
    Events(&'m Wait),
    Decision(&'m Wait),
}

impl<'a> Resolver<'_, '_, 'a> {
    /// The surroundings of a transition's condition.
    pub(super) fn surroundings<'m>(
        &self,
        transition: TransitionId,
        flow: &Flow,
        activities: &'m [Option<Activity>],
    ) -> (Site, Source<'m>) {
        let in_loop = flow.innermost_loop(|structure| structure.transition_scopes[transition]);
        let source = flow.source(transition).and_then(|source| {
            let resolved = &activities[source.index()].as_ref()?.work;
            Some(match (&self.definition.activities[source.index()].work, resolved) {
                (written::Work::Call(_), Work::Call(call)) => Source::Method(call.method),
                (written::Work::Wait(written), Work::Wait(wait)) if wait.each.is_none() => {
                    match written.until {
                        Until::Events { .. } | Until::TaskClosed(_) => Source::Events(wait),
                        Until::Choice { .. } | Until::Reply { .. } => Source::Decision(wait),
                    }
                }
                _ => Source::None,
            })
        });
        (Site { in_loop, ..Site::PROCESS }, source.unwrap_or(Source::Unknown))
    }

    pub(super) fn outcome(&mut self, reference: Reference<'_>, source: Source<'_>) -> Option<Read> {
        let (context, name, span) = (reference.object.value, reference.attribute, reference.span());
        let values = match (context, source) {
            (_, Source::Unknown) => return None,
            (RESULT, Source::Method(method)) => {
                let (path, ty) = self.shared.interface.tested_result(method, name.value)?;
                vec![(name.value, Outcome::Result(path), ty)]
            }
            (ERROR, Source::Method(_)) => vec![("exceptionOccurred", Outcome::Failed, Type::Bool)],
            (EVENT, Source::Events(_)) => {
                EVENT_VALUES.map(|(name, value)| (name, Outcome::Event(value), value.ty())).into()
            }
            (DEADLINE, Source::Events(wait) | Source::Decision(wait))
                if wait.deadline.is_some() =>
            {
                vec![
                    ("deadlineExpired", Outcome::DeadlineExpired, Type::Bool),
                    ("expiryTime", Outcome::ExpiryTime, Type::DateTime),
                ]
            }
            (DECISION, Source::Decision(wait)) => {
                let (events, event) = (&self.shared.interface.events, wait.triggers.first()?.event);
                match (
                    &events.get(event).decision.as_ref()?.answer,
                    events.answer(event, name.value),
                ) {
                    (Answer::Free(ty), _) => vec![("value", Outcome::Reply, *ty)],
                    (_, Some(answer)) => vec![(name.value, Outcome::Picked(answer), Type::Bool)],
                    (Answer::One(choices) | Answer::Many(choices), None) => {
                        let names = choices.iter().map(|choice| choice.name.as_str());
                        return no_such_value(context, name, names, self.report);
                    }
                }
            }
            _ => return self.report.fail(out_of_scope(context, span)),
        };
        match values.iter().find(|(known, ..)| *known == name.value) {
            Some((_, outcome, ty)) => {
                Some(Read { operand: Operand::Outcome(outcome.clone()), ty: *ty, span })
            }
            None => {
                no_such_value(context, name, values.iter().map(|(name, ..)| *name), self.report)
            }
        }
    }

    /// Adds the values that conditions read to each event that can end their wait.
    pub(super) fn require_event_values(
        &mut self,
        conditions: &[Option<Condition>],
        flow: &Flow,
        activities: &[Option<Activity>],
    ) {
        let mut values = Vec::new();
        for (index, condition) in conditions.iter().enumerate() {
            let (Some(condition), Some(source)) =
                (condition, flow.source(TransitionId::from_index(index)))
            else {
                continue;
            };
            condition.formula.any_read(&mut |read| {
                if let Operand::Outcome(Outcome::Event(value)) = read.operand {
                    values.push((source, value));
                }
                false
            });
        }
        for (source, value) in values {
            if let Some(Activity { work: Work::Wait(wait), .. }) = &activities[source.index()] {
                self.shared.interface.events.read_value(&wait.triggers, value);
            }
        }
    }

    /// Tells the interface what each condition implies about the type of a result that it reads.
    pub(super) fn infer_results(&mut self, flow: &Flow, activities: &[Option<Activity>]) {
        for (index, transition) in self.definition.transitions.iter().enumerate() {
            let Some(condition) = &transition.condition else { continue };
            let (site, source) =
                self.surroundings(TransitionId::from_index(index), flow, activities);
            let Source::Method(method) = source else { continue };
            condition.formula.each_test(&mut |test| {
                let mut infer =
                    |operand, other, usual| self.infer_result(method, operand, other, usual, site);
                match test {
                    Test::Compare(left, _, right) => {
                        infer(left, Some(right), (Evidence::Guess, Type::INT64));
                        infer(right, Some(left), (Evidence::Guess, Type::INT64));
                    }
                    Test::Not(operand) => infer(operand, None, (Evidence::Literal, Type::Bool)),
                    Test::IsZero(operand) => infer(operand, None, (Evidence::Guess, Type::INT64)),
                    Test::IsNothing(operand) => {
                        infer(operand, None, (Evidence::Guess, Type::String))
                    }
                }
            });
        }
    }

    fn infer_result(
        &mut self,
        method: MethodId,
        operand: written::Operand<'a>,
        other: Option<written::Operand<'a>>,
        otherwise: (Evidence, Type),
        site: Site,
    ) {
        let written::Operand::Bare(path) = operand else { return };
        let Some(reference) = self.split_path(path).filter(|it| it.object.value == RESULT) else {
            return;
        };
        // Whatever is wrong with the other operand is reported when the condition is resolved.
        let mut unheard = Report::silent();
        let mut quiet = Resolver {
            definition: self.definition,
            data: self.data,
            shared: self.shared,
            earlier: &mut [],
            report: &mut unheard,
        };
        let (evidence, ty) = match other.and_then(|other| quiet.term(other, site, Source::Unknown))
        {
            Some(Term::Read(read)) => (Evidence::Compared, read.ty),
            Some(Term::Literal { own_type, .. }) => (Evidence::Literal, own_type),
            None => otherwise,
        };
        let claim = Claim { evidence, ty, span: path.span };
        self.shared.interface.test_result(method, reference.attribute.value, claim);
    }
}
