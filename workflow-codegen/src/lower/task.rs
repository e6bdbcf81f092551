//! Creating, allocating and closing the task of a manual activity or a decision.

use workflow_core::model::{ActivityId, Allocation, Task, Work};

use super::Lowering;
use super::code::{Observation, Request, Stmt, Test, Update};
use super::machine::{Cursor, Label, Live, Name, SlotId, SlotKind};

impl<'m> Lowering<'m> {
    pub(super) fn task(&mut self, at: &mut Label, id: ActivityId, task: &'m Task) {
        let (slot, owner) = self.declare_task(id, self.cursor(*at));

        if task.shows_own_id() {
            self.step(at, Name::new(id, "reserve task"), |this, at| {
                vec![
                    this.host(id, at, Request::ReserveTaskId, true),
                    Stmt::Slot(slot, Update::TaskId),
                ]
            });
        }
        self.step(at, Name::new(id, "create task"), |this, at| {
            if task.shows_own_id() {
                let live = Live::In(vec![this.parked(at)]);
                this.content(Name::new(id, "reserved task"), slot, live);
            }
            let create = this.host(id, at, Request::CreateTask(task), true);
            vec![create, Stmt::Slot(slot, Update::TaskId), Stmt::Slot(owner, Update::Owner(id))]
        });
        let Some(allocation) = &task.allocation else { return };
        let unassigned = vec![Stmt::Observe(Observation::Unassigned(id))];
        let allocate = |this: &mut Self, at, allocation: &'m Allocation, otherwise| {
            vec![
                this.host(id, at, Request::Allocate(allocation), true),
                Stmt::If(Test::Assigned.negated(), otherwise),
            ]
        };
        let Some(fallback) = &self.workflow.failure_allocation else {
            return self.step(at, Name::new(id, "allocate"), |this, at| {
                allocate(this, at, allocation, unassigned)
            });
        };
        let second = self.function_beside(*at, Name::new(id, "reallocate"));
        self.step(at, Name::new(id, "allocate"), |this, at| {
            allocate(this, at, allocation, vec![Stmt::goto(second)])
        });
        let mut body = allocate(self, second, fallback, unassigned);
        body.push(Stmt::goto(*at));
        self.define(second, body);
    }

    /// The slots for the task of `id`, whose steps run at `cursor`.
    fn declare_task(&mut self, id: ActivityId, cursor: Cursor) -> (SlotId, SlotId) {
        let is_first = !self.shared_slots.contains_key(&(cursor, SlotKind::Task, 0));
        let (task, owner) =
            (self.slot(cursor, SlotKind::Task, 0), self.slot(cursor, SlotKind::TaskOwner, 0));
        if is_first {
            self.on_close(cursor, vec![Stmt::CloseTask(task, owner)]);
        }
        self.machine.tasks.insert(id, task);
        self.content(Name::new(id, "task"), task, Live::Owned(owner));
        (task, owner)
    }

    pub(super) fn close_own_task(&mut self, at: &mut Label, id: ActivityId) {
        let work = &self.workflow.activities[id].work;
        if matches!(work, Work::Wait(wait) if wait.task.is_some() && wait.each.is_none()) {
            let owner = self.slot(self.cursor(*at), SlotKind::TaskOwner, 0);
            self.step(at, self.machine.functions[*at].name.clone(), |this, at| {
                vec![this.host(id, at, Request::CloseTask, false), Stmt::Slot(owner, Update::Empty)]
            });
        }
    }
}
