//! The signatures of the machine's functions.

use proc_macro2::TokenStream;
use quote::quote;

use super::block::End;
use super::workflow::WorkflowEmitter;
use crate::lower::code::{Stmt, Test};
use crate::lower::machine::{Cursor, Entry, Function, Kind, Label, PredicateId, SlotId};

/// The function that a statement is in.
pub type Context<'f, 'm> = &'f Function<'m>;

/// What the function returns when it has done its job.
pub fn success(function: Context<'_, '_>) -> TokenStream {
    match function.kind {
        Kind::Accept | Kind::Entry(Entry::Accept) => quote!(Ok(true)),
        _ => quote!(Ok(())),
    }
}

/// A reference to the event that the function delivers.
pub fn event(function: Context<'_, '_>) -> TokenStream {
    match function.kind {
        Kind::Entry(Entry::Deliver) | Kind::Delivery => quote!(&event),
        _ => quote!(event),
    }
}

/// Whether it only tests that the branches have arrived, and then jumps. Left to itself, LLVM may
/// put what follows into it, and each arrival then pays for a call and the saving of registers.
fn is_bare_join(function: Context<'_, '_>) -> bool {
    matches!(
        &function.body[..],
        [Stmt::If(Test::AllIdle(..), then), Stmt::Return] if matches!(then[..], [Stmt::Call(..)])
    )
}

impl<'m> WorkflowEmitter<'_, 'm> {
    pub fn function(&self, label: Label) -> TokenStream {
        let (function, name) = (&self.machine.functions[label], &self.functions[&label]);
        let visibility = if let Kind::Entry(_) = function.kind { self.for_parent() } else { None };
        let (item, occurrence) = match function.cursor {
            Cursor::Item(items) => {
                (Some(self.bind_item(items, function)), Some(quote!(, occurrence: usize)))
            }
            Cursor::Lane(_) => (None, None),
        };
        let statements = || self.block(&function.body, function, End::Open);
        let extra = match function.kind {
            Kind::Accept => {
                let body = self.block(&function.body, function, End::Success);
                return quote!(fn #name(&mut self, event: &Event #occurrence) -> support::Acceptance<Fault> { #item #body });
            }
            Kind::Entry(Entry::Accept) => {
                let body = statements();
                return quote!(#visibility fn #name(&mut self, event: &Event) -> support::Acceptance<Fault> {
                    let mut accepted = Ok(false);
                    #body
                    accepted
                });
            }
            Kind::Entry(Entry::NextTimer) => {
                let body = statements();
                return quote!(#[inline] #visibility fn #name(&self, aged_only: bool) -> support::Timer {
                    let mut next = support::Timer::NONE;
                    #body
                    next
                });
            }
            Kind::Entry(Entry::AgeTimers) => {
                let body = statements();
                return quote!(#[inline] #visibility fn #name(&mut self) { #body });
            }
            Kind::Entry(Entry::Awaited) => {
                let body = statements();
                return quote!(#visibility fn #name(&self, visit: &mut dyn FnMut(runtime::EventId<'_>)) { #body });
            }
            Kind::Entry(Entry::Deliver) => Some(quote!(event: Event, is_refused: &mut bool,)),
            Kind::Delivery => Some(quote!(event: Event,)),
            Kind::Route => Some(quote!(step: usize, rest: State,)),
            Kind::RoutedCall => Some(quote!(step: usize,)),
            Kind::Entry(Entry::FireTimer) => Some(quote!(timer: support::Timer,)),
            Kind::Step | Kind::Entry(Entry::Advance(_) | Entry::Stop) => None,
        };

        let mut body = self.block(
            &function.body,
            function,
            if function.repeats { End::Open } else { End::Success },
        );
        if function.repeats {
            body = quote!(loop { #body });
        }
        let (retry, from) = if function.skips {
            let (cursor, mutability) =
                (self.cursor(function.cursor), function.repeats.then(|| quote!(mut)));
            (
                Some(quote!(, const RETRY: bool)),
                Some(quote!(let #mutability from = if RETRY { #cursor as usize } else { 0 };)),
            )
        } else {
            (None, None)
        };
        let inline = match function.kind {
            Kind::Entry(_) | Kind::RoutedCall => Some(quote!(#[inline])),
            Kind::Route => Some(quote!(#[inline(always)])),
            Kind::Step if is_bare_join(function) => Some(quote!(#[inline(always)])),
            Kind::Step | Kind::Accept | Kind::Delivery => None,
        };
        let asyncness = self.shared.asyncness();
        quote! {
            #inline #visibility #asyncness fn #name<H: Host #retry>(&mut self, #extra host: &mut H #occurrence) -> Outcome<H> {
                #item #from #body
            }
        }
    }

    pub fn predicate(&self, id: PredicateId) -> TokenStream {
        let (predicate, name) = (&self.machine.predicates[id], &self.predicates[id]);
        let subject = match predicate.cursor {
            Cursor::Lane(_) => quote!(&self),
            Cursor::Item(items) => {
                let ty = &self.occurrences[&items];
                quote!(item: &#ty)
            }
        };
        let test = self.test(&predicate.test);
        quote!(fn #name(#subject) -> bool { #test })
    }

    /// Borrows the current occurrence of a parallel activity as `item`.
    pub fn bind_item(&self, items: SlotId, function: Context<'_, 'm>) -> TokenStream {
        let (items, success) = (self.slot(items), success(function));
        quote!(let Some(item) = #items.get_mut(occurrence) else { return #success };)
    }
}
