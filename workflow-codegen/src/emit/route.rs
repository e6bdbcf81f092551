//! The table of routes, and the code that follows one.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;
use workflow_core::lean::LeanIterator;
use workflow_core::table::Id;

use super::block::End;
use super::function::Context;
use super::types::{number, table_u16, table_u32};
use super::workflow::WorkflowEmitter;
use crate::lower::code::{Routing, Stmt};
use crate::lower::machine::{Cursor, RoutedStep};
use crate::names::ident;

/// What a cell holds in place of a step or a state. It is `State::MAX` in a table of either width.
const NONE: usize = usize::MAX;

impl<'m> WorkflowEmitter<'_, 'm> {
    pub fn routing(
        &self,
        part: Routing,
        body: &[Stmt<'m>],
        function: Context<'_, 'm>,
    ) -> TokenStream {
        let body = self.block(body, function, End::Open);
        match part {
            Routing::Find => self.find_route(&body),
            Routing::Resume => self.resume_route(&body),
            Routing::Follow => self.follow_route(&body),
            Routing::Call => self.call_on_route(),
        }
    }

    fn find_route(&self, found: &TokenStream) -> TokenStream {
        let table = &self.machine.routes;
        let cells = self.machine.states_at_rest() * table.events.len();
        let (mut ends, mut transitions) = (vec![NONE; 2 * cells], vec![0; cells]);
        for route in &table.routes {
            let cell = self.positions[route.wait] * table.events.len() + route.column;
            ends[2 * cell] = route.step.unwrap_or(NONE);
            ends[2 * cell + 1] = self.positions[route.rest];
            transitions[cell] = route.transition.index();
        }
        let ((ends, at), transitions) = (self.table_of_states(&ends), table_u32(&transitions));
        let columns = table.events.iter().enumerate().map(|(column, &event)| {
            let (variant, column) = (&self.shared.names.events[event].variant, number(column));
            quote!(Event::#variant { .. } => #column,)
        });
        let (root, width) = (self.cursor(Cursor::ROOT), number(table.events.len()));
        let (beyond, steps) = (number(cells), number(table.steps.len()));
        // Following a route asks for its step anyway. The hint keeps the two tests from being merged.
        let has_route = if table.steps.is_empty() {
            quote!(rest != State::MAX)
        } else {
            quote!(step < #steps || { support::cold_path(); rest != State::MAX })
        };
        quote! {
            static ROUTES: &[u8] = #ends;
            static TRANSITIONS: &[u8] = #transitions;
            let cell = #root as usize * #width + match &event { #(#columns)* _ => #beyond };
            if let Some((step, rest)) = support::pair(support::#at, ROUTES, cell) {
                let step = step as usize;
                if #has_route {
                    followed(host, support::u32_at(TRANSITIONS, cell).unwrap_or(0) as usize);
                    #found
                }
            }
        }
    }

    fn resume_route(&self, follow: &TokenStream) -> TokenStream {
        let (rests, at) = self.table_of_states(&self.of_steps(&|step| self.positions[step.rest]));
        let (root, first) =
            (self.cursor(Cursor::ROOT), self.state(self.machine.routes.steps[0].parked));
        quote! {
            static RESTS: &[u8] = #rests;
            let step = #root as usize - #first;
            if let Some(rest) = support::#at(RESTS, step) { #follow }
        }
    }

    fn follow_route(&self, call: &TokenStream) -> TokenStream {
        let transitions = table_u32(&self.of_steps(&|step| step.transition.index()));
        let root = self.cursor(Cursor::ROOT);
        quote! {
            static TRANSITIONS: &[u8] = #transitions;
            if let Some(transition) = support::u32_at(TRANSITIONS, step) {
                #call
                followed(host, transition as usize);
            }
            #root = rest;
        }
    }

    fn call_on_route(&self) -> TokenStream {
        let (steps, mut arms) = (&self.machine.routes.steps, TokenStream::new());
        for (position, step) in steps.iter().enumerate() {
            let (position, invocation) = (number(position), self.invocation(&step.call));
            arms.extend(quote!(#position => #invocation,));
        }
        let activities = table_u16(&self.of_steps(&|step| step.call.site.activity.index()));
        let first = self.state(steps[0].parked);
        quote! {
            static ACTIVITIES: &[u8] = #activities;
            if let Err(error) = (match step { #arms _ => Ok(()) }) {
                let activity = support::u16_at(ACTIVITIES, step).unwrap_or(0);
                return self.park(0, #first + step as State, activity, error);
            }
        }
    }

    fn of_steps(&self, entry: &dyn Fn(&RoutedStep<'m>) -> usize) -> Vec<usize> {
        self.machine.routes.steps.iter().map(entry).collect_vec()
    }

    /// A table whose entries are as wide as a state, and the function that reads one.
    pub fn table_of_states(&self, entries: &[usize]) -> (Literal, Ident) {
        if self.machine.has_wide_states() {
            (table_u32(entries), ident("u32_at"))
        } else {
            (table_u16(entries), ident("u16_at"))
        }
    }
}
