//! The functions of the machine, and the control flow in them.

use proc_macro2::TokenStream;
use quote::quote;

use super::scope::Scope;
use super::types::number;
use crate::lower::code::{Arm, Block, How, Stmt, Test, ends};
use crate::lower::machine::{Cursor, Entry, Fixed, Function, Kind, Label, SlotId, SlotKind};
use crate::names::ident;

/// The function that a statement is in.
pub type Context<'f, 'm> = &'f Function<'m>;

fn only_reads(function: Context<'_, '_>) -> bool {
    matches!(function.kind, Kind::Entry(Entry::NextTimer | Entry::Awaited))
}

/// What the function returns when it has done its job.
fn success(function: Context<'_, '_>) -> TokenStream {
    match function.kind {
        Kind::Accept | Kind::Entry(Entry::Accept) => quote!(Ok(true)),
        _ => quote!(Ok(())),
    }
}

impl<'m> Scope<'_, 'm> {
    pub fn function(&self, label: Label) -> TokenStream {
        let (function, name) = (&self.machine.functions[label], &self.functions[&label]);
        let visibility = if let Kind::Entry(_) = function.kind { self.for_parent() } else { None };
        let (item, occurrence) = match function.cursor {
            Cursor::Item(items) => {
                (Some(self.bind_item(items, function)), Some(quote!(, occurrence: usize)))
            }
            Cursor::Lane(_) => (None, None),
        };
        let statements = || self.block(&function.body, function, false);
        let extra = match function.kind {
            Kind::Accept => {
                let body = self.block(&function.body, function, true);
                return quote!(fn #name(&mut self, event: &Event #occurrence) -> support::Acceptance { #item #body });
            }
            Kind::Entry(Entry::Accept) => {
                let body = statements();
                return quote!(#visibility fn #name(&mut self, event: &Event) -> support::Acceptance {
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
            Kind::Entry(Entry::Deliver) => Some(quote!(event: Event,)),
            Kind::Entry(Entry::FireTimer) => Some(quote!(timer: support::Timer,)),
            Kind::Step | Kind::Entry(Entry::Advance(_) | Entry::Stop) => None,
        };

        let mut body = self.block(&function.body, function, !function.repeats);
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
        let (asyncness, inline) =
            (self.asyncness(), matches!(function.kind, Kind::Entry(_)).then(|| quote!(#[inline])));
        quote! {
            #inline #visibility #asyncness fn #name<H: Host #retry>(&mut self, #extra host: &mut H #occurrence) -> Outcome<H> {
                #item #from #body
            }
        }
    }

    /// Borrows the current occurrence of a parallel activity as `item`.
    fn bind_item(&self, items: SlotId, function: Context<'_, 'm>) -> TokenStream {
        let (items, success) = (self.slot(items), success(function));
        quote!(let Some(item) = #items.get_mut(occurrence) else { return #success };)
    }

    /// The statements. With `is_tail`, they end with the function's value.
    pub fn block(
        &self,
        block: &[Stmt<'m>],
        function: Context<'_, 'm>,
        is_tail: bool,
    ) -> TokenStream {
        let mut tokens = TokenStream::new();
        let exit = |value: TokenStream| if is_tail { value } else { quote!(return #value;) };
        for (position, stmt) in block.iter().enumerate() {
            let rest = &block[position + 1..];
            let then_returns =
                matches!(rest, [Stmt::Return | Stmt::Leave(_)]) || (is_tail && rest.is_empty());
            match stmt {
                Stmt::Call(label, how)
                    if *how == How::Tail || (then_returns && *how != How::Offer) =>
                {
                    tokens.extend(exit(self.call(*label, *how)));
                    return tokens;
                }
                Stmt::Return | Stmt::Leave(_) => tokens.extend(exit(success(function))),
                Stmt::Refuse if function.kind == Kind::Accept => {
                    tokens.extend(exit(quote!(Ok(false))))
                }
                Stmt::Refuse => tokens.extend(exit(quote!(Err(support::Failure::NotAwaited)))),
                Stmt::Choose(arms) => {
                    tokens.extend(self.choose(arms, function, is_tail && stmt.ends()))
                }
                _ => tokens.extend(self.control(stmt, function)),
            }
            if stmt.ends() {
                return tokens;
            }
            if let Cursor::Item(items) = function.cursor {
                let is_call = |stmt: &Stmt<'_>| matches!(stmt, Stmt::Call(..));
                // A call borrows the whole instance, which ends the borrow of the occurrence.
                if !rest.is_empty()
                    && (is_call(stmt)
                        || matches!(stmt, Stmt::Before(_, body) if body.iter().any(is_call)))
                {
                    tokens.extend(self.bind_item(items, function));
                }
            }
        }
        if is_tail && !ends(block) {
            tokens.extend(success(function));
        }
        tokens
    }

    fn call(&self, label: Label, how: How) -> TokenStream {
        let (callee, name) = (&self.machine.functions[label], &self.functions[&label]);
        let occurrence = matches!(callee.cursor, Cursor::Item(_)).then(|| quote!(, occurrence));
        if how == How::Offer {
            return quote!(self.#name(event #occurrence));
        }
        let (is_retry, awaiting) = (how == How::Resume, self.awaiting());
        let generics = callee.skips.then(|| quote!(::<H, #is_retry>));
        quote!(self.#name #generics(host #occurrence) #awaiting)
    }

    /// One arm for each transition that can be taken, in the order in which they are tried.
    fn choose(
        &self,
        arms: &[(Test<'m>, Block<'m>)],
        function: Context<'_, 'm>,
        is_tail: bool,
    ) -> TokenStream {
        let otherwise =
            (!arms.last().is_some_and(|(test, _)| test.is(true))).then(|| quote!(_ => {}));
        let arms = arms.iter().map(|(test, body)| {
            let (guard, body) = (self.guard(test), self.block(body, function, is_tail));
            quote!(_ #guard => { #body })
        });
        quote!(match () { #(#arms)* #otherwise })
    }

    fn guard(&self, test: &Test<'m>) -> Option<TokenStream> {
        (!test.is(true)).then(|| self.test(test)).map(|test| quote!(if #test))
    }

    fn arms(&self, arms: &[Arm<'m>], function: Context<'_, 'm>) -> TokenStream {
        let arms = arms.iter().map(|arm| {
            let states = arm.states.iter().map(|&state| self.state(state));
            let (guard, body) = (self.guard(&arm.guard), self.block(&arm.body, function, false));
            quote!(#(#states)|* #guard => { #body })
        });
        arms.collect()
    }

    fn control(&self, stmt: &Stmt<'m>, function: Context<'_, 'm>) -> TokenStream {
        let block = |body: &[Stmt<'m>]| self.block(body, function, false);
        match stmt {
            Stmt::If(test, body) => {
                let (test, body) = (self.test(test), block(body));
                quote!(if #test { #body })
            }
            Stmt::Switch(cursor, arms) => {
                let (cursor, arms) = (self.cursor(*cursor), self.arms(arms, function));
                quote!(match #cursor { #arms _ => {} })
            }
            Stmt::Dispatch(cursor, arms) => {
                let (cursor, arms) = (self.cursor(*cursor), self.arms(arms, function));
                quote!(loop { match #cursor { #arms _ => break } })
            }
            Stmt::OnEvent(arms) => {
                let event = if function.kind == Kind::Entry(Entry::Deliver) {
                    quote!(&event)
                } else {
                    quote!(event)
                };
                let otherwise = (arms.len() < self.program.events.len()).then(|| quote!(_ => {}));
                let (patterns, bodies) = (
                    arms.iter().map(|arm| self.event_pattern(arm.0)),
                    arms.iter().map(|arm| block(&arm.1)),
                );
                quote!(match #event { #(#patterns => { #bodies })* #otherwise })
            }
            Stmt::OnTimer(arms) => {
                let occurrence = (!self.occurrences.is_empty())
                    .then(|| quote!(let occurrence = timer.occurrence;));
                let patterns = (1..arms.len())
                    .map(|next| number(next - 1))
                    .map(|number| quote!(#number))
                    .chain([quote!(_)]);
                let bodies = arms.iter().map(|body| block(body));
                quote!(#occurrence match timer.number { #(#patterns => { #bodies })* })
            }
            Stmt::Before(state, body) => {
                let (state, body) = (self.state(*state), block(body));
                quote!(if from < #state as usize { #body })
            }
            Stmt::EachItem(items, body) => {
                let (items, get) = (
                    self.slot(*items),
                    ident(if only_reads(function) { "get" } else { "get_mut" }),
                );
                let item = (!matches!(body[..], [Stmt::Call(..)]))
                    .then(|| quote!(let Some(item) = #items.#get(occurrence) else { break };));
                let body = block(body);
                quote!(for occurrence in 0..#items.len() { #item #body })
            }
            Stmt::NewChild(slot, body) => {
                let SlotKind::Child(child) = self.machine.slots[*slot].kind else {
                    return TokenStream::new();
                };
                let (module, slot, body) =
                    (&self.names.workflows[child].module, self.slot(*slot), block(body));
                quote!(let mut child = #module::Instance::blank(); #body #slot = Some(child);)
            }
            Stmt::WithChild(slot, body) => {
                let (slot, mutability, body) =
                    (self.slot(*slot), (!only_reads(function)).then(|| quote!(mut)), block(body));
                quote!(if let Some(child) = &#mutability #slot { #body })
            }
            Stmt::CallChild(entry) => {
                let (name, awaiting) = (ident(&entry.words().replace(' ', "_")), self.awaiting());
                match entry {
                    Entry::Accept => quote!(support::note(&mut accepted, child.#name(event));),
                    Entry::Awaited => quote!(child.#name(visit);),
                    Entry::AgeTimers => quote!(child.#name();),
                    Entry::FireTimer => {
                        quote!(child.#name(child.next_timer(true), host) #awaiting ?;)
                    }
                    _ => quote!(child.#name(host) #awaiting ?;),
                }
            }
            Stmt::Call(label, how) => match self.call(*label, *how) {
                call if *how == How::Offer => quote!(support::note(&mut accepted, #call);),
                call => quote!(#call?;),
            },
            Stmt::Repeat if function.skips => quote!(from = 0; continue;),
            Stmt::Repeat => quote!(continue;),
            Stmt::Host(call) => self.host_call(call, function),
            Stmt::Clear(lanes) => {
                let (start, end, idle) =
                    (number(lanes.start), number(lanes.end), self.state(Fixed::Idle));
                quote!(self.branches[#start..#end].fill(#idle);)
            }
            _ => self.effect(stmt),
        }
    }
}
