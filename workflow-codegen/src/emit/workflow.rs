//! The names inside one workflow's module, and how its code refers to states and slots.

use std::cell::RefCell;

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, quote};
use workflow_core::map::Map;
use workflow_core::model::{ActivityId, TransitionId, Workflow, WorkflowId};
use workflow_core::table::{Id, Table};

use super::Emitter;
use super::children::{Variant, variants};
use super::types::number;
use crate::lower::code::Site;
use crate::lower::machine::{
    Class, Cursor, Kind, Label, MOST_VARIANTS, Machine, Name, PredicateId, SlotId, SlotKind,
    StateId,
};
use crate::names::{Case, Namer, WorkflowNames, ident};

/// A state in an expression or a pattern. A `TokenStream` for each would cost a call into rustc.
#[derive(Clone, Copy)]
pub enum State<'e> {
    Named(&'e Ident),
    /// What a lane of a few bits holds for the state with this name.
    Packed(&'e Ident),
    Numbered(usize),
}

impl ToTokens for State<'_> {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        match *self {
            Self::Named(name) => tokens.extend(quote!(State::#name)),
            Self::Packed(name) => tokens.extend(quote!(BranchState::#name)),
            Self::Numbered(position) => number(position).to_tokens(tokens),
        }
    }
}

/// Spells one workflow.
pub struct WorkflowEmitter<'e, 'm> {
    pub shared: &'e Emitter<'m>,
    pub id: WorkflowId,
    pub workflow: &'m Workflow,
    pub machine: &'e Machine<'m>,
    pub own: &'e WorkflowNames,
    /// The variant of each state, unless they go by their positions.
    pub states: Option<Table<StateId, Ident>>,
    pub positions: Table<StateId, usize>,
    /// The variant of each transition, unless they are numbered too.
    pub transitions: Option<Table<TransitionId, Ident>>,
    pub slots: Table<SlotId, Ident>,
    /// The children that share a field with others.
    pub children: Map<SlotId, Variant>,
    pub functions: Map<Label, Ident>,
    pub predicates: Table<PredicateId, Ident>,
    /// The struct for one occurrence of each parallel activity.
    pub occurrences: Map<SlotId, Ident>,
    /// The names that faults refer to by position.
    pub fault_subjects: RefCell<Map<String, usize>>,
}

impl<'e, 'm> WorkflowEmitter<'e, 'm> {
    pub fn new(shared: &'e Emitter<'m>, id: WorkflowId, machine: &'e Machine<'m>) -> Self {
        let (workflow, own) = (&shared.program.workflows[id], &shared.names.workflows[id]);
        let words = |name: &Name| match name.activity {
            Some(activity) => format!("{} {}", workflow.activity_name(activity), name.words),
            None => name.words.to_string(),
        };
        let states = (!machine.is_numbered).then(|| {
            let mut variants = Namer::new(Case::Pascal, &["TABLE"]);
            machine.states.map(|state| variants.name(&words(&state.name)))
        });

        let is_small = !machine.is_numbered && workflow.graph.transitions.len() <= MOST_VARIANTS;
        let transitions = is_small.then(|| transition_names(workflow));

        let (mut members, mut types) = (own.members.clone(), own.types.clone());
        let mut item_fields = Map::new();
        let mut occurrences = Map::new();
        let children = variants(shared.program, machine, &mut types);
        let mut slots = Table::<SlotId, Ident>::default();
        for (id, slot) in machine.slots.iter() {
            let first = children.get(&id).map(|variant| variant.first);
            if let Some(first) = first.filter(|&first| first != id) {
                slots.push(slots[first].clone());
                continue;
            }
            let name = match slot.kind {
                SlotKind::Key(_) => "key",
                SlotKind::Keys(_) => "keys",
                SlotKind::Pending => "pending",
                SlotKind::Deadline => "deadline",
                SlotKind::Reminder => "reminder",
                SlotKind::Expired => "expired",
                SlotKind::JustSet => "just set",
                SlotKind::LoopCount => "loop count",
                SlotKind::Task => "task",
                SlotKind::TaskOwner => "task owner",
                SlotKind::Child(_) if first.is_some() => "child",
                SlotKind::Child(child) => &shared.program.workflows[child].name,
                SlotKind::Occurrences(activity) => {
                    occurrences.insert(id, types.name(&words(&Name::new(activity, "occurrence"))));
                    workflow.activity_name(activity)
                }
            };
            slots.push(match slot.cursor {
                Cursor::Lane(_) => members.name(name),
                Cursor::Item(items) => {
                    item_fields.or_insert_with(items, || Namer::new(Case::Snake, &[])).name(name)
                }
            });
        }
        let functions = machine.emitted.iter().map(|&label| match &machine.functions[label] {
            function if matches!(function.kind, Kind::Entry(_)) => {
                (label, ident(&function.name.words.replace(' ', "_")))
            }
            function => (label, members.name(&words(&function.name))),
        });
        let functions = functions.collect();
        let predicates = machine.predicates.map(|predicate| members.name(&words(&predicate.name)));
        Self {
            shared,
            id,
            workflow,
            machine,
            own,
            states,
            positions: machine.state_positions(),
            transitions,
            slots,
            children,
            functions,
            predicates,
            occurrences,
            fault_subjects: RefCell::default(),
        }
    }

    pub fn items(&self) -> TokenStream {
        let functions = self.machine.emitted.iter().map(|&label| self.function(label));
        let predicates = self.machine.predicates.ids().map(|id| self.predicate(id));
        let code = quote!(#(#functions)* #(#predicates)*);
        let parts = [self.data_types(), self.instance(), self.methods(), self.reflection()];
        // Last, since the others name the subjects of faults.
        let activities = self.activities();
        let shorthands = self.shorthands();
        quote!(#activities #(#parts)* impl Instance { #code #shorthands })
    }

    /// The visibility of what a parent workflow uses.
    pub fn for_parent(&self) -> Option<TokenStream> {
        self.machine.is_child.then(|| quote!(pub(super)))
    }

    pub fn state(&self, state: impl Into<StateId>) -> State<'_> {
        match &self.states {
            Some(names) => State::Named(&names[state.into()]),
            None => State::Numbered(self.positions[state.into()]),
        }
    }

    /// The number of the first state of `class` or a later one. `Aborting` has the last class.
    pub fn first_position(&self, class: Class) -> usize {
        self.machine.state_order.partition_point(|&state| self.machine.states[state].class < class)
    }

    pub fn activity(&self, activity: ActivityId) -> TokenStream {
        let name = &self.own.activities[activity];
        quote!(Activity::#name)
    }

    pub fn transition(&self, transition: TransitionId) -> TokenStream {
        match &self.transitions {
            Some(names) => {
                let name = &names[transition];
                quote!(Via::#name)
            }
            None => number(transition.index()).into_token_stream(),
        }
    }

    /// The name of the state at `cursor` and the number of the occurrence, as two arguments.
    pub fn step_at(&self, cursor: Cursor) -> TokenStream {
        let occurrence = if let Cursor::Item(_) = cursor { quote!(occurrence) } else { quote!(0) };
        let state = self.cursor(cursor);
        quote!(support::State::name(#state), #occurrence)
    }

    pub fn slot(&self, slot: SlotId) -> TokenStream {
        let name = &self.slots[slot];
        match self.machine.slots[slot].cursor {
            Cursor::Lane(_) => quote!(self.#name),
            Cursor::Item(_) => quote!(item.#name),
        }
    }

    /// The statements that park the branch and report `fault`.
    pub fn fail(&self, site: Site, fault: TokenStream) -> TokenStream {
        let (park, activity) = (
            site.park.map(|(cursor, state)| self.set(cursor, state)),
            self.activity(site.activity),
        );
        if site.is_recovery {
            quote!(#park return #activity.failed(error);)
        } else {
            self.shared.uses.faults.set(true);
            quote!(#park return #activity.fault(Fault::#fault);)
        }
    }

    /// The number by which a fault refers to the data with this name.
    pub fn subject(&self, name: String) -> Literal {
        let mut subjects = self.fault_subjects.borrow_mut();
        let next = subjects.len();
        number(*subjects.or_insert(name, next))
    }
}

/// A transition goes by its id, or by its ends if that is only a number, as in exports.
fn transition_names(workflow: &Workflow) -> Table<TransitionId, Ident> {
    let mut variants = Namer::new(Case::Pascal, &[]);
    workflow.graph.transitions.map(|transition| {
        if transition.id.contains(char::is_alphabetic) {
            return variants.name(&transition.id);
        }
        let [from, to] = [transition.from, transition.to].map(|end| workflow.activity_name(end));
        variants.name(&format!("{from} to {to}"))
    })
}
