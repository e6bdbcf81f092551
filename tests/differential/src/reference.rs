//! The interpreter's host, which describes each call as the glue of a generated machine does.

use workflow_compiler::model::{
    self, Allocation, Answer, MethodId, Program, TransitionId, WorkflowId,
};
use workflow_compiler::table::Id;
use workflow_sim::{Action, Host, Message, Notification, Site, Task, Time, Trace, Value, Work};

use crate::tree::group;
use crate::{Callee, Failure, FromTree, ToTree, Tree, World};

/// The interpreter's side of a comparison.
pub struct Reference {
    pub(crate) world: World,
    /// The transitions that have been followed.
    pub followed: Vec<(WorkflowId, TransitionId)>,
}

pub fn site_name(program: &Program, site: Site) -> String {
    let workflow = &program.workflows[site.workflow];
    format!("{}/{}", workflow.name, workflow.graph.nodes[site.activity].id)
}

impl Reference {
    fn method(
        &mut self,
        method: MethodId,
        work: Option<Tree>,
        arguments: &[Value],
    ) -> Result<Option<Value>, Failure> {
        let program = &self.world.program;
        let pairs = program.methods[method].parameters.iter().zip(arguments);
        let arguments = pairs.map(|(it, value)| Tree::shaped(program, it.shape, Some(value)));
        let arguments = work.into_iter().chain(arguments).collect();
        self.world.reply(Callee::Method(method.index()), arguments)
    }

    fn notification(&self, notification: &Notification) -> Tree {
        let Notification { site, definition, subject, body, actions } = notification;
        let (site, target) =
            (site_name(&self.world.program, *site), target(&definition.allocation));
        group![site, subject, body, target, definition.delivery_mechanism, actions]
    }

    fn question(&self, task: &Task) -> Option<Tree> {
        let program = &self.world.program;
        let activity = &program.workflows[task.site.workflow].activities[task.site.activity];
        let model::Work::Wait(wait) = &activity.work else { return None };
        let decision = program.events[wait.triggers.first()?.event].decision.as_ref()?;
        let (form, choices) = match &decision.answer {
            Answer::One(choices) => ("one", &choices[..]),
            Answer::Many(choices) => ("many", &choices[..]),
            Answer::Free(_) => ("free", &[][..]),
        };
        Some(group![task.question, form, Vec::from_iter(choices.iter().map(|choice| &choice.name))])
    }
}

impl Host for Reference {
    type Error = Failure;

    fn call(&mut self, method: MethodId, arguments: &[Value]) -> Result<Option<Value>, Failure> {
        self.method(method, None, arguments)
    }

    fn allocate(&mut self, id: MethodId, work: &Work, values: &[Value]) -> Result<bool, Failure> {
        let work = match work {
            Work::Task(task) => task.to_tree(),
            Work::Notification(notification) => self.notification(notification),
        };
        Ok(self.method(id, Some(work), values)? == Some(Value::Bool(true)))
    }

    fn reserve_task_id(&mut self) -> Result<i64, Failure> {
        self.world.answer(Callee::ReserveTaskId, Vec::new()).map(i64::from_tree)
    }

    fn create_task(&mut self, task: &Task) -> Result<i64, Failure> {
        let Task { definition, subject, actions, priority, initial_comment, .. } = task;
        let (site, target) =
            (site_name(&self.world.program, task.site), target(&definition.allocation));
        let flags = group![
            task.reserved_id,
            definition.allows_deadline_override,
            definition.allows_forwarding
        ];
        let details =
            group![priority, definition.administration_sid, initial_comment, task.business_objects];
        let task = group![site, subject, target, actions, flags, details, self.question(task)];
        self.world.answer(Callee::CreateTask, vec![task]).map(i64::from_tree)
    }

    fn assign_task(&mut self, task: i64, target: &str) -> Result<bool, Failure> {
        let arguments = vec![task.to_tree(), target.to_tree()];
        Ok(self.world.reply(Callee::AssignTask, arguments)? == Some(Value::Bool(true)))
    }

    fn close_task(&mut self, task: i64) -> Result<(), Failure> {
        self.world.reply(Callee::CloseTask, vec![task.to_tree()]).map(drop)
    }

    fn notify(&mut self, notification: &Notification) -> Result<(), Failure> {
        self.world.reply(Callee::Notify, vec![self.notification(notification)]).map(drop)
    }

    fn now(&mut self) -> Time {
        self.world.clock
    }

    fn is_transient(&self, error: &Failure) -> bool {
        *error != Failure::Permanent
    }

    fn trace(&mut self, trace: Trace<'_, Failure>) {
        let name = |site| site_name(&self.world.program, site);
        let observation = match trace {
            Trace::Followed(workflow, transition) => {
                self.followed.push((workflow, transition));
                let workflow = &self.world.program.workflows[workflow];
                (
                    "followed",
                    format!("{}/{}", workflow.name, workflow.graph.transitions[transition].id),
                )
            }
            Trace::Recovered(site, _) => ("recovered", name(site)),
            Trace::Expired(site) => ("expired", name(site)),
            Trace::Interrupted(site) => ("interrupted", name(site)),
            Trace::Unassigned(site) => ("unassigned", name(site)),
            _ => return,
        };
        self.world.note(observation.to_tree());
    }
}

fn target(allocation: &Option<Allocation>) -> Option<&String> {
    if let Some(Allocation::Target(target)) = allocation { Some(target) } else { None }
}

impl ToTree for Message<'_> {
    fn to_tree(&self) -> Tree {
        group![self.text.translations, self.parameters]
    }
}

impl ToTree for Action<'_> {
    fn to_tree(&self) -> Tree {
        let model::Action { page, is_principal, opens_modal, .. } = self.definition;
        group![page, is_principal, opens_modal, self.caption, self.parameters]
    }
}
