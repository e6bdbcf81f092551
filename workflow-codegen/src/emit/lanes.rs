//! The fields of `Instance` that hold the state of each lane.

use std::ops::Range;

use proc_macro2::TokenStream;
use quote::quote;

use super::types::number;
use super::workflow::WorkflowEmitter;
use crate::lower::machine::{Cursor, Fixed, Storage};

impl WorkflowEmitter<'_, '_> {
    /// Where the state is kept.
    pub fn cursor(&self, cursor: Cursor) -> TokenStream {
        match (cursor, self.machine.storage) {
            (Cursor::Item(_), _) => quote!(item.state),
            (Cursor::ROOT, Storage::Root | Storage::Bytes) => quote!(self.state),
            (Cursor::Lane(lane), _) => {
                let index = number(self.index_of(lane));
                quote!(self.branches[#index])
            }
        }
    }

    /// The slice with these lanes, of which the root is none.
    pub fn lanes(&self, lanes: &Range<usize>) -> TokenStream {
        let (start, end) = (number(self.index_of(lanes.start)), number(self.index_of(lanes.end)));
        quote!(self.branches[#start..#end])
    }

    fn index_of(&self, lane: usize) -> usize {
        lane - usize::from(self.machine.storage == Storage::Bytes)
    }

    /// The statement that puts `state` into `lane`, where both are variables.
    pub fn set_any_lane(&self) -> TokenStream {
        match self.machine.storage {
            Storage::Root => quote!(self.state = state;),
            Storage::Array => quote!(self.branches[lane] = state;),
            Storage::Bytes => quote! {
                if lane == 0 { self.state = state } else { self.branches[lane - 1] = state as u8 }
            },
        }
    }

    /// The declarations of the fields, and their first values.
    pub fn lane_fields(&self) -> (TokenStream, TokenStream) {
        let count = number(self.index_of(self.machine.lanes));
        let (idle, new) = (self.state(Fixed::Done), self.state(Fixed::New));
        match self.machine.storage {
            Storage::Root => (quote!(state: State), quote!(state: #new)),
            Storage::Array => (
                quote!(branches: [State; #count]),
                quote!(branches: { let mut branches = [#idle; #count]; branches[0] = #new; branches }),
            ),
            Storage::Bytes => (
                quote!(state: State, branches: [u8; #count]),
                quote!(state: #new, branches: [#idle; #count]),
            ),
        }
    }

    /// An iterator over the state of each lane.
    pub fn each_state(&self) -> TokenStream {
        match self.machine.storage {
            Storage::Root => quote!(::core::iter::once(self.state)),
            Storage::Array => quote!(self.branches.iter().copied()),
            Storage::Bytes => {
                let width = self.machine.widest_branch() + 1;
                let mut positions = vec![0; width * self.index_of(self.machine.lanes)];
                for (id, state) in self.machine.states.iter() {
                    if let Cursor::Lane(lane @ 1..) = state.cursor {
                        positions[self.index_of(lane) * width + self.numbers[id]] =
                            self.positions[id];
                    }
                }
                let ((positions, at), width) = (self.table_of_states(&positions), number(width));
                quote! {
                    static STATES: &[u8] = #positions;
                    let branches = self.branches.iter().enumerate().filter_map(|(index, &own)| {
                        support::#at(STATES, index * #width + own as usize)
                    });
                    ::core::iter::once(self.state).chain(branches)
                }
            }
        }
    }
}
