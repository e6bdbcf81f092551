//! Control flow: entering and leaving activities, loops, forks, joins and cancelling.

use std::collections::VecDeque;

use workflow_compiler::model::{ActivityId, Role, Scope, ScopeId, TransitionId, Work};

use super::branch::{Branch, BranchState, Path, Step, below};
use super::turn::{Stepped, Turn};
use crate::{Error, Fault, Host, Site, Status, Trace, Verdict};

impl<'p, H: Host> Turn<'_, 'p, H> {
    pub(super) fn enter(&mut self, path: &[usize], activity: ActivityId) {
        self.branch(path).site.activity = activity;
        let site = self.site(path);
        self.host.trace(Trace::Entered(site));
        self.branch(path).reserved_task = None;
        self.branch(path).ending = None;
        let Work::Wait(wait) = &self.activity(path).work else {
            return self.go(path, Step::Notify);
        };
        let first = if wait.task.is_some() { Step::CreateTask } else { Step::Notify };
        let Some(list) = wait.each else { return self.go(path, first) };
        let items = 0..self.process(path).data.list(list).len();
        let model = Branch::new(self.branch(path).process.clone(), site, first);
        self.go(path, Step::Choose);
        self.fork(path, items.map(|item| Branch { occurrence: Some(item), ..model.clone() }));
    }

    pub(super) fn notify(&mut self, path: &[usize]) -> Stepped<H> {
        let (site, activity) = (self.site(path), self.activity(path));
        if let Some(notification) = &activity.notification {
            self.send(path, notification)?;
        }
        let next = match (&activity.work, self.workflow(path).graph.nodes[site.activity].role) {
            (_, Role::End) => {
                self.host.trace(Trace::Completed(site.workflow));
                self.end(path);
                return Ok(());
            }
            (_, Role::LoopEnd(begin)) => {
                *self.process(path).loop_counts.entry(begin).or_default() += 1;
                Step::TestLoop
            }
            (Work::Loop(repetition), _) => {
                self.process(path).loop_counts.insert(site.activity, 0);
                if repetition.tests_first { Step::TestLoop } else { Step::Choose }
            }
            (Work::Nothing, _) => Step::Choose,
            (Work::Call(_), _) => Step::Call,
            (Work::Wait(_), _) => Step::Open,
            (Work::Subflow(_), _) => Step::StartChild,
        };
        self.go(path, next);
        Ok(())
    }

    pub(super) fn test_loop(&mut self, path: &[usize]) -> Stepped<H> {
        let (site, workflow) = (self.site(path), self.workflow(path));
        let (begin, end) = match workflow.graph.nodes[site.activity].role {
            Role::LoopBegin(end) => (site.activity, end),
            Role::LoopEnd(begin) => (begin, site.activity),
            _ => unreachable!("only the ends of a loop test it"),
        };
        let Work::Loop(repetition) = &workflow.activities[begin].work else {
            unreachable!("a loop-begin has a loop")
        };
        let (verdict, findings) = self.instance.reader(path).judge(&repetition.condition.formula);
        self.host.trace(Trace::LoopTested(Site { activity: begin, ..site }, &verdict, &findings));
        self.branch(path).site.activity = match verdict {
            Verdict::Failed(fault) => return Err(Error::Fault(site, fault)),
            Verdict::Eligible => begin,
            _ => end,
        };
        self.go(path, Step::Choose);
        Ok(())
    }

    pub(super) fn choose(&mut self, path: &[usize]) -> Stepped<H> {
        self.try_to_choose(path).map_err(|fault| Error::Fault(self.site(path), fault))
    }

    pub(super) fn try_to_choose(&mut self, path: &[usize]) -> Result<(), Fault> {
        let workflow = self.site(path).workflow;
        let chosen = self.instance.reader(path).choose(|transition, verdict, findings| {
            self.host.trace(Trace::Tested(workflow, transition, verdict, findings));
        })?;
        self.go(path, Step::Leave(chosen));
        Ok(())
    }

    pub(super) fn leave(&mut self, path: &[usize], transitions: &[TransitionId]) -> Stepped<H> {
        if let Some(task) = self.branch(path).task {
            self.ask(path, |host| host.close_task(task))?;
            self.branch(path).task = None;
        }
        let scopes = &self.workflow(path).structure.transition_scopes;
        match *transitions {
            [] => self.end(path),
            [only] if self.path_length(path, scopes[only]) == path.len() => {
                self.go(path, Step::Follow(only));
            }
            _ => {
                let (process, site) = (self.branch(path).process.clone(), self.site(path));
                let start = |&first| Branch::new(process.clone(), site, Step::Follow(first));
                self.go(path, Step::Join);
                self.fork(path, transitions.iter().map(start));
            }
        }
        Ok(())
    }

    pub(super) fn follow(&mut self, path: &[usize], id: TransitionId) {
        let workflow = self.workflow(path);
        let transition = &workflow.graph.transitions[id];
        self.host.trace(Trace::Followed(self.site(path).workflow, id));
        let scope = workflow.structure.activity_scopes[transition.to];
        let onward = &path[..self.path_length(path, scope)];
        if transition.cancels {
            return self.cancel(onward, Step::CleanUp(transition.to));
        }
        self.go(onward, Step::Enter(transition.to));
        if onward != path {
            self.end(path);
        }
    }

    /// How long the paths of the branches in `scope` are, in the process of the branch at `path`.
    fn path_length(&self, path: &[usize], scope: ScopeId) -> usize {
        let structure = &self.workflow(path).structure;
        let is_branch = |&scope: &ScopeId| matches!(structure.scopes[scope], Scope::Branch { .. });
        self.instance.branches[path].process.len()
            + structure.enclosing(scope).filter(is_branch).count()
    }

    /// Starts branches below the one at `path`, which rests until they have ended.
    pub(super) fn fork(&mut self, path: &[usize], branches: impl IntoIterator<Item = Branch<'p>>) {
        for (position, branch) in branches.into_iter().enumerate() {
            self.rest(path, BranchState::Joining);
            self.instance.branches.insert(below(path, position), branch);
            self.agenda.insert(below(path, position));
        }
    }

    fn end(&mut self, path: &[usize]) {
        self.instance.branches.remove(path);
        self.agenda.remove(path);
        let Some((_, parent)) = path.split_last() else {
            self.instance.status = Status::Complete;
            return;
        };
        if self.instance.family(parent).nth(1).is_some() {
            let Branch { site, step, .. } = &self.instance.branches[parent];
            let activity = if let Step::Enter(join) = *step { join } else { site.activity };
            self.host.trace(Trace::Joining(Site { activity, ..*site }));
        } else {
            self.agenda.insert(parent.to_vec());
        }
    }

    /// Replaces the branch at `path` and all below it with one that has their tasks to close.
    pub(super) fn cancel(&mut self, path: &[usize], step: Step) {
        let mut heir = Branch::new(self.branch(path).process.clone(), self.site(path), step);
        let mut orphans = VecDeque::new();
        for member in Vec::from_iter(self.instance.family(path).cloned()) {
            self.agenda.remove(&member);
            let Some(branch) = self.instance.branches.remove(&member) else { continue };
            if matches!(branch.state, BranchState::Waiting | BranchState::Parked) {
                self.host.trace(Trace::Cancelled(branch.site));
            }
            orphans.extend(branch.orphans);
            orphans.extend(branch.task.map(|task| (branch.site, task)));
        }
        let is_below = |other: &Path| other.len() > path.len() && other.starts_with(path);
        self.instance.processes.retain(|process, _| !is_below(process));
        (heir.orphans, heir.state) = (orphans, BranchState::Released);
        self.instance.branches.insert(path.to_vec(), heir);
        self.agenda.insert(path.to_vec());
    }

    pub(super) fn interrupt(&mut self, path: &[usize]) {
        self.host.trace(Trace::Interrupted(self.site(path)));
        self.go(path, Step::CleanUp(self.site(path).activity));
    }

    pub(super) fn clean_up(&mut self, path: &[usize], target: ActivityId) -> Stepped<H> {
        self.close_orphans(path)?;
        self.go(path, Step::Enter(target));
        Ok(())
    }

    fn close_orphans(&mut self, path: &[usize]) -> Stepped<H> {
        while let Some(&(site, task)) = self.branch(path).orphans.front() {
            self.host.close_task(task).map_err(|error| Error::Host(site, error))?;
            self.branch(path).orphans.pop_front();
        }
        Ok(())
    }

    pub(super) fn finish_abort(&mut self, path: &[usize]) -> Stepped<H> {
        self.close_orphans(path)?;
        self.end(path);
        self.instance.status = Status::Aborted;
        Ok(())
    }
}
