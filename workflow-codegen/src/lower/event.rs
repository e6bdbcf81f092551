//! What an event does to an open wait.

use workflow_core::lean::{LeanIterator, LeanVec};
use workflow_core::map::{Groups, Map, Set};
use workflow_core::model::{ActivityId, Comparison, EventId, Place, Trigger, Work};
use workflow_core::table::Table;

use super::Lowering;
use super::code::{
    Arm, Block, CallKind, EventPart, Site, Source, Stmt, Subject, Term, Test, Update, ends,
};
use super::condition::Ending;
use super::machine::{Entry, Kind, Name, Predicate};
use super::split::Going;
use super::wait::{Awaited, OpenWait};

/// A wait for all of more events has one function that tests them, instead of a copy for each.
const FEW_EVENTS: usize = 2;

impl<'m> Lowering<'m> {
    /// Which waits only mark their branch: those of each outermost block in which one event can
    /// release several branches, and all those of a child, whose parent's waits accept with them.
    pub(super) fn marking_waits(&self) -> Table<ActivityId, bool> {
        let workflow = self.workflow;
        let regions: Table<ActivityId, ActivityId> = (workflow.structure.activity_scopes.iter())
            .map(|(id, &scope)| self.outermost_fork(scope).unwrap_or(id))
            .collect();
        let (mut marking, mut awaited_by, mut waits) = (Set::new(), Map::new(), 0);
        for (id, activity) in workflow.activities.iter() {
            let branch = self.branch(self.starts[id]);
            let region = (regions[id], self.branches.depth(branch) > 0);
            let is_shared = match &activity.work {
                Work::Subflow(_) => true,
                Work::Wait(wait) => {
                    waits += 1;
                    let mut is_shared = wait.each.is_some();
                    for trigger in wait.triggers.iter().filter(|_| region.1) {
                        is_shared |=
                            *awaited_by.or_insert((region, trigger.event), branch) != branch;
                    }
                    is_shared
                }
                _ => false,
            };
            if is_shared {
                marking.insert(region);
            }
        }
        let all = self.machine.is_child || waits > self.limits.direct_waits;
        let is_nested = |id| self.branches.depth(self.branch(self.starts[id])) > 0;
        regions
            .iter()
            .map(|(id, &region)| all || marking.contains(&(region, is_nested(id))))
            .collect()
    }

