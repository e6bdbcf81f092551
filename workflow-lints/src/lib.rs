//! Finds what is allowed, but can go wrong at run time or cannot be what was meant.
//!
//! A false alarm is a fault, so each lint stays silent where it cannot tell. None of them reckons
//! with setters.
//!
//! Depend on `workflow-compiler`: this crate has no stable API.

mod blocks;
mod chosen;
mod deadline;
mod dispatch;
mod endless;
mod example;
mod exhaustive;
mod guards;
mod parallel;
mod solver;
mod splits;
mod typos;
mod unset;
mod witness;

use std::cell::OnceCell;

use workflow_core::Options;
use workflow_core::diagnostic::{Code, Diagnostic, Level};
use workflow_core::flow::Steps;
use workflow_core::lean::{LeanIterator, LeanVec};
use workflow_core::map::Set;
use workflow_core::model::{ActivityId, AttributeId, Program, Workflow, WorkflowId};
use workflow_core::table::Table;

/// The lints of some workflows, at their default levels. Some that are allowed may be left out.
pub fn lint(program: &Program, workflows: &[WorkflowId], options: &Options) -> Vec<Diagnostic> {
    let supplied = &unset::supplied_by_parents(program);
    let lints = workflows.iter().map(|&id| Lints {
        program,
        id,
        workflow: &program.workflows[id],
        supplied,
        steps: OnceCell::new(),
        chosen: OnceCell::new(),
    });
    lints.flat_map(|lints| check_one(&lints, options)).collect_vec()
}

fn check_one(lints: &Lints, options: &Options) -> Vec<Diagnostic> {
    let wants = |code: Code| {
        options.levels.get(&code).copied().unwrap_or(code.default_level()) != Level::Allow
    };

    let mut found = dispatch::shadowed_interrupts(lints);
    let dead = splits::check(lints, wants(Code::NonExhaustiveSplit), &mut found);
    if wants(Code::UnsetRead) {
        found.push_all(unset::check(lints));
    }
    if wants(Code::ParallelWrite) {
        found.push_all(parallel::check(lints));
    }
    if wants(Code::EndlessLoop) {
        found.push_all(endless::check(lints, &dead));
    }
    if wants(Code::UnusedDeadline) {
        found.push_all(deadline::check(lints));
    }
    if wants(Code::NotBlockStructured) {
        found.push_all(blocks::check(&lints.workflow.graph));
    }
    Diagnostic::sort(&mut found);
    found
}

/// The workflow that is being checked.
struct Lints<'a> {
    program: &'a Program,
    id: WorkflowId,
    workflow: &'a Workflow,
    /// The attributes of each workflow that some parent passes in.
    supplied: &'a Table<WorkflowId, Set<AttributeId>>,
    steps: OnceCell<Steps<'a>>,
    chosen: OnceCell<Set<AttributeId>>,
}

impl<'a> Lints<'a> {
    /// The steps, which many workflows never need.
    fn steps(&self) -> &Steps<'a> {
        self.steps.get_or_init(|| Steps::of(self.workflow))
    }

    fn chosen(&self) -> &Set<AttributeId> {
        self.chosen.get_or_init(|| chosen::chosen(self.workflow))
    }

    fn name(&self, activity: ActivityId) -> String {
        name(self.workflow, activity)
    }
}

/// An activity in a message: by its id, and by its name too if that is only a number, as in exports.
fn name(workflow: &Workflow, activity: ActivityId) -> String {
    let (id, name) = (&workflow.graph.nodes[activity].id, workflow.activity_name(activity));
    if id == name || id.contains(char::is_alphabetic) {
        format!("`{id}`")
    } else {
        format!("`{id}` ({name})")
    }
}
