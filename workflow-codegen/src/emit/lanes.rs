//! How the state of each lane is declared, read and written.

use std::ops::Range;

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};
use workflow_core::lean::LeanIterator;

use super::types::number;
use super::workflow::{State, WorkflowEmitter};
use crate::lower::machine::{Class, Cursor, Fixed, Packing, StateId};
use crate::names::ident;

/// So many lanes are cleared one by one, which is smaller than the loop that `fill` leaves in a
/// build for size.
const FEW_LANES: usize = 4;
/// A join with more branches tests their lanes in a loop.
const FEW_BRANCHES: usize = 8;

impl WorkflowEmitter<'_, '_> {
    /// The lane of `cursor`, if it has a few bits of a word.
    fn packed_lane(&self, cursor: Cursor) -> Option<Literal> {
        match cursor {
            Cursor::Lane(lane @ 1..) if self.machine.packing.is_some() => Some(number(lane)),
            _ => None,
        }
    }

    /// Whether what `cursor` holds has a meaning only together with the root's state.
    fn needs_root(&self, cursor: Cursor) -> bool {
        matches!(cursor, Cursor::Lane(1..))
            && self.machine.packing.as_ref().is_some_and(|packing| packing.is_ambiguous)
    }

    /// Whether the root has a field of its own.
    pub fn has_lone_root(&self) -> bool {
        self.machine.lanes == 1 || self.machine.packing.is_some()
    }

