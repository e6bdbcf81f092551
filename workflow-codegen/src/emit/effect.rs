//! The statements that change or report something, and do not steer.

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use workflow_core::model::{Operand, Place, Read, Type, Value};

use super::expr::local;
use super::types::{borrow, number, to_owned};
use super::workflow::WorkflowEmitter;
use crate::lower::code::{
    ListSource, NewList, Observation, Site, Source, Stmt, Subject, Term, Update,
};
use crate::lower::machine::{Cursor, Fixed, SlotId, SlotKind};

impl<'m> WorkflowEmitter<'_, 'm> {
    pub fn effect(&self, stmt: &Stmt<'m>) -> TokenStream {
        match stmt {
            Stmt::Set(cursor, state) => self.set(*cursor, *state),
            Stmt::SetIf(test, cursor, state) => {
                let (test, state) = (self.test(test), self.held(*cursor, *state));
                let done = self.held(*cursor, Fixed::Done.into());
                self.assign(*cursor, &quote!(if #test { #state } else { #done }))
            }
            Stmt::Observe(observation) => self.observe(*observation),
            Stmt::Slot(slot, update) => self.update(*slot, update),
            Stmt::Let(number, term) => {
                let (name, ty, value) =
                    (local(*number), self.shared.owned(term.ty), self.stored_term(term));
                quote!(let #name: #ty = #value;)
            }
            Stmt::LetList(number, list) => {
                let (name, items) = (local(*number), self.items_for(list));
                quote!(let #name = #items;)
            }
            Stmt::Store(subject, place, term) => self.store(*subject, place, term),
            Stmt::StoreList(subject, list, number) => {
                let (list, items) = (self.list(*subject, *list), local(*number));
                quote!(#list = #items;)
            }
            Stmt::Require(place, site) => self.require(place, *site),
            Stmt::Now => quote!(let now = host.now();),
            Stmt::CloseTask(task, owner) => {
                let (task, owner, awaiting) =
                    (self.slot(*task), self.slot(*owner), self.shared.awaiting());
                let waypoint = self.shared.waypoint(|| quote!(Closing));
                quote! {
                    if let Some(activity) = #owner {
                        #waypoint
                        if let Err(error) = host.close_task(#task) #awaiting {
                            return activity.failed(error);
                        }
                        #owner = None;
                    }
                }
            }
            Stmt::Fail(site, fault) => self.fault(*site, *fault),
            Stmt::Awaits(event, key) => {
                let id = self.shared.event_id(*event, key.as_ref().map(|key| self.typed_term(key)));
                quote!(visit(#id);)
            }
            Stmt::AwaitsEach(event, keys) => {
                let is_text = self.machine.slots[*keys].kind == SlotKind::Keys(Type::String);
                let key = if is_text { borrow(quote!(key), Type::String) } else { quote!(*key) };
                let (keys, id) = (self.slot(*keys), self.shared.event_id(*event, Some(key)));
                quote!(for key in #keys.iter() { visit(#id); })
            }
            Stmt::Timer(timer, slot) => {
                let is_item = slot
                    .is_some_and(|slot| matches!(self.machine.slots[slot].cursor, Cursor::Item(_)));
                let time = slot.map_or_else(
                    || quote!(child.next_timer(aged_only).due),
                    |slot| self.slot(slot),
                );
                let (timer, occurrence) =
                    (number(*timer), if is_item { quote!(occurrence) } else { quote!(0) });
                quote!(next.offer(#time, #timer, #occurrence);)
            }
            _ => unreachable!("`block` spells the statements that steer"),
        }
    }

    fn observe(&self, observation: Observation) -> TokenStream {
        let (variant, activity, error) = match observation {
            Observation::Followed(transition) => {
                let transition = self.transition(transition);
                return quote!(followed(host, #transition););
            }
            Observation::Recovered(activity) => {
                (quote!(Recovered), activity, Some(quote!(, &error)))
            }
            Observation::Expired(activity) => (quote!(Expired), activity, None),
            Observation::Interrupted(activity) => (quote!(Interrupted), activity, None),
            Observation::Unassigned(activity) => (quote!(Unassigned), activity, None),
        };
        let activity = self.activity(activity);
        quote!(host.observe(runtime::Observation::#variant(#activity.erased() #error));)
    }

    fn update(&self, id: SlotId, update: &Update<'m>) -> TokenStream {
        let slot = self.slot(id);
        let value = match update {
            Update::To(term) => self.stored_term(term),
            Update::Increment => quote!(#slot.wrapping_add(1)),
            Update::TaskId => quote!(result),
            Update::Owner(activity) => super::types::option(Some(self.activity(*activity))),
            Update::Empty => match self.machine.slots[id].kind {
                SlotKind::Child(_) => return self.drop_child(id),
                SlotKind::TaskOwner => quote!(None),
                SlotKind::Reminder => quote!(support::NEVER),
                _ => return quote!(#slot.clear();),
            },
            Update::Keys(list, key) => {
                self.collect(&self.list(Subject::Own, *list), &self.stored_term(key))
            }
            Update::RemoveKey => return quote!(#slot.retain(|open| open != key);),
            Update::Occurrences(list, state) => {
                let (occurrence, state) = (&self.occurrences[&id], self.state(*state));
                self.collect(&self.list(Subject::Own, *list), &quote!(#occurrence::new(#state)))
            }
            Update::After(amount, unit) => {
                let millis = self.millis(amount, *unit);
                quote!(support::later(now, #millis))
            }
            Update::At(moment) => {
                let moment = self.term(moment);
                quote!(runtime::Time::from(#moment))
            }
            Update::Ahead(deadline, amount, unit) => {
                let (deadline, millis) = (self.slot(*deadline), self.millis(amount, *unit));
                quote!(support::ahead(now, #deadline, #millis))
            }
        };
        quote!(#slot = #value;)
    }

    fn millis(&self, amount: &Term<'m>, unit: u64) -> TokenStream {
        if let Source::Read(_, Read { operand: Operand::Literal(Value::Integer(amount)), .. }, _) =
            amount.source
        {
            let millis = amount.saturating_mul(unit.into()).clamp(0, u64::MAX.into());
            let millis = Literal::i128_unsuffixed(millis);
            return quote!(#millis);
        }
        let (amount, unit) = (self.term(amount), Literal::u64_unsuffixed(unit));
        quote!(support::millis(#amount, #unit))
    }

    fn items_for(&self, list: &NewList<'m>) -> TokenStream {
        let source = match list.source {
            ListSource::Data(subject, list) => self.list(subject, list),
            ListSource::Result(method, path) => {
                let (_, selection) = self.result(method, path);
                quote!(result #selection)
            }
        };
        let column = |attribute| {
            list.columns
                .iter()
                .find(|column| column.0 == attribute)
                .map(|(_, term)| self.stored_term(term))
        };
        self.collect(&source, &self.new_item(list.of, list.list, column))
    }

    fn store(&self, subject: Subject, place: &Place, term: &Term<'m>) -> TokenStream {
        let (id, holder) = self.holder(subject);
        let names = &self.shared.names.workflows[id].attributes[place.attribute];
        let (field, flag, is_optional) =
            (&names.field, &names.flag, self.shared.data[id].optional[place.attribute]);
        let value = match term.source {
            Source::Local(number) => local(number),
            _ => to_owned(self.term(term), term.ty),
        };
        let Some(index) = place.index else {
            let mark = is_optional.then(|| quote!(#holder.#flag = true;));
            return quote!(#holder.#field = #value; #mark);
        };
        let list = self
            .list(subject, self.shared.program.workflows[id].attributes[place.attribute].object);
        let (position, value) =
            (self.position(index), if is_optional { quote!(Some(#value)) } else { value });
        quote!(if let Some(entry) = #list.get_mut(#position) { entry.#field = #value; })
    }

    pub fn require(&self, place: &Place, site: Site) -> TokenStream {
        let list = self.list(Subject::Own, self.workflow.attributes[place.attribute].object);
        let (position, missing) = (
            place.index.map(|index| self.position(index)),
            self.out_of_range(self.id, place, site),
        );
        quote!(if #list.len() <= #position { #missing })
    }
}
