//! Spells the interface and the machines in Rust. Nothing here can fail.

mod accessors;
mod activity;
mod block;
mod call;
mod children;
mod docs;
mod effect;
mod event;
mod expr;
mod function;
mod host;
mod instance;
mod lanes;
mod methods;
mod record;
mod reflect;
mod route;
mod select;
mod shorthand;
mod split;
mod task;
mod test;
mod types;
mod workflow;

use std::cell::Cell;

use proc_macro2::TokenStream;
use quote::quote;
use workflow_core::model::{Program, RecordId, WorkflowId};
use workflow_core::table::Table;
use workflow_core::{Concurrency, Options};

use crate::Layout;
use crate::lower::data::Data;
use crate::lower::machine::Machine;
use crate::names::Names;
use workflow::WorkflowEmitter;

/// Spells what the workflows of a program share.
pub struct Emitter<'m> {
    program: &'m Program,
    options: &'m Options,
    data: &'m Table<WorkflowId, Data>,
    names: Names,
    has_text: Table<RecordId, bool>,
    uses: Uses,
}

/// What the code spelt so far needs from the runtime.
#[derive(Default)]
struct Uses {
    text: Cell<bool>,
    lists: Cell<bool>,
    dates: Cell<bool>,
    faults: Cell<bool>,
}

impl<'m> Emitter<'m> {
    pub fn new(
        program: &'m Program,
        data: &'m Table<WorkflowId, Data>,
        options: &'m Options,
    ) -> Self {
        Self {
            program,
            options,
            data,
            names: Names::of(program),
            has_text: record::has_text(&program.records),
            uses: Uses::default(),
        }
    }

    /// All items, in a private module that keeps them and the user's names apart.
    pub fn program(
        &self,
        machines: &Table<WorkflowId, Machine<'m>>,
        layout: Layout,
        runtime: &TokenStream,
    ) -> TokenStream {
        let (mut workflows, mut definitions) = (TokenStream::new(), Vec::new());
        for (id, machine) in machines.iter() {
            let items = WorkflowEmitter::new(self, id, machine).items();
            if layout == Layout::Single(id) {
                workflows.extend(items);
                definitions.push(quote!(&DEFINITION));
            } else {
                let (module, doc) =
                    (&self.names.workflows[id].module, docs::workflow(&self.program.workflows[id]));
                workflows.extend(quote!(#doc pub mod #module { use super::*; #items }));
                definitions.push(quote!(&#module::DEFINITION));
            }
        }
        let (host, records, events) = (self.host(), self.records(), self.events());
        let (import, storage) = (self.import(runtime), self.storage());
        let fault = if self.uses.faults.get() { quote!(support::Fault) } else { quote!(!) };
        quote! {
            #[allow(unused_imports)]
            pub use self::generated::*;

            #[allow(warnings, unused, missing_docs, nonstandard_style, unreachable_pub)]
            #[allow(clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction)]
            mod generated {
                #import
                use self::runtime::support;

                #storage
                #host
                #records
                #events
                #workflows

                type Fault = #fault;
                type Outcome<H> = Result<(), support::Failure<<H as Host>::Error, Fault>>;

                static WORKFLOWS: &[&runtime::Definition] = &[#(#definitions),*];
            }
        }
    }

    /// Imports the runtime, or is an error that names each feature of it that is needed and off.
    fn import(&self, runtime: &TokenStream) -> TokenStream {
        let has_storage = self.uses.text.get() || self.uses.lists.get();
        let features = [
            (has_storage && self.options.capacity.is_none(), quote!(require_alloc)),
            (has_storage && self.options.capacity.is_some(), quote!(require_heapless)),
            (self.uses.dates.get(), quote!(require_dates)),
            (self.options.serde, quote!(require_serde)),
        ];
        let mut import = quote!(use #runtime as runtime;);
        for (is_needed, requirement) in features {
            if is_needed {
                import = quote!(#runtime::support::#requirement! { #import });
            }
        }
        import
    }

    fn is_async(&self) -> bool {
        self.options.concurrency != Concurrency::Sync
    }

    fn asyncness(&self) -> TokenStream {
        if self.is_async() { quote!(async) } else { TokenStream::new() }
    }

    fn awaiting(&self) -> TokenStream {
        if self.is_async() { quote!(.await) } else { TokenStream::new() }
    }
}