    /// Makes the wait accept its events, and report them as awaited.
    pub(super) fn events(&mut self, open: &OpenWait<'m>, awaited: &[Awaited<'m>]) {
        let mut by_event = Groups::new();
        let mut report = Vec::new();
        for (trigger, awaited) in open.wait.triggers.iter().zip(awaited) {
            by_event.push(trigger.event, (trigger, awaited));
            report.push_all(match awaited {
                Awaited::Each(keys) => vec![Stmt::AwaitsEach(trigger.event, *keys)],
                Awaited::Once(key, _) => {
                    is_pending(awaited).then(vec![Stmt::Awaits(trigger.event, key.clone())])
                }
            });
        }
        self.while_open(open, Entry::Awaited, report);

        let going = if self.marks[open.id] { Going::Marking } else { Going::Directly };
        let (is_complete, mut offers) = (self.is_complete(open, awaited), Vec::new());
        for (event, triggers) in by_event {
            let guard = Test::any(triggers.iter().map(|(_, awaited)| self.matches(event, awaited)));
            let mut body = self.accept(open, event, &triggers);
            body.push_all(is_complete.clone().then(self.finish(
                open,
                Ending::Waited(Some(event), open.expiry),
                going,
            )));
            if !ends(&body) {
                body.push(Stmt::Return);
            }
            if going == Going::Marking {
                offers.push((event, guard.then(body)));
            } else {
                self.deliveries.push((event, Arm { states: vec![open.state], guard, body }));
            }
        }
        if !offers.is_empty() {
            let offer = self.function_beside(open.opener, Name::new(open.id, "accept"));
            self.machine.functions[offer].kind = Kind::Accept;
            self.define(offer, vec![Stmt::OnEvent(offers), Stmt::Refuse]);
            self.while_open(open, Entry::Accept, vec![Stmt::Call(offer, CallKind::Offer)]);
        }
    }

    /// Whether the wait is over once it has accepted an event.
    fn is_complete(&mut self, open: &OpenWait<'m>, awaited: &[Awaited<'m>]) -> Test<'m> {
        if !open.wait.needs_all {
            return Test::Known(true);
        }
        let test = Self::nothing_left(awaited);
        if awaited.len() <= FEW_EVENTS {
            return test;
        }
        let (name, cursor) = (Name::new(open.id, "has all events"), self.cursor(open.opener));
        Test::Shared(self.machine.predicates.push(Predicate { name, cursor, test }))
    }

    fn matches(&self, event: EventId, awaited: &Awaited<'m>) -> Test<'m> {
        match awaited {
            Awaited::Each(keys) => Test::HasKey(*keys),
            Awaited::Once(key, _) => Test::all(
                [is_pending(awaited)]
                    .into_iter()
                    .chain(key.clone().map(|key| self.has_key(event, key))),
            ),
        }
    }

    pub(super) fn has_key(&self, event: EventId, key: Term<'m>) -> Test<'m> {
        let ty = self.program.events[event].key.unwrap_or(key.ty);
        let raised = Term { source: Source::Event(event, EventPart::Key), ty };
        Test::Compare(Box::new((key, Comparison::Equal, raised)))
    }

    fn store(&self, to: &'m Place, source: Source<'m>) -> Stmt<'m> {
        Stmt::Store(
            Subject::Own,
            to,
            Term { source, ty: self.workflow.attributes[to.attribute].ty },
        )
    }

    pub(super) fn store_fields(&self, trigger: &'m Trigger) -> Block<'m> {
        let field = |name| Source::Event(trigger.event, EventPart::Field(name));
        trigger.fields.iter().map(|(name, to)| self.store(to, field(name))).collect_vec()
    }

    /// Ticks off the triggers that `event` matches, and stores what it carries.
    fn accept(
        &self,
        open: &OpenWait<'m>,
        event: EventId,
        triggers: &[(&'m Trigger, &Awaited<'m>)],
    ) -> Block<'m> {
        let wait = open.wait;
        // The wait stays open if it has nowhere to put something, so that the event is not lost.
        let site = Site { activity: open.id, park: None, is_recovery: false };
        let require = |place: &'m Place| place.index.map(|_| Stmt::Require(place, site));
        let (mut checks, mut body) = (Vec::new(), Vec::new());
        for &(trigger, awaited) in triggers {
            let mut effects = self.store_fields(trigger);
            effects.push_all(match awaited {
                Awaited::Once(_, pending) => {
                    pending.map(|slot| Stmt::Slot(slot, Update::To(Term::flag(false))))
                }
                Awaited::Each(keys) => {
                    wait.needs_all.then_some(Stmt::Slot(*keys, Update::RemoveKey))
                }
            });
            let matches =
                if triggers.len() == 1 { Test::Known(true) } else { self.matches(event, awaited) };
            let items = trigger.fields.iter().filter_map(|(_, to)| require(to));
            checks.push_all(matches.clone().then(items.collect_vec()));
            body.push_all(matches.then(effects));
        }
        checks.push_all(wait.outputs.iter().filter_map(|(_, to)| require(to)));
        body.push_all(
            wait.outputs.iter().map(|(value, to)| self.store(to, self.event_value(event, *value))),
        );
        for picked in [false, true] {
            for choice in &wait.choices {
                let value = if picked { &choice.picked } else { &choice.not_picked };
                let Some(value) = value else { continue };
                let test = Test::IsTrue(Source::Event(event, EventPart::Picked(choice.answer)));
                let store = vec![self.store(&choice.to, Source::Literal(value.clone()))];
                let test = if picked { test } else { test.negated() };
                checks.push_all(test.clone().then(Vec::from_iter(require(&choice.to))));
                body.push_all(test.then(store));
            }
        }
        body.push_all(
            wait.reply.iter().map(|to| self.store(to, Source::Event(event, EventPart::Reply))),
        );
        checks.push_all(wait.reply.iter().filter_map(require));
        checks.push_all(body);
        checks
    }
}

fn is_pending<'m>(awaited: &Awaited<'m>) -> Test<'m> {
    match awaited {
        Awaited::Once(_, Some(pending)) => Test::IsTrue(Source::Slot(*pending)),
        _ => Test::Known(true),
    }
}
