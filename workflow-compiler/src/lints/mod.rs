//! Finds what is allowed, but can go wrong at run time or cannot be what was meant.
//!
//! A false alarm is a fault, so each lint stays silent where it cannot tell. None of them reckons
//! with setters.

mod blocks;
mod endless;
mod example;
mod exhaustive;
mod parallel;
mod solver;
mod splits;
mod unset;
mod witness;

use std::cell::OnceCell;

use crate::Options;
use crate::diagnostic::{Code, Diagnostic, Level};
use crate::flow::Steps;
use crate::model::{Program, Workflow, WorkflowId};

/// The lints of one workflow, at their default levels. Some that are allowed may be left out.
pub(crate) fn check(program: &Program, workflow: WorkflowId, options: &Options) -> Vec<Diagnostic> {
    let lints = Lints { program, workflow: &program.workflows[workflow], steps: OnceCell::new() };
    let wants = |code: Code| {
        options.levels.get(&code).copied().unwrap_or(code.default_level()) != Level::Allow
    };

    let mut found = Vec::new();
    let dead = splits::check(&lints, wants(Code::NonExhaustiveSplit), &mut found);
    if wants(Code::UnsetRead) {
        found.extend(unset::check(&lints));
    }
    if wants(Code::ParallelWrite) {
        found.extend(parallel::check(&lints));
    }
    if wants(Code::EndlessLoop) {
        found.extend(endless::check(&lints, &dead));
    }
    if wants(Code::NotBlockStructured) {
        found.extend(blocks::check(&lints.workflow.graph));
    }
    found.sort_by_key(|diagnostic| diagnostic.span);
    found
}

/// The workflow that is being checked.
struct Lints<'a> {
    program: &'a Program,
    workflow: &'a Workflow,
    steps: OnceCell<Steps<'a>>,
}

impl<'a> Lints<'a> {
    /// The steps, which many workflows never need.
    fn steps(&self) -> &Steps<'a> {
        self.steps.get_or_init(|| Steps::of(self.workflow))
    }
}
