//! Decides the states, the storage and the control flow of a workflow's machine.
//!
//! Every step of an activity first becomes a function of its own that ends by jumping to the next.
//! [`link`] then merges them into straight-line code. A state is written where a branch rests,
//! fails, forks or returns to a dispatch loop, and before each await.

mod activity;
mod branches;
mod cancel;
pub mod code;
mod condition;
mod counters;
pub mod data;
mod deadline;
mod deliver;
mod entries;
mod event;
mod fork;
mod limits;
mod link;
pub mod machine;
mod pack;
mod parallel;
mod split;
mod subflow;
mod switch;
mod task;
mod wait;

use workflow_core::map::{Groups, Map, Set};
use workflow_core::model::{
    ActivityId, EventId, Program, Read, ScopeId, TransitionId, Type, Workflow, WorkflowId,
};
use workflow_core::table::Table;
use workflow_core::{Concurrency, Options};

use branches::Branches;
use code::{Arm, Block, Site, Source, Stmt, Subject, Term};
use data::Data;
use limits::Limits;
use machine::{
    Class, Content, Cursor, Entry, Fixed, Function, Kind, Label, Live, Machine, Name, Pass, Slot,
    SlotId, SlotKind, State, StateId,
};
pub use subflow::Kinship;

/// The machine for each workflow of `program`.
pub fn lower<'m>(
    program: &'m Program,
    data: &'m Table<WorkflowId, Data>,
    kinship: &'m Table<WorkflowId, Kinship>,
    options: &Options,
) -> Table<WorkflowId, Machine<'m>> {
    program
        .workflows
        .ids()
        .map(|id| Lowering::new(program, id, data, kinship, options).run())
        .collect()
}

/// A machine under construction.
struct Lowering<'m> {
    program: &'m Program,
    workflow: &'m Workflow,
    id: WorkflowId,
    data: &'m Table<WorkflowId, Data>,
    kinship: &'m Table<WorkflowId, Kinship>,
    limits: &'static Limits,
    has_snapshots: bool,
    is_supervised: bool,
    branches: Branches,
    machine: Machine<'m>,
    /// Where each activity begins.
    starts: Table<ActivityId, Label>,
    /// Where each activity evaluates its split without its outcome.
    splits: Table<ActivityId, Label>,
    /// Where each transition is followed.
    follows: Table<TransitionId, Label>,
    /// Whether each wait only marks its branch as released, instead of going on directly.
    marks: Table<ActivityId, bool>,
    forks: Map<ActivityId, fork::Fork>,
    /// The states that a branch of the root is in for as long as its block is open.
    lasts_with_block: Set<StateId>,
    /// The state that makes a released branch continue at a function.
    continuations: Map<Label, StateId>,
    shared_slots: Map<(Cursor, SlotKind, usize), SlotId>,
    /// What each lane or parallel activity has to close when it is cancelled, by cursor.
    closers: Vec<(Cursor, Label)>,
    /// What each entry does in each state.
    sweeps: Map<Entry, Vec<Arm<'m>>>,
    /// What each event does in the waits that go on directly.
    deliveries: Vec<(EventId, Arm<'m>)>,
    /// What the events of the interrupts do.
    interrupts: Groups<EventId, Stmt<'m>>,
    /// Reports the events of the interrupts as awaited.
    awaited_interrupts: Block<'m>,
    /// The state in which a lane runs the occurrences in each slot.
    containers: Map<SlotId, StateId>,
    /// The functions that move one occurrence of a parallel activity.
    item_sweeps: Map<(SlotId, Pass), Label>,
    /// Forgets which deadlines were just set.
    ageing: Block<'m>,
    /// What each timer does when it is due.
    timers: Vec<Block<'m>>,
    /// The numbers of those that are never set together with another.
    lone_timers: Set<usize>,
}

impl<'m> Lowering<'m> {
    fn new(
        program: &'m Program,
        id: WorkflowId,
        data: &'m Table<WorkflowId, Data>,
        kinship: &'m Table<WorkflowId, Kinship>,
        options: &Options,
    ) -> Self {
        let workflow = &program.workflows[id];
        let branches = Branches::of(workflow);
        Self {
            program,
            workflow,
            id,
            data,
            limits: if options.concurrency == Concurrency::Sync {
                &Limits::SYNC
            } else {
                &Limits::ASYNC
            },
            has_snapshots: options.serde,
            is_supervised: options.is_supervised(),
            machine: Machine {
                lanes: branches.lanes,
                is_child: kinship[id].is_child,
                ..Machine::default()
            },
            kinship,
            branches,
            starts: Table::default(),
            splits: Table::default(),
            follows: Table::default(),
            marks: Table::default(),
            forks: Map::new(),
            lasts_with_block: Set::new(),
            continuations: Map::new(),
            shared_slots: Map::new(),
            closers: Vec::new(),
            sweeps: Map::new(),
            deliveries: Vec::new(),
            interrupts: Groups::new(),
            awaited_interrupts: Vec::new(),
            containers: Map::new(),
            item_sweeps: Map::new(),
            ageing: Vec::new(),
            timers: Vec::new(),
            lone_timers: Set::new(),
        }
    }

