//! Blocks of statements, and the control flow in them.

use proc_macro2::TokenStream;
use quote::quote;
use workflow_core::model::ActivityId;

use super::function::{Context, success};
use super::types::number;
use super::workflow::WorkflowEmitter;
use crate::lower::code::{CallKind, Stmt};
use crate::lower::machine::{Cursor, Entry, Kind, Label, SlotKind};
use crate::names::ident;

/// What happens when control reaches the end of a block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    /// The statements after it run.
    Open,
    /// The function has done its job, and the block is its value.
    Success,
    /// Nothing took the event, and the block is the function's value.
    Refusal,
}

impl End {
    /// What happens after a statement that `rest` follows in a block that ends so.
    fn before(self, rest: &[Stmt<'_>]) -> Self {
        match rest {
            _ if self == Self::Open => self,
            [] => self,
            [Stmt::Return | Stmt::Leave(_)] => Self::Success,
            [Stmt::Refuse] => Self::Refusal,
            _ => Self::Open,
        }
    }

    pub fn value(self, function: Context<'_, '_>) -> TokenStream {
        match self {
            Self::Open => TokenStream::new(),
            Self::Success => success(function),
            Self::Refusal if function.kind == Kind::Accept => quote!(Ok(false)),
            Self::Refusal => quote!(support::refuse(is_refused)),
        }
    }
}

fn only_reads(function: Context<'_, '_>) -> bool {
    matches!(function.kind, Kind::Entry(Entry::NextTimer | Entry::Awaited))
}

impl<'m> WorkflowEmitter<'_, 'm> {
    pub fn block(&self, block: &[Stmt<'m>], function: Context<'_, 'm>, end: End) -> TokenStream {
        let mut tokens = TokenStream::new();
        for (position, stmt) in block.iter().enumerate() {
            let rest = &block[position + 1..];
            if let Some(value) = self.exit(&block[position..], function, end) {
                tokens.extend(if end == End::Open { quote!(return #value;) } else { value });
                return tokens;
            }
            if let Some(call) = self.shorthand(&block[position..]) {
                tokens.extend(quote!(#call?;));
                break;
            }
            let after = end.before(rest);
            let branches = self.selection(stmt, function, after);
            let is_value = branches.is_some() && after != End::Open;
            tokens.extend(branches.unwrap_or_else(|| self.control(stmt, function)));
            if is_value || stmt.ends() {
                return tokens;
            }
            if let Cursor::Item(items) = function.cursor {
                let is_call = |stmt: &Stmt<'_>| matches!(stmt, Stmt::Call(..));
                let calls = is_call(stmt)
                    || matches!(stmt, Stmt::Before(_, body) if body.iter().any(is_call));
                // A call borrows the whole instance, which ends the borrow of the occurrence.
                if calls && !rest.is_empty() {
                    tokens.extend(self.bind_item(items, function));
                }
            }
        }
        tokens.extend(end.value(function));
        tokens
    }

    /// The function's value, if one expression does all that is left of a block.
    pub fn exit(
        &self,
        stmts: &[Stmt<'m>],
        function: Context<'_, 'm>,
        end: End,
    ) -> Option<TokenStream> {
        use Stmt::{Call, Leave, Refuse, Return};
        Some(match *stmts {
            [Call(_, CallKind::Offer), ..] => return None,
            [Call(label, how @ CallKind::Tail)] | [Call(label, how), Return | Leave(_)] => {
                self.call(label, how)
            }
            [Call(label, how)] if end == End::Success => self.call(label, how),
            [Return | Leave(_)] => success(function),
            [Refuse] => End::Refusal.value(function),
            [ref before @ .., Return | Leave(_)] => return self.shorthand(before),
            _ if end == End::Success => return self.shorthand(stmts),
            _ => return None,
        })
    }

    fn call(&self, label: Label, how: CallKind) -> TokenStream {
        let (callee, name) = (&self.machine.functions[label], &self.functions[&label]);
        let occurrence = matches!(callee.cursor, Cursor::Item(_)).then(|| quote!(, occurrence));
        let (is_retry, awaiting) = (how == CallKind::Resume, self.shared.awaiting());
        let generics = callee.skips.then(|| quote!(::<H, #is_retry>));
        match (callee.kind, how) {
            (Kind::Route, _) => quote!(self.#name(step, rest, host)),
            (Kind::RoutedCall, _) => quote!(self.#name(step, host)),
            (Kind::Delivery, _) => quote!(self.#name(event, host)),
            (_, CallKind::Offer) => quote!(self.#name(event #occurrence)),
            _ => quote!(self.#name #generics(host #occurrence) #awaiting),
        }
    }

    fn call_child(&self, activity: ActivityId, entry: Entry) -> TokenStream {
        let name = ident(&entry.words().replace(' ', "_"));
        let timer = match entry {
            Entry::Accept => return quote!(support::note(&mut accepted, child.#name(event));),
            Entry::Awaited => return quote!(child.#name(visit);),
            Entry::AgeTimers => return quote!(child.#name();),
            Entry::FireTimer => Some(quote!(child.next_timer(true),)),
            _ => None,
        };
        let (id, awaiting) = (&self.workflow.graph.nodes[activity].id, self.shared.awaiting());
        let enter = self.shared.waypoint(|| quote!(EnterChild(#id)));
        let leave = self.shared.waypoint(|| quote!(LeaveChild));
        quote!(#enter child.#name(#timer host) #awaiting ?; #leave)
    }

    fn control(&self, stmt: &Stmt<'m>, function: Context<'_, 'm>) -> TokenStream {
        let block = |body: &[Stmt<'m>]| self.block(body, function, End::Open);
        match stmt {
            Stmt::If(test, body) => {
                let (test, body) = (self.test(test), block(body));
                quote!(if #test { #body })
            }
            Stmt::Dispatch(cursor, arms) => {
                let (cursor, arms) =
                    (self.scrutinee(*cursor), self.arms(arms, function, End::Open));
                quote!(loop { match #cursor { #arms _ => break } })
            }
            Stmt::DeliverByState(table) => self.deliver_by_state(table),
            Stmt::Route(part, body) => self.routing(*part, body, function),
            Stmt::OnTimer(arms) => {
                let occurrence = (!self.occurrences.is_empty())
                    .then(|| quote!(let occurrence = timer.occurrence;));
                if let [only] = &arms[..] {
                    let body = block(only);
                    return quote!(#occurrence #body);
                }
                let patterns = (1..arms.len())
                    .map(|next| number(next - 1))
                    .map(|number| quote!(#number))
                    .chain([quote!(_)]);
                let bodies = arms.iter().map(|body| block(body));
                quote!(#occurrence match timer.number { #(#patterns => { #bodies })* })
            }
            Stmt::Before(state, body) => {
                let (state, body) = (self.held(function.cursor, *state), block(body));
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
                let (instance, filled) = (self.child_instance(child), self.filled(*slot));
                let (slot, body) = (self.slot(*slot), block(body));
                quote!(let mut child = #instance::blank(); #body #slot = #filled;)
            }
            Stmt::WithChild(slot, body) => {
                let filled = self.filled(*slot);
                let (slot, mutability, body) =
                    (self.slot(*slot), (!only_reads(function)).then(|| quote!(mut)), block(body));
                quote!(if let #filled = &#mutability #slot { #body })
            }
            Stmt::CallChild(activity, entry) => self.call_child(*activity, *entry),
            Stmt::Call(label, how) => match self.call(*label, *how) {
                call if *how == CallKind::Offer => quote!(support::note(&mut accepted, #call);),
                call => quote!(#call?;),
            },
            Stmt::Rarely => quote!(support::cold_path();),
            Stmt::Repeat if function.skips => quote!(from = 0; continue;),
            Stmt::Repeat => quote!(continue;),
            Stmt::Host(call) => self.host_call(call, function),
            Stmt::Clear(lanes) => self.clear(lanes),
            Stmt::AssumeIdle => self.assume_idle(),
            _ => self.effect(stmt),
        }
    }
}
