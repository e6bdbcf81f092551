//! The public methods that drive and query an instance, and the runtime's traits for them.

use proc_macro2::TokenStream;
use quote::quote;
use workflow_core::Concurrency;

use super::workflow::WorkflowEmitter;
use crate::lower::machine::{Cursor, Entry, Fixed, Live, SlotKind};

impl WorkflowEmitter<'_, '_> {
    pub fn methods(&self) -> TokenStream {
        let (drivers, queries, traits) = (self.drivers(), self.queries(), self.traits());
        let accessors = self.accessors();
        quote!(impl Instance { #drivers #queries #accessors } #traits)
    }

    fn has(&self, entry: Entry) -> bool {
        self.machine.entries.contains_key(&entry)
    }

    fn drivers(&self) -> TokenStream {
        let (asyncness, awaiting) = (self.shared.asyncness(), self.shared.awaiting());
        let (mut read_clock, mut run, mut catch_up) =
            (None, quote!(self.advance_ready(host)), None);
        if self.has(Entry::NextTimer) {
            let age = self.has(Entry::AgeTimers).then(|| quote!(self.age_timers();));
            read_clock = Some(quote!(let now = host.now(); #age));
            run = quote!(self.catch_up(now, host));
            let waypoint = self.shared.waypoint(|| quote!(Timer(timer.due)));
            let mut fire = quote! {
                let timer = self.next_timer(true);
                if !timer.is_due(now) {
                    return Ok(());
                }
                #waypoint
                self.fire_timer(timer, host) #awaiting
            };
            if !self.machine.fires_one_timer {
                // Mostly nothing is due, which takes fewer instructions to tell outside the loop.
                fire = quote! {
                    if self.next_timer(true).due > now {
                        return Ok(());
                    }
                    support::cold_path();
                    loop { #fire?; }
                };
            }
            catch_up = Some(quote! {
                #[inline]
                #asyncness fn catch_up<H: Host>(&mut self, now: runtime::Time, host: &mut H) -> Outcome<H> {
                    self.advance_ready(host) #awaiting ?;
                    #fire
                }
            });
        }
        let rest = self.machine.last_restless().filter(|_| read_clock.is_some()).map(|last| {
            let (root, last) = (self.cursor(Cursor::ROOT), self.state(last));
            quote!(if #root as usize > #last as usize { return Ok(()); })
        });
        let result = quote!(Result<(), runtime::Error<H::Error>>);
        let stop = (self.shared.options.is_supervised()).then(|| {
            quote!(if !host.__passes(runtime::Waypoint::Retried) {
                return Ok(());
            })
        });
        quote! {
            #[doc = " Advances every branch until it waits, and fires the reminders and deadlines that are due."]
            #[inline]
            pub #asyncness fn run<H: Host>(&mut self, host: &mut H) -> #result {
                #rest
                #read_clock
                support::report(#run #awaiting, WORKFLOWS)
            }

            #[doc = " Delivers an event, and advances the branches that it releases until they wait."]
            #[inline]
            pub #asyncness fn raise<H: Host>(&mut self, event: Event, host: &mut H) -> #result {
                let mut is_refused = false;
                support::report(self.deliver(event, &mut is_refused, host) #awaiting, WORKFLOWS)?;
                if is_refused { Err(runtime::Error::NotAwaited) } else { Ok(()) }
            }

            #[doc = " Takes up each parked branch at the step that failed, and then acts as [`run`](Self::run)."]
            pub #asyncness fn retry<H: Host>(&mut self, host: &mut H) -> #result {
                #read_clock
                support::report(self.advance_parked(host) #awaiting, WORKFLOWS)?;
                #stop
                support::report(#run #awaiting, WORKFLOWS)
            }

            #[doc = " Ends every branch, closes the open tasks and aborts the synchronous children."]
            pub #asyncness fn abort<H: Host>(&mut self, host: &mut H) -> #result {
                support::report(self.stop_branches(host) #awaiting, WORKFLOWS)
            }

            #catch_up
        }
    }

    fn queries(&self) -> TokenStream {
        let (mut nested_parked, mut children_active) = (Vec::new(), Vec::new());
        for content in &self.machine.contents {
            let Live::Filled(running) = content.live else { continue };
            let (slot, field) = (&self.machine.slots[content.slot], self.slot(content.slot));
            if let SlotKind::Child(_) = slot.kind {
                let (cursor, running) = (self.scrutinee(slot.cursor), self.pattern(&[running]));
                let filled = self.filled(content.slot);
                nested_parked.push(self.has_child(content.slot, &quote!(child.is_parked())));
                children_active.push(quote!(if let (#running, #filled) = (#cursor, &#field) { child.for_each_active(&mut *visit); }));
            } else {
                nested_parked
                    .push(quote!(#field.iter().any(|item| is_parked(item.state as usize))));
            }
        }
        let root = self.cursor(Cursor::ROOT);
        let [new, complete, aborted] =
            [Fixed::New, Fixed::Done, Fixed::Aborted].map(|state| self.state(state));
        let next_deadline = if self.has(Entry::NextTimer) {
            quote!(self.next_timer(false).time())
        } else {
            quote!(None)
        };
        quote! {
            #[doc = " Whether the end activity has run."]
            #[inline]
            pub fn is_complete(&self) -> bool {
                #root == #complete
            }

            #[doc = " Whether a step has failed, so that its branch waits for [`retry`](Self::retry)."]
            pub fn is_parked(&self) -> bool {
                self.state_numbers().any(is_parked) #(|| #nested_parked)*
            }

            #[doc = " Where the instance is in its life."]
            pub fn status(&self) -> runtime::Status {
                match #root {
                    #new => runtime::Status::New,
                    #complete => runtime::Status::Complete,
                    #aborted => runtime::Status::Aborted,
                    _ if self.is_parked() => runtime::Status::Parked,
                    _ => runtime::Status::Running,
                }
            }

            #[doc = " When [`run`](Self::run) next has a reminder or a deadline to fire."]
            #[inline]
            pub fn next_deadline(&self) -> Option<runtime::Time> {
                #next_deadline
            }

            #[doc = " The activities at which a branch waits or is parked, in branch order."]
            pub fn active(&self) -> impl Iterator<Item = Activity> + '_ {
                self.state_numbers().filter_map(activity_at)
            }

            #[doc = " Whether a branch waits or is parked at `activity`."]
            pub fn is_active(&self, activity: Activity) -> bool {
                self.active().any(|active| active == activity)
            }

            #[doc = " Visits the [`active`](Self::active) activities, and then those of the synchronous children."]
            pub fn for_each_active(&self, visit: &mut dyn FnMut(runtime::ActivityRef)) {
                self.active().for_each(|activity| visit(activity.erased()));
                #(#children_active)*
            }

            #[doc = " Visits the class, type and key of each event that [`raise`](Self::raise) would accept."]
            pub fn for_each_awaited(&self, mut visit: impl FnMut(runtime::EventId<'_>)) {
                self.visit_awaited(&mut visit);
            }

            #[doc = " Whether [`raise`](Self::raise) would accept `event`."]
            pub fn awaits(&self, event: &Event) -> bool {
                support::awaits(self, event)
            }
        }
    }

    fn traits(&self) -> TokenStream {
        let (machine, send) = match self.shared.options.concurrency {
            Concurrency::Sync => (quote!(Machine), None),
            Concurrency::Async => (quote!(AsyncMachine), Some(quote!(+ Send))),
            Concurrency::AsyncLocal => (quote!(LocalMachine), None),
        };
        let mut result = quote!(Result<(), runtime::Error<H::Error>>);
        if self.shared.is_async() {
            result = quote!(impl ::core::future::Future<Output = #result> #send);
        }
        quote! {
            impl runtime::Workflow for Instance {
                type Input = Input;
                type Event = Event;

                fn definition() -> &'static runtime::Definition { &DEFINITION }
                fn new(input: Input) -> Self { Self::new(input) }
                fn status(&self) -> runtime::Status { self.status() }
                fn next_deadline(&self) -> Option<runtime::Time> { self.next_deadline() }
                fn for_each_active(&self, visit: &mut dyn FnMut(runtime::ActivityRef)) { self.for_each_active(visit); }
                fn for_each_awaited(&self, visit: &mut dyn FnMut(runtime::EventId<'_>)) { self.visit_awaited(visit); }
            }

            impl<H: Host> runtime::#machine<H> for Instance {
                type HostError = H::Error;

                fn run(&mut self, host: &mut H) -> #result { Self::run(self, host) }
                fn raise(&mut self, event: Event, host: &mut H) -> #result { Self::raise(self, event, host) }
                fn retry(&mut self, host: &mut H) -> #result { Self::retry(self, host) }
                fn abort(&mut self, host: &mut H) -> #result { Self::abort(self, host) }
                fn is_transient(host: &H, error: &H::Error) -> bool { host.is_transient(error) }
            }
        }
    }
}