    /// What `cursor` holds.
    pub fn cursor(&self, cursor: Cursor) -> TokenStream {
        match (cursor, self.packed_lane(cursor)) {
            (_, Some(lane)) => quote!(self.branches.get(#lane)),
            (Cursor::Item(_), _) => quote!(item.state),
            _ if self.has_lone_root() => quote!(self.state),
            (Cursor::Lane(lane), _) => {
                let lane = number(lane);
                quote!(self.branches[#lane])
            }
        }
    }

    /// What `cursor` holds while it is in `state`.
    pub fn held(&self, cursor: Cursor, state: StateId) -> State<'_> {
        match (&self.machine.packing, cursor, &self.states) {
            (Some(_), Cursor::Lane(1..), Some(names)) => State::Packed(&names[state]),
            (Some(packing), Cursor::Lane(1..), None) => State::Numbered(packing.codes[state]),
            _ => self.state(state),
        }
    }

    pub fn set(&self, cursor: Cursor, state: StateId) -> TokenStream {
        self.assign(cursor, &self.held(cursor, state))
    }

    pub fn assign(&self, cursor: Cursor, value: &dyn ToTokens) -> TokenStream {
        if let Some(lane) = self.packed_lane(cursor) {
            return quote!(self.branches.set(#lane, #value););
        }
        let cursor = self.cursor(cursor);
        quote!(#cursor = #value;)
    }

    /// Puts the variable `state` into the lane with the number in the variable `lane`.
    pub fn assign_variables(&self) -> TokenStream {
        match (self.machine.lanes, &self.machine.packing) {
            (1, _) => quote!(self.state = state;),
            (_, None) => quote!(self.branches[lane] = state;),
            (_, Some(_)) => quote! {
                if lane == 0 { self.state = state } else { self.branches.set(lane, state as u8) }
            },
        }
    }

    /// Whether `cursor` is in `state`, given that the root has that state's block open.
    pub fn is_in_open_block(&self, cursor: Cursor, state: StateId) -> TokenStream {
        let held = self.held(cursor, state);
        if let Some(lane) = self.packed_lane(cursor)
            && self.machine.packing.as_ref().is_some_and(|packing| packing.has_own_bit[state])
        {
            return quote!(self.branches.has(#lane, #held));
        }
        let value = self.cursor(cursor);
        quote!(#value == #held)
    }

    pub fn is_in(&self, cursor: Cursor, state: StateId) -> TokenStream {
        let test = self.is_in_open_block(cursor, state);
        if !self.needs_root(cursor) || state == Fixed::Done.into() {
            return test;
        }
        let root = self.state(self.machine.root_during(state));
        quote!((self.state == #root && #test))
    }

    /// What the patterns for the states of `cursor` are matched against.
    pub fn scrutinee(&self, cursor: Cursor) -> TokenStream {
        let value = self.cursor(cursor);
        if self.needs_root(cursor) { quote!((self.state, #value)) } else { value }
    }

    /// The pattern for any of `states`, which belong to one cursor.
    pub fn pattern(&self, states: &[StateId]) -> TokenStream {
        let cursor = self.machine.states[states[0]].cursor;
        if !self.needs_root(cursor) {
            return self.any_held(cursor, states);
        }
        let root = |state| self.machine.root_during(state);
        let blocks = states.chunk_by(|&state, &next| root(state) == root(next)).map(|states| {
            let (root, held) = (self.state(root(states[0])), self.any_held(cursor, states));
            quote!((#root, #held))
        });
        quote!(#(#blocks)|*)
    }

    fn any_held(&self, cursor: Cursor, states: &[StateId]) -> TokenStream {
        let runs = states.chunk_by(|&state, &next| {
            matches!(
                (self.held(cursor, state), self.held(cursor, next)),
                (State::Numbered(state), State::Numbered(next)) if next == state + 1
            )
        });
        let mut pattern = TokenStream::new();
        for (position, run) in runs.enumerate() {
            if position > 0 {
                pattern.extend(quote!(|));
            }
            self.held(cursor, run[0]).to_tokens(&mut pattern);
            if let [_, .., last] = *run {
                let last = self.held(cursor, last);
                pattern.extend(quote!(..=#last));
            }
        }
        pattern
    }

    /// The bits of the lanes of a block, if they are packed. While the root has one block open, the
    /// lanes of its others are idle, so that block may as well have the whole word.
    fn mask(&self, lanes: &Range<usize>) -> Option<TokenStream> {
        let bits = self.machine.packing.as_ref()?.bits as usize;
        if lanes.start == 1 {
            return Some(quote!(!0));
        }
        let ones = u64::MAX >> (u64::BITS as usize - lanes.len() * bits);
        Some(Literal::u64_unsuffixed(ones << ((lanes.start - 1) * bits)).into_token_stream())
    }

    pub fn clear(&self, lanes: &Range<usize>) -> TokenStream {
        if let Some(mask) = self.mask(lanes) {
            return quote!(self.branches.clear(#mask););
        }
        if lanes.len() <= FEW_LANES {
            let clears = lanes.clone().map(|lane| self.set(Cursor::Lane(lane), Fixed::Done.into()));
            return quote!(#(#clears)*);
        }
        let (start, end, idle) = (number(lanes.start), number(lanes.end), self.state(Fixed::Done));
        quote!(self.branches[#start..#end].fill(#idle);)
    }

    pub fn assume_idle(&self) -> TokenStream {
        match self.machine.packing {
            Some(_) => self.clear(&(1..self.machine.lanes)),
            None => TokenStream::new(),
        }
    }

    pub fn are_idle(&self, lanes: &Range<usize>, branches: &[Cursor]) -> TokenStream {
        if let Some(mask) = self.mask(lanes) {
            return quote!(self.branches.are_idle(#mask));
        }
        if branches.len() <= FEW_BRANCHES {
            let tests = branches.iter().map(|&branch| self.is_in(branch, Fixed::Done.into()));
            return quote!(#(#tests)&&*);
        }
        let (start, end, idle) = (number(lanes.start), number(lanes.end), self.state(Fixed::Done));
        quote!(self.branches[#start..#end].iter().all(|&state| state == #idle))
    }

    /// The declarations of the fields of `Instance`, and their first values.
    pub fn lane_fields(&self) -> (TokenStream, TokenStream) {
        let (idle, new) = (self.state(Fixed::Done), self.state(Fixed::New));
        match (self.machine.lanes, &self.machine.packing) {
            (1, _) => (quote!(state: State), quote!(state: #new)),
            (lanes, None) => {
                let lanes = number(lanes);
                let start =
                    quote!({ let mut branches = [#idle; #lanes]; branches[0] = #new; branches });
                (quote!(branches: [State; #lanes]), quote!(branches: #start))
            }
            (_, Some(Packing { bits, word_bytes, .. })) => {
                let (word, bits) = (ident(&format!("u{}", 8 * word_bytes)), number(*bits as usize));
                (
                    quote!(state: State, branches: support::Branches<#word, #bits>),
                    quote!(state: #new, branches: support::Branches(0)),
                )
            }
        }
    }

    /// An iterator over the number of each lane's state, for a method of `Instance`.
    pub fn state_numbers(&self) -> TokenStream {
        let Some(packing) = &self.machine.packing else {
            return if self.machine.lanes == 1 {
                quote!(::core::iter::once(self.state as usize))
            } else {
                quote!(self.branches.iter().map(|&state| state as usize))
            };
        };
        // The table has a row for each block, with the states of each lane by their codes.
        let machine = self.machine;
        let first = self.first_position(Class::Forked);
        let (codes, lanes) = (1 << packing.bits, machine.lanes);
        let row = (lanes - 1) * codes;
        let mut numbers = vec![0; (self.first_position(Class::Passing) - first) * row];
        for (id, state) in machine.states.iter() {
            if let Cursor::Lane(lane @ 1..) = state.cursor {
                let block = self.positions[machine.root_during(id)] - first;
                numbers[block * row + (lane - 1) * codes + packing.codes[id]] = self.positions[id];
            }
        }
        let (numbers, at) = self.table_of_states(&numbers);
        let (first, codes, lanes, row) = (number(first), number(codes), number(lanes), number(row));
        quote! {
            static NUMBERS: &[u8] = #numbers;
            let branches = (1..#lanes).filter_map(|lane| {
                let block = (self.state as usize).checked_sub(#first)?;
                support::#at(NUMBERS, block * #row + (lane - 1) * #codes + self.branches.get(lane) as usize)
            });
            ::core::iter::once(self.state as usize).chain(branches.map(|number| number as usize))
        }
    }

    /// The names of what packed lanes hold.
    pub fn branch_states(&self) -> Option<TokenStream> {
        let (packing, names) = (self.machine.packing.as_ref()?, self.states.as_ref()?);
        let in_branches = names.ids().filter(|&id| packing.codes[id] > 0).collect_vec();
        let constants = [Fixed::Done.into()]
            .iter()
            .chain(&in_branches)
            .map(|&id| {
                let (name, code) = (&names[id], number(packing.codes[id]));
                quote!(const #name: u8 = #code;)
            })
            .collect_vec();
        Some(quote!(struct BranchState; impl BranchState { #(#constants)* }))
    }
}
