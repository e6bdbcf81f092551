//! The commonest ends of a function in a large machine, as one call each for rustc to check.

use proc_macro2::TokenStream;
use quote::quote;
use workflow_core::table::Id;

use super::types::number;
use super::workflow::WorkflowEmitter;
use crate::lower::code::{Observation, Site, Stmt};
use crate::lower::machine::Cursor;

impl<'m> WorkflowEmitter<'_, 'm> {
    pub fn shorthands(&self) -> Option<TokenStream> {
        let assign = self.assign_variables();
        let workflow = number(self.id.index());
        self.machine.is_numbered.then(|| quote! {
            #[inline(always)]
            fn rest<H: Host>(&mut self, host: &mut H, transition: usize, lane: usize, state: State) -> Outcome<H> {
                followed(host, transition);
                #assign
                Ok(())
            }

            #[inline(always)]
            fn park<E>(&mut self, lane: usize, state: State, activity: u16, error: E) -> Result<(), support::Failure<E, Fault>> {
                #assign
                Err(support::Failure::Host(#workflow, activity, error))
            }

            #[inline(always)]
            fn rest_or_park<H: Host, T>(
                result: Result<T, H::Error>,
                this: &mut Self,
                host: &mut H,
                transition: usize,
                lane: usize,
                state: State,
                parked: State,
                activity: u16,
            ) -> Outcome<H> {
                match result {
                    Ok(_) => this.rest(host, transition, lane, state),
                    Err(error) => this.park(lane, parked, activity, error),
                }
            }
        })
    }

    /// The call that does all of `stmts`, if there is one.
    pub fn shorthand(&self, stmts: &[Stmt<'m>]) -> Option<TokenStream> {
        let &[
            ref before @ ..,
            Stmt::Observe(Observation::Followed(transition)),
            Stmt::Set(cursor @ Cursor::Lane(lane), state),
        ] = stmts
        else {
            return None;
        };
        let call = match before {
            _ if !self.machine.is_numbered => return None,
            [] => None,
            [Stmt::Host(call)] if call.is_plain() && !self.shared.is_async() => Some(call),
            _ => return None,
        };
        let (transition, lane, state) =
            (number(transition.index()), number(lane), self.held(cursor, state));
        let Some(call) = call else {
            return Some(quote!(self.rest(host, #transition, #lane, #state)));
        };
        let (_, parked) = call.site.park.filter(|&(own, _)| own == cursor)?;
        let (parked, activity) = (self.held(cursor, parked), number(call.site.activity.index()));
        let result = self.invocation(call);
        Some(quote! {
            Self::rest_or_park(#result, self, host, #transition, #lane, #state, #parked, #activity)
        })
    }

    /// The call that parks a branch at `site` with `error`, if there is one.
    pub fn park(&self, site: Site) -> Option<TokenStream> {
        let (cursor @ Cursor::Lane(lane), state) =
            site.park.filter(|_| self.machine.is_numbered)?
        else {
            return None;
        };
        let (lane, state) = (number(lane), self.held(cursor, state));
        let activity = number(site.activity.index());
        Some(quote!(self.park(#lane, #state, #activity, error)))
    }
}
