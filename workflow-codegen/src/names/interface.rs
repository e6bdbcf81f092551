//! The names of host methods, structs and events.

use proc_macro2::Ident;
use workflow_core::lean::{LeanIterator, LeanVec};
use workflow_core::map::Map;
use workflow_core::model::{
    Allocation, Answer, Event, EventId, EventValue, Method, MethodId, Notification, Operand,
    Program, Purpose, RecordId, Task, Transfer, Work,
};
use workflow_core::table::Table;

use super::namer::{Case, Namer, spell};

/// The methods that the host needs beside those that the definitions name.
#[derive(Clone, Copy, Default)]
pub struct Services {
    pub tasks: bool,
    pub task_ids: bool,
    pub targets: bool,
    pub notifications: bool,
    pub clock: bool,
}

pub struct MethodNames {
    pub name: Ident,
    pub parameters: Vec<Ident>,
}

pub struct RecordNames {
    pub name: Ident,
    pub fields: Vec<Ident>,
}

pub struct EventNames {
    pub variant: Ident,
    /// For each event field, its name and the name that it is bound to in a pattern.
    pub fields: Vec<(Ident, Ident)>,
    /// The type of a multiple-choice answer, and its variants or fields.
    pub answer: Option<(Ident, Vec<Ident>)>,
}

impl Services {
    pub(super) fn of(program: &Program) -> Self {
        let mut services = Self::default();
        let is_plain = |notification: &Notification| {
            !matches!(notification.allocation, Some(Allocation::Call(_)))
        };
        for workflow in program.workflows.values() {
            for activity in workflow.activities.values() {
                services.notifications |= activity.notification.as_ref().is_some_and(is_plain);
                match &activity.work {
                    Work::Wait(wait) => {
                        services.tasks |= wait.task.is_some();
                        services.task_ids |= wait.task.as_ref().is_some_and(Task::shows_own_id);
                        if let Some(allocation) =
                            wait.task.as_ref().and_then(|task| task.allocation.as_ref())
                        {
                            let mut strategies =
                                workflow.failure_allocation.iter().chain([allocation]);
                            services.targets |= strategies
                                .any(|strategy| matches!(strategy, Allocation::Target(_)));
                        }
                        if let Some(deadline) = &wait.deadline {
                            services.clock = true;
                            services.notifications |=
                                deadline.reminders.iter().any(|r| is_plain(&r.notification));
                        }
                    }
                    Work::Subflow(subflow) => {
                        let is_now = |input: &Transfer| matches!(input, Transfer::Value { from, .. } if from.operand == Operand::Now);
                        services.clock |= subflow.inputs.iter().any(is_now);
                    }
                    _ => {}
                }
            }
        }
        services
    }

    fn method_names(self) -> Vec<&'static str> {
        let methods = [
            ("observe", true),
            ("is_transient", true),
            ("reserve_task_id", self.task_ids),
            ("create_task", self.tasks),
            ("close_task", self.tasks),
            ("assign_task", self.targets),
            ("notify", self.notifications),
            ("now", self.clock),
        ];
        methods.into_iter().filter_map(|(name, is_used)| is_used.then_some(name)).collect_vec()
    }
}

pub fn methods(program: &Program, services: Services) -> Table<MethodId, MethodNames> {
    let plain = program.methods.map(|method| match method.purpose {
        Purpose::Business | Purpose::AllocationFunction => spell(&method.name, Case::Snake),
        Purpose::AllocationRules => spell(&format!("allocate by {}", method.name), Case::Snake),
        Purpose::StartChild => spell(&format!("start {}", method.name), Case::Snake),
    });
    let reserved = services.method_names();
    let mut uses = Map::<&str, usize>::new();
    for name in plain.values().map(String::as_str).chain(reserved.iter().copied()) {
        *uses.or_default(name) += 1;
    }
    let mut namer = Namer::new(Case::Snake, &reserved);
    let name = |(method, plain): (&Method, &String)| {
        let name =
            match method.interface.as_deref().and_then(|interface| interface.rsplit('.').next()) {
                Some(interface) if uses[plain.as_str()] > 1 => {
                    namer.name(&format!("{interface} {}", method.name))
                }
                _ => super::ident(&namer.unique(plain.clone())),
            };
        let mut parameters = Vec::new();
        if !method.parameters.is_empty() {
            let mut namer = Namer::new(Case::Snake, &["work", "result"]);
            parameters
                .push_all(method.parameters.iter().map(|parameter| namer.name(&parameter.name)));
        }
        MethodNames { name, parameters }
    };
    program.methods.values().zip(plain.values()).map(name).collect()
}

pub fn records(program: &Program, types: &mut Namer) -> Table<RecordId, RecordNames> {
    program.records.map(|record| {
        let mut fields = Namer::new(Case::Snake, &[]);
        let fields = record.fields.iter().map(|field| fields.name(&field.name)).collect_vec();
        RecordNames { name: types.name(&record.name), fields }
    })
}

/// The locals of the functions in which event fields are bound.
const LOCALS: [&str; 9] =
    ["event", "host", "item", "entry", "occurrence", "accepted", "is_refused", "followed", "each"];

pub fn events(program: &Program, types: &mut Namer) -> Table<EventId, EventNames> {
    let mut decisions = Map::<String, usize>::new();
    for decision in program.events.values().filter_map(|event| event.decision.as_ref()) {
        *decisions.or_default(spell(&decision.activity, Case::Pascal)) += 1;
    }
    let mut variants = Namer::new(Case::Pascal, &[]);
    program.events.map(|event| {
        let Some(decision) = &event.decision else {
            let variant = variants.name(&event.name());
            return EventNames { variant, fields: event_fields(event), answer: None };
        };
        let subject = match decisions[&spell(&decision.activity, Case::Pascal)] {
            1 => decision.activity.clone(),
            _ => format!("{} {}", decision.workflow, decision.activity),
        };
        let answer = match &decision.answer {
            Answer::One(choices) => Some((Case::Pascal, choices)),
            Answer::Many(choices) => Some((Case::Snake, choices)),
            Answer::Free(_) => None,
        };
        let answer = answer.map(|(case, choices)| {
            let mut namer = Namer::new(case, &[]);
            let choices = choices.iter().map(|choice| namer.name(&choice.name)).collect_vec();
            (types.name(&format!("{subject} answer")), choices)
        });
        EventNames {
            variant: variants.name(&format!("{subject} decided")),
            fields: event_fields(event),
            answer,
        }
    })
}

fn event_fields(event: &Event) -> Vec<(Ident, Ident)> {
    if event.fields.is_empty() {
        return Vec::new();
    }
    let mut fixed = event.values.iter().map(|&value| EventNames::field_for(value)).collect_vec();
    fixed.push_all(event.key.map(|_| "key"));
    fixed.push_all(event.decision.as_ref().map(|_| "answer"));
    let mut fields = Namer::new(Case::Snake, &fixed);
    fixed.push_all(LOCALS);
    let mut bindings = Namer::new(Case::Snake, &fixed);
    event.fields.iter().map(|(name, _)| (fields.name(name), bindings.name(name))).collect_vec()
}

impl EventNames {
    /// The field of an event's variant that carries `value`.
    pub fn field_for(value: EventValue) -> &'static str {
        match value {
            EventValue::Name => "name",
            EventValue::OutputData => "output_data",
            EventValue::RaisedBy => "raised_by",
            EventValue::TimeRaised => "time_raised",
        }
    }
}
