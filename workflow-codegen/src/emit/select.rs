//! The statements that select one of several blocks, most as a `match`.

use proc_macro2::TokenStream;
use quote::quote;

use super::block::End;
use super::function::{Context, event};
use super::workflow::WorkflowEmitter;
use crate::lower::code::{Arm, Delivery, DeliveryTable, Stmt, Test};
use crate::lower::machine::{Cursor, StateId};

const ALWAYS: &Test<'_> = &Test::Known(true);

impl<'m> WorkflowEmitter<'_, 'm> {
    /// The `match` for `stmt`, if it is such a statement.
    pub fn selection(
        &self,
        stmt: &Stmt<'m>,
        function: Context<'_, 'm>,
        end: End,
    ) -> Option<TokenStream> {
        let (subject, arms, is_exhaustive) = match stmt {
            Stmt::Choose(arms) => {
                let is_exhaustive = arms.last().is_some_and(|(test, _)| test.is(true));
                let (subject, arms) = self.split(arms, function, end);
                (subject, arms, is_exhaustive)
            }
            Stmt::Switch(cursor, arms) => match &arms[..] {
                [only] if only.states.len() == 1 => {
                    return Some(self.only_arm(*cursor, only, function, end));
                }
                _ => (self.scrutinee(*cursor), self.arms(arms, function, end), false),
            },
            Stmt::OnEvent(arms) => {
                let mut tokens = TokenStream::new();
                for (event, body) in arms {
                    let pattern = self.shared.event_pattern(*event);
                    tokens.extend(self.arm(pattern, ALWAYS, body, function, end));
                }
                (event(function), tokens, arms.len() == self.shared.program.events.len())
            }
            Stmt::Deliver(deliveries, rare) => {
                let (root, event) = (self.cursor(Cursor::ROOT), event(function));
                let subject =
                    if deliveries[0].root.is_some() { quote!((#root, #event)) } else { event };
                (subject, self.deliveries(deliveries, rare, function, end), false)
            }
            _ => return None,
        };
        let otherwise = (!is_exhaustive).then(|| self.arm(quote!(_), ALWAYS, &[], function, end));
        Some(quote!(match #subject { #arms #otherwise }))
    }

    fn deliveries(
        &self,
        deliveries: &[Delivery<'m>],
        rare: &[StateId],
        function: Context<'_, 'm>,
        end: End,
    ) -> TokenStream {
        let mut arms = TokenStream::new();
        for Delivery { root, event, guard, body } in deliveries {
            let mut pattern = self.shared.event_pattern(*event);
            if let Some(root) = root.map(|root| self.state(root)) {
                pattern = quote!((#root, #pattern));
            }
            arms.extend(self.arm(pattern, guard, body, function, end));
        }
        if !rare.is_empty() {
            let (states, value) = (self.pattern(rare), end.value(function));
            arms.extend(quote!((#states, _) => { support::cold_path(); #value }));
        }
        arms
    }

    /// A call through a table. Unlike a `match` of that size, it is inlined into `raise`'s caller.
    pub fn deliver_by_state(&self, table: &DeliveryTable) -> TokenStream {
        let (otherwise, mut names) = (&self.functions[&table.otherwise], Vec::new());
        for (state, label) in &table.functions {
            let position = self.positions[*state];
            names.resize(names.len().max(position + 1), otherwise);
            names[position] = &self.functions[label];
        }
        let (root, refused) = (self.cursor(Cursor::ROOT), self.state(table.refused));
        quote! {
            let table: &[fn(&mut Self, Event, &mut H) -> Outcome<H>] = const { &[#(Self::#names),*] };
            let before = #root;
            let outcome = match table.get(before as usize) {
                Some(deliver) => deliver(self, event, host),
                None => self.#otherwise(event, host),
            };
            if #root != #refused {
                return outcome;
            }
            support::cold_path();
            #root = before;
        }
    }

    fn only_arm(
        &self,
        cursor: Cursor,
        arm: &Arm<'m>,
        function: Context<'_, 'm>,
        end: End,
    ) -> TokenStream {
        let test = self.test(&Test::all([Test::In(cursor, arm.states[0]), arm.guard.clone()]));
        let (body, otherwise) = (self.block(&arm.body, function, end), end.value(function));
        if end == End::Open {
            quote!(if #test { #body })
        } else {
            quote!(if #test { #body } else { #otherwise })
        }
    }

    pub fn arms(&self, arms: &[Arm<'m>], function: Context<'_, 'm>, end: End) -> TokenStream {
        let arms = arms
            .iter()
            .map(|arm| self.arm(self.pattern(&arm.states), &arm.guard, &arm.body, function, end));
        quote!(#(#arms)*)
    }

    pub fn arm(
        &self,
        mut arm: TokenStream,
        guard: &Test<'m>,
        body: &[Stmt<'m>],
        function: Context<'_, 'm>,
        end: End,
    ) -> TokenStream {
        if !guard.is(true) {
            let guard = self.test(guard);
            arm.extend(quote!(if #guard));
        }
        arm.extend(match self.exit(body, function, end) {
            Some(value) if end == End::Open => quote!(=> return #value,),
            Some(value) => quote!(=> #value,),
            None => {
                let body = self.block(body, function, end);
                quote!(=> { #body })
            }
        });
        arm
    }
}
