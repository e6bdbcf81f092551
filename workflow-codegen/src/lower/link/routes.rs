//! Moves the plainest deliveries of a large machine from code into a table.
//!
//! Most of a large state machine says "in this wait, on this event, make that call and wait there".
//! As a cell in a table that costs rustc nothing, and `raise` takes the same time at any size.

use std::mem::take;

use workflow_core::lean::LeanVec;
use workflow_core::model::{AttributeId, Place, TransitionId};

use super::super::Lowering;
use super::super::code::{
    Block, CallKind, Delivery, EventPart, Observation, Request, Routing, Source, Stmt, Subject,
    Term,
};
use super::super::machine::{Cursor, Entry, Kind, Label, Name, Route, RoutedStep, StateId};

/// An event gets a column if one row in this many has a route for it. With emptier columns the
/// table would be larger than the code.
const SPARSEST: usize = 8;

/// A delivery that the table can hold.
struct Plain<'m> {
    /// The fields of the event that it stores, and where. A column has the same in each cell.
    stores: Vec<(&'m str, AttributeId)>,
    transition: TransitionId,
    step: Option<(Label, RoutedStep<'m>)>,
    rest: StateId,
}

impl<'m> Lowering<'m> {
    /// Makes the table if it is worth having, and gives the parked states of its steps.
    pub(super) fn tabulate_deliveries(&mut self) -> Vec<StateId> {
        let deliver = self.machine.entries[&Entry::Deliver];
        let mut body = take(&mut self.machine.functions[deliver].body);
        let mut parked = Vec::new();
        if let Stmt::Deliver(deliveries, _) = &mut body[0]
            && let Some(plain) = self.plain_deliveries(deliveries)
        {
            let mut found = self.fill_table(deliveries, plain);
            if deliveries.is_empty() {
                body.remove(0);
            }
            parked.push_all(self.machine.routes.steps.iter().map(|step| step.parked));
            found.push(Stmt::goto(self.define_following(&parked)));
            body.insert(0, Stmt::Route(Routing::Find, found));
        }
        self.define(deliver, body);
        parked
    }

    /// Takes the plain deliveries out, and gives the statement that stores their events' fields.
    fn fill_table(
        &mut self,
        deliveries: &mut Vec<Delivery<'m>>,
        plain: Vec<Option<Plain<'m>>>,
    ) -> Block<'m> {
        let (functions, table) = (&mut self.machine.functions, &mut self.machine.routes);
        let (mut columns, mut steps) = (self.program.events.filled(None), functions.filled(None));
        let mut stores = Vec::new();
        for (mut delivery, plain) in take(deliveries).into_iter().zip(plain) {
            let (Some(wait), Some(plain)) = (delivery.root, plain) else {
                deliveries.push(delivery);
                continue;
            };
            let column = *columns[delivery.event].get_or_insert(table.events.len());
            if column == table.events.len() {
                table.events.push(delivery.event);
                delivery.body.truncate(plain.stores.len());
                stores.push_all(
                    (!plain.stores.is_empty()).then_some((delivery.event, delivery.body)),
                );
            }
            let step = plain
                .step
                .as_ref()
                .map(|(label, _)| *steps[*label].get_or_insert(table.steps.len()));
            if let Some((label, new)) = plain.step.filter(|_| step == Some(table.steps.len())) {
                table.steps.push(new);
                // `retry` finds the step in the table, so the function stays only if it is called.
                functions[label].parked.clear();
            }
            table.routes.push(Route {
                wait,
                column,
                transition: plain.transition,
                step,
                rest: plain.rest,
            });
        }
        Vec::from_iter((!stores.is_empty()).then_some(Stmt::OnEvent(stores)))
    }

    /// The function that `raise` and `retry` call once they have their route.
    fn define_following(&mut self, parked: &[StateId]) -> Label {
        let (follow, mut step) =
            (self.function_of(Kind::Route, Name::global("follow route")), Vec::new());
        if !parked.is_empty() {
            // By itself, this function needs no stack frame, and each call in it is a jump.
            let call = self.function_of(Kind::RoutedCall, Name::global("call on route"));
            self.define(call, vec![Stmt::Route(Routing::Call, Vec::new())]);
            step.push(Stmt::Call(call, CallKind::Plain));
            let resume = Stmt::Route(Routing::Resume, vec![Stmt::Call(follow, CallKind::Plain)]);
            self.on_retry(parked.to_vec(), resume);
        }
        self.define(follow, vec![Stmt::Route(Routing::Follow, step)]);
        follow
    }

    /// The deliveries for the table, if they are many, and most of all.
    fn plain_deliveries(&self, deliveries: &[Delivery<'m>]) -> Option<Vec<Option<Plain<'m>>>> {
        // The cells hold numbers, and the states of a snapshot have names.
        if self.has_snapshots || !self.machine.is_large() {
            return None;
        }
        let events = &self.program.events;
        let (mut all, mut stores, mut counts) = (Vec::new(), events.filled(None), events.filled(0));
        for delivery in deliveries {
            let plain = self.plain(delivery).filter(|plain| {
                *stores[delivery.event].get_or_insert_with(|| plain.stores.clone()) == plain.stores
            });
            counts[delivery.event] += usize::from(plain.is_some());
            all.push(plain);
        }
        let (rows, mut count) = (self.machine.states_at_rest(), 0);
        for (delivery, plain) in deliveries.iter().zip(&mut all) {
            plain.take_if(|_| counts[delivery.event] * SPARSEST < rows);
            count += usize::from(plain.is_some());
        }
        (count > self.limits.plain_deliveries && 2 * count > deliveries.len()).then_some(all)
    }

    fn plain(&self, delivery: &Delivery<'m>) -> Option<Plain<'m>> {
        let [before @ .., Stmt::Observe(Observation::Followed(transition)), last, Stmt::Return] =
            &delivery.body[..]
        else {
            return None;
        };
        let (rest, step) = match *last {
            _ if delivery.root.is_none() || !delivery.guard.is(true) => return None,
            Stmt::Set(Cursor::ROOT, rest) => (rest, None),
            Stmt::Call(label, CallKind::Enter) => {
                let step = self.routed_step(label)?;
                (step.rest, Some((label, step)))
            }
            _ => return None,
        };
        let stores = before.iter().map(stored_field).collect::<Option<_>>()?;
        Some(Plain { stores, transition: *transition, step, rest })
    }

    /// The function as a step of the table, if it only calls a method without a result, and rests.
    fn routed_step(&self, label: Label) -> Option<RoutedStep<'m>> {
        let [
            Stmt::Host(ref call),
            Stmt::Observe(Observation::Followed(transition)),
            Stmt::Set(Cursor::ROOT, rest),
            Stmt::Return,
        ] = self.machine.functions[label].body[..]
        else {
            return None;
        };
        let (Request::Method(_), Some((Cursor::ROOT, parked))) = (&call.request, call.site.park)
        else {
            return None;
        };
        call.is_plain().then(|| RoutedStep { call: (**call).clone(), parked, transition, rest })
    }
}

fn stored_field<'m>(stmt: &Stmt<'m>) -> Option<(&'m str, AttributeId)> {
    match stmt {
        Stmt::Store(
            Subject::Own,
            Place { attribute, index: None, .. },
            Term { source: Source::Event(_, EventPart::Field(name)), .. },
        ) => Some((name, *attribute)),
        _ => None,
    }
}
