//! How an activity chooses its outgoing transitions.

use workflow_core::lean::{LeanIterator, LeanVec};
use workflow_core::model::{ActivityId, Formula, Operand, Outcome, Scope, ScopeId, TransitionId};

use super::Lowering;
use super::code::{Arm, Block, CallKind, Fault, Observation, Site, Stmt, Test, ends};
use super::condition::Ending;
use super::machine::{Class, Entry, Label, Pass, StateId};

/// How the code gets to what a split has chosen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Going {
    /// It is already running in the branch.
    Tail,
    /// It comes from `raise` and goes on directly.
    Directly,
    /// It marks the branch as released, since other waits accept the event first.
    Marking,
}

impl<'m> Lowering<'m> {
    /// The scope in which the activity's split is evaluated.
    pub(super) fn split_scope(&self, id: ActivityId) -> ScopeId {
        let structure = &self.workflow.structure;
        let Some(&first) = self.workflow.graph.nodes[id].outgoing.first() else {
            return structure.activity_scopes[id];
        };
        match structure.scopes[structure.transition_scopes[first]] {
            Scope::Branch { parent, first: start } if start == first => parent,
            _ => structure.transition_scopes[first],
        }
    }

    fn formula(&self, transition: TransitionId) -> Option<&'m Formula> {
        self.workflow.conditions[transition].as_ref().map(|condition| &condition.formula)
    }

    fn reads_outcome(&self, id: ActivityId) -> bool {
        let is_outcome =
            |operand: &Operand| matches!(operand, Operand::Outcome(o) if *o != Outcome::Failed);
        let outgoing = self.workflow.graph.nodes[id].outgoing.iter();
        outgoing
            .filter_map(|&t| self.formula(t))
            .any(|f| f.any_read(&mut |read| is_outcome(&read.operand)))
    }

    pub(super) fn handles_failure(&self, id: ActivityId) -> bool {
        let outgoing = self.workflow.graph.nodes[id].outgoing.iter();
        outgoing.filter_map(|&t| self.formula(t)).any(Formula::handles_failure)
    }

    /// Defines the split for when the outcome does not matter or is gone, if that can happen.
    pub(super) fn define_split(&mut self, id: ActivityId) {
        let label = self.splits[id];
        let can_be_retried = !self.machine.functions[label].parked.is_empty();
        if !self.workflow.graph.nodes[id].outgoing.is_empty()
            && (can_be_retried || !self.reads_outcome(id))
        {
            let body = self.choice(id, Ending::Unknown, Going::Tail);
            self.define(label, body);
        }
    }

    /// The split of an activity that has just ended.
    pub(super) fn split(&mut self, id: ActivityId, ending: Ending, going: Going) -> Block<'m> {
        if going == Going::Marking || self.reads_outcome(id) {
            self.choice(id, ending, going)
        } else {
            self.go(self.splits[id], going)
        }
    }

    /// The transitions that take over when the activity's method fails at `site`.
    pub(super) fn recovery(&mut self, id: ActivityId, site: Site) -> Block<'m> {
        if !self.handles_failure(id) {
            return Vec::new();
        }
        self.choice(id, Ending::Failed(site), Going::Tail)
    }

    fn choice(&mut self, id: ActivityId, ending: Ending, going: Going) -> Block<'m> {
        let has_failed = matches!(ending, Ending::Failed(_));
        let test = |this: &mut Self, transition| match this.formula(transition) {
            formula if has_failed && !formula.is_some_and(Formula::handles_failure) => {
                Test::Known(false)
            }
            Some(formula) => this.test(formula, id, this.splits[id], ending),
            None => Test::Known(true),
        };
        let go = |this: &mut Self, label| {
            let observation = has_failed.then_some(Stmt::Observe(Observation::Recovered(id)));
            observation.into_iter().chain(this.go(label, going)).collect::<Block<'m>>()
        };

        let outgoing = &self.workflow.graph.nodes[id].outgoing;
        let (mut body, mut arms) = (Vec::new(), Vec::new());
        if let Some(fork) = self.forks.get(&id).map(|fork| fork.start) {
            let tests = outgoing.iter().map(|&transition| test(self, transition)).collect_vec();
            let any_chosen = self.choose_branches(id, tests, &mut body);
            arms.push((any_chosen, go(self, fork)));
        } else {
            for &transition in outgoing {
                let test = test(self, transition);
                let is_last = test.is(true) || matches!(test, Test::Fail(..));
                if !test.is(false) {
                    arms.push((test, go(self, self.follows[transition])));
                }
                if is_last {
                    break;
                }
            }
        }
        if !has_failed && !arms.last().is_some_and(|(test, _)| test.is(true)) {
            let stuck = Stmt::Fail(self.site(id, self.splits[id]), Fault::NoEligibleTransition);
            arms.push((Test::Known(true), vec![stuck]));
        }
        for (test, arm) in &mut arms {
            if let Test::Fail(site, fault) = *test {
                (*test, *arm) = (Test::Known(true), vec![Stmt::Fail(site, fault)]);
            }
        }
        if let Some(last) = arms.iter().position(|(test, _)| test.is(true)) {
            arms.truncate(last + 1);
        }
        if arms.len() > 1 {
            body.push(Stmt::Choose(arms));
        } else if let Some((test, arm)) = arms.pop() {
            body.push_all(test.then(arm));
        }
        debug_assert!(has_failed || ends(&body));
        body
    }

    pub(super) fn go(&mut self, label: Label, going: Going) -> Block<'m> {
        match going {
            Going::Tail => vec![Stmt::goto(label)],
            Going::Directly => vec![Stmt::Call(label, CallKind::Enter), Stmt::Return],
            Going::Marking => {
                vec![Stmt::Set(self.cursor(label), self.released(label)), Stmt::Return]
            }
        }
    }

    /// The state of a branch that has accepted an event and continues at `label`.
    fn released(&mut self, label: Label) -> StateId {
        if let Some(&state) = self.continuations.get(&label) {
            return state;
        }
        let state =
            self.state(label, self.machine.functions[label].name.with("released"), Class::Released);
        self.continuations.insert(label, state);
        for pass in [Pass::Released, Pass::Ready] {
            self.sweep(
                Entry::Advance(pass),
                Arm::new(state, vec![Stmt::Call(label, CallKind::Enter)]),
            );
        }
        state
    }
}