    fn run(mut self) -> Machine<'m> {
        self.declare();
        for activity in self.workflow.graph.nodes.ids() {
            self.activity(activity);
        }
        self.interrupts();
        self.joins();
        self.note_lasting_waits();
        self.entries();
        self.link();
        self.machine.fires_one_timer = self.fires_one_timer();
        self.note_counters();
        self.note_parents();
        self.pack_lanes();
        self.share_children();
        self.machine
    }

    /// Creates what activities refer to before it is their turn.
    fn declare(&mut self) {
        let Workflow { graph, structure, .. } = self.workflow;
        let root = Branches::root();
        for (words, class) in Fixed::ALL.map(Fixed::describe) {
            let name = Name::global(words);
            self.machine.states.push(State {
                name,
                class,
                cursor: Cursor::ROOT,
                scope: root,
                parent: None,
                is_restless: false,
            });
        }
        for (id, &scope) in structure.activity_scopes.iter() {
            let start = self.function_in(scope, Name::new(id, ""));
            let split = self.function_in(self.split_scope(id), Name::new(id, "split"));
            self.starts.push(start);
            self.splits.push(split);
        }
        for (id, transition) in graph.transitions.iter() {
            let name = Name::new(transition.from, format!("via {}", transition.id));
            let follow = self.function_in(structure.transition_scopes[id], name);
            self.follows.push(follow);
        }
        self.marks = self.marking_waits();
        self.declare_forks();
        self.declare_counters();
    }

    fn function_in(&mut self, scope: ScopeId, name: Name) -> Label {
        self.machine.functions.push(Function {
            name,
            kind: Kind::Step,
            scope,
            cursor: Cursor::Lane(self.branches.lane(self.branches.of[scope])),
            body: Vec::new(),
            parked: Vec::new(),
            skips: false,
            repeats: false,
            expects: Vec::new(),
        })
    }

    /// A new function that runs where `other` does.
    fn function_beside(&mut self, other: Label, name: Name) -> Label {
        let label = self.function_in(self.machine.functions[other].scope, name);
        self.machine.functions[label].cursor = self.cursor(other);
        label
    }

    /// A new function of the root.
    fn function_of(&mut self, kind: Kind, name: Name) -> Label {
        let label = self.function_in(Branches::root(), name);
        self.machine.functions[label].kind = kind;
        label
    }

    fn define(&mut self, label: Label, body: Block<'m>) {
        self.machine.functions[label].body = body;
    }

    /// Makes `at` the step `name` with the statements of `build`, and moves `at` to the next one.
    fn step(
        &mut self,
        at: &mut Label,
        name: Name,
        build: impl FnOnce(&mut Self, Label) -> Block<'m>,
    ) {
        let label = *at;
        *at = self.function_beside(label, name.with("done"));
        self.machine.functions[label].name = name;
        let mut body = build(self, label);
        body.push(Stmt::goto(*at));
        self.define(label, body);
    }

    fn cursor(&self, label: Label) -> Cursor {
        self.machine.functions[label].cursor
    }

    fn branch(&self, label: Label) -> ScopeId {
        self.branches.of[self.machine.functions[label].scope]
    }

    /// The split of the outermost parallel block around `scope`.
    fn outermost_fork(&self, scope: ScopeId) -> Option<ActivityId> {
        self.workflow
            .structure
            .enclosing(scope)
            .filter_map(|scope| self.branches.fork(scope))
            .last()
    }

    /// A new state of the branch that `label` runs in.
    fn state(&mut self, label: Label, name: Name, class: Class) -> StateId {
        let Function { cursor, scope, .. } = self.machine.functions[label];
        self.machine.states.push(State {
            name,
            class,
            cursor,
            scope,
            parent: None,
            is_restless: false,
        })
    }

    /// The state in which `retry` continues at `label`.
    fn parked(&mut self, label: Label) -> StateId {
        if let Some(&state) = self.machine.functions[label].parked.first() {
            return state;
        }
        let state =
            self.state(label, self.machine.functions[label].name.with("failed"), Class::Parked);
        self.machine.functions[label].parked.push(state);
        state
    }

    /// The site for a failure of `activity` that `retry` takes up at `label`.
    fn site(&mut self, activity: ActivityId, label: Label) -> Site {
        Site { activity, park: Some((self.cursor(label), self.parked(label))), is_recovery: false }
    }

    /// Like [`Self::site`], but the step gets no state unless it can fail.
    fn site_if(&mut self, can_fail: bool, activity: ActivityId, label: Label) -> Site {
        if can_fail {
            self.site(activity, label)
        } else {
            Site { activity, park: None, is_recovery: false }
        }
    }

    /// `read` as a `ty`, in the step at `label`.
    fn read(&mut self, activity: ActivityId, label: Label, read: &'m Read, ty: Type) -> Term<'m> {
        let site = self.site_if(
            self.data[self.id].can_fail(read) || !read.ty.widens_to(ty),
            activity,
            label,
        );
        Term { source: Source::Read(Subject::Own, read, site), ty }
    }

    /// The slot with this number among those of its kind at `cursor`.
    fn slot(&mut self, cursor: Cursor, kind: SlotKind, number: usize) -> SlotId {
        let slots = &mut self.machine.slots;
        *self
            .shared_slots
            .or_insert_with((cursor, kind, number), || slots.push(Slot { kind, cursor }))
    }

    fn content(&mut self, name: Name, slot: SlotId, live: Live) {
        self.machine.contents.push(Content { name, slot, live });
    }

    /// Makes `entry` run the arm when it finds a branch in the arm's state.
    fn sweep(&mut self, entry: Entry, arm: Arm<'m>) {
        self.sweeps.or_default(entry).push(arm);
    }
}
