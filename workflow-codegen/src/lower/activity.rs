//! The steps of the activities that do not wait, and the transitions between activities.

use workflow_core::lean::{LeanIterator, LeanVec};
use workflow_core::model::{
    ActivityId, Call, Loop, Notification, Output, Role, TransitionId, Type, Work,
};

use super::Lowering;
use super::code::{
    Block, HostCall, ListSource, NewList, Observation, Request, Source, Stmt, Subject, Term, Update,
};
use super::condition::Ending;
use super::machine::{Cursor, Fixed, Label, Name};
use super::split::Going;

impl<'m> Lowering<'m> {
    pub(super) fn activity(&mut self, id: ActivityId) {
        let (node, activity) = (&self.workflow.graph.nodes[id], &self.workflow.activities[id]);
        let mut at = self.starts[id];
        if !matches!(activity.work, Work::Wait(_)) {
            self.notify(&mut at, Name::new(id, "notify"), id, activity.notification.as_ref());
        }
        match (&activity.work, node.role) {
            (Work::Wait(wait), _) => self.wait(id, wait),
            (Work::Call(call), _) => self.call(at, id, call),
            (Work::Subflow(subflow), _) => self.subflow(at, id, subflow),
            (Work::Loop(repeat), Role::LoopBegin(end)) => self.loop_begin(at, id, end, repeat),
            (_, Role::LoopEnd(begin)) => self.loop_end(at, id, begin),
            (_, Role::End) => {
                self.define(at, vec![Stmt::Set(Cursor::ROOT, Fixed::Done.into()), Stmt::Return]);
            }
            _ => self.define(at, vec![Stmt::goto(self.splits[id])]),
        }
        self.define_split(id);
        for &transition in &node.outgoing {
            self.follow(transition);
        }
    }

    fn follow(&mut self, id: TransitionId) {
        let transition = &self.workflow.graph.transitions[id];
        let mut at = self.follows[id];
        if !self.forks.contains_key(&transition.from) {
            self.close_own_task(&mut at, transition.from);
        }
        let branch = self.branch(at);
        let join = self.branches.fork(branch).and_then(|fork| self.workflow.structure.joins[fork]);
        let mut body = vec![Stmt::Observe(Observation::Followed(id))];
        if let Some(&outermost) = self.branches.cancelled_by(self.workflow, id).last() {
            body.push_all(self.cancel(outermost, transition.to));
        } else if join == Some(transition.to) {
            body.push(Stmt::Set(self.cursor(at), Fixed::Done.into()));
            body.push(Stmt::Leave(self.branches.depth(branch) - 1));
        } else {
            body.push(Stmt::goto(self.starts[transition.to]));
        }
        self.define(at, body);
    }

    pub(super) fn host(
        &mut self,
        id: ActivityId,
        at: Label,
        request: Request<'m>,
        binds: bool,
    ) -> Stmt<'m> {
        Stmt::Host(Box::new(HostCall {
            request,
            site: self.site(id, at),
            binds,
            recovery: Vec::new(),
        }))
    }

    pub(super) fn notify(
        &mut self,
        at: &mut Label,
        name: Name,
        id: ActivityId,
        notification: Option<&'m Notification>,
    ) {
        if let Some(notification) = notification {
            self.step(at, name, |this, at| {
                vec![this.host(id, at, Request::Notify(notification), false)]
            });
        }
    }

    fn call(&mut self, at: Label, id: ActivityId, call: &'m Call) {
        self.machine.functions[at].name = Name::new(id, "");
        let site = self.site(id, at);
        let recovery = self.recovery(id, site);
        let binds = self.program.methods[call.method].result.is_some();
        let request = Request::Method(call);
        let mut body = vec![Stmt::Host(Box::new(HostCall { request, site, binds, recovery }))];
        body.push_all(self.store_result(call));
        body.push_all(self.split(id, Ending::Returned(call.method), Going::Tail));
        self.define(at, body);
    }

    fn store_result(&self, call: &'m Call) -> Block<'m> {
        let term = |source, attribute| Term { source, ty: self.workflow.attributes[attribute].ty };
        let (mut values, mut lists) = (Vec::new(), Vec::new());
        for (number, output) in call.outputs.iter().enumerate() {
            match output {
                Output::Value { path, to } => {
                    let value = term(Source::Result(call.method, path), to.attribute);
                    values.push(Stmt::Store(Subject::Own, to, value));
                }
                Output::List { path, to, columns } => {
                    let columns = columns.iter().map(|(field, attribute)| {
                        (*attribute, term(Source::ResultItem(call.method, path, field), *attribute))
                    });
                    let source = ListSource::Result(call.method, path);
                    let list = NewList {
                        source,
                        of: Subject::Own,
                        list: *to,
                        columns: columns.collect_vec(),
                    };
                    lists.push(Stmt::LetList(number, Box::new(list)));
                    lists.push(Stmt::StoreList(Subject::Own, *to, number));
                }
            }
        }
        values.append(&mut lists);
        values
    }

    fn loop_begin(&mut self, mut at: Label, id: ActivityId, end: ActivityId, repeat: &'m Loop) {
        if let Some(&counter) = self.machine.counters.get(&id) {
            let zero = Term { source: Source::Literal(Type::INT32.zero()), ty: Type::INT32 };
            self.step(&mut at, Name::new(id, "enter"), |_, _| {
                vec![Stmt::Slot(counter, Update::To(zero))]
            });
            // The test reads the count, so it lies inside the loop.
            self.machine.functions[at].scope = self.machine.functions[self.splits[id]].scope;
        }
        if repeat.tests_first {
            self.loop_test(at, id, id, end, repeat);
        } else {
            self.define(at, vec![Stmt::goto(self.splits[id])]);
        }
    }

    fn loop_end(&mut self, mut at: Label, id: ActivityId, begin: ActivityId) {
        if let Some(&counter) = self.machine.counters.get(&begin) {
            self.step(&mut at, Name::new(id, "count"), |_, _| {
                vec![Stmt::Slot(counter, Update::Increment)]
            });
        }
        if let Work::Loop(repeat) = &self.workflow.activities[begin].work {
            self.loop_test(at, id, begin, id, repeat);
        }
    }

    fn loop_test(
        &mut self,
        at: Label,
        id: ActivityId,
        begin: ActivityId,
        end: ActivityId,
        repeat: &'m Loop,
    ) {
        self.machine.functions[at].name = Name::new(id, "test");
        let test = self.test(&repeat.condition.formula, id, at, Ending::Unknown);
        let mut body = test.then(vec![Stmt::goto(self.splits[begin])]);
        if !super::code::ends(&body) {
            body.push(Stmt::goto(self.splits[end]));
        }
        self.define(at, body);
    }
}
