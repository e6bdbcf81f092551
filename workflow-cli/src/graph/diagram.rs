//! What a picture of a definition shows, whatever its format.

use workflow_compiler::model::{
    ActivityId, Deadline, Due, Gate, Operand, Purpose, Role, TransitionId, Value, Wait, Work,
};
use workflow_compiler::table::Table;

use crate::compile::Definition;
use crate::notation::{self, Notation};
use crate::terminal::printable;

/// The columns after which the text in a box wraps.
const BOX_COLUMNS: usize = 28;
/// The same for the text on an arrow.
const ARROW_COLUMNS: usize = 32;

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Direction {
    #[default]
    Down,
    Right,
}

/// Shapes and arrows. Each text is printable and already broken into lines.
pub struct Diagram {
    pub title: String,
    pub direction: Direction,
    pub shapes: Vec<Shape>,
    pub arrows: Vec<Arrow>,
}

pub struct Shape {
    pub kind: Kind,
    /// What kind of activity it is, in words.
    pub caption: Vec<String>,
    pub name: Vec<String>,
    pub details: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Start,
    End,
    Gate,
    Control,
    Call,
    Person,
    Wait,
    Subflow,
    Interrupt,
}

pub struct Arrow {
    /// The position of a shape.
    pub from: usize,
    pub to: usize,
    /// Its turn in an XOR split, from 1.
    pub turn: Option<usize>,
    pub label: Vec<String>,
    /// Whether it is outside the plain flow: it cancels, interrupts or repeats.
    pub is_dashed: bool,
}

/// The shapes of one activity. Without a join or a split, that is the activity itself.
struct Ports {
    join: usize,
    activity: usize,
    split: usize,
}

impl Diagram {
    pub fn of(definition: &Definition, direction: Direction) -> Self {
        let program = &definition.program;
        let workflow = &program.workflows[definition.root];
        let graph = &workflow.graph;
        let at = |activity| Notation { program, workflow, activity };
        let title = printable(workflow.display_name.preferred().unwrap_or(&workflow.name));
        let mut diagram = Self { title, direction, shapes: Vec::new(), arrows: Vec::new() };

        let ports: Table<ActivityId, _> =
            graph.nodes.ids().map(|activity| diagram.add_activity(at(activity))).collect();
        for (activity, node) in graph.nodes.iter() {
            for (position, &id) in node.outgoing.iter().enumerate() {
                let transition = &graph.transitions[id];
                let target = &ports[transition.to];
                diagram.arrows.push(Arrow {
                    from: ports[activity].split,
                    to: if transition.cancels { target.activity } else { target.join },
                    turn: (node.split == Gate::Xor).then_some(position + 1),
                    label: transition_label(at(activity), id),
                    is_dashed: transition.cancels,
                });
            }
            if let Role::LoopEnd(begin) = node.role {
                diagram.add_detour(ports[activity].activity, ports[begin].activity, "repeat");
            }
        }
        for (id, &(target, _)) in graph.interrupts.iter() {
            let event = program.events[workflow.interrupts[id].event].name();
            let shape = diagram.add(Shape::new(Kind::Interrupt, "INTERRUPT", &event, &[]));
            diagram.add_detour(shape, ports[target].activity, "cancels all");
        }
        diagram
    }

    fn add(&mut self, shape: Shape) -> usize {
        self.shapes.push(shape);
        self.shapes.len() - 1
    }

    fn add_activity(&mut self, at: Notation<'_>) -> Ports {
        let graph = &at.workflow.graph;
        let node = &graph.nodes[at.activity];
        let activity = self.add(activity_shape(at));
        // A transition that cancels passes the join by.
        let is_joined = node.incoming.iter().any(|&it| !graph.transitions[it].cancels);
        let join = if is_joined { node.join } else { Gate::None };
        let [join, split] = [join, node.split].map(|gate| match gate {
            Gate::None => activity,
            Gate::Xor => self.add(Shape::new(Kind::Gate, "", "XOR", &[])),
            Gate::And => self.add(Shape::new(Kind::Gate, "", "AND", &[])),
        });
        for (from, to) in [(join, activity), (activity, split)] {
            if from != to {
                self.arrows.push(Arrow { from, to, turn: None, label: vec![], is_dashed: false });
            }
        }
        Ports { join, activity, split }
    }

    fn add_detour(&mut self, from: usize, to: usize, label: &str) {
        self.arrows.push(Arrow {
            from,
            to,
            turn: None,
            label: vec![label.into()],
            is_dashed: true,
        });
    }
}

impl Shape {
    fn new(kind: Kind, caption: &str, name: &str, details: &[String]) -> Self {
        Self {
            kind,
            caption: wrap(caption, BOX_COLUMNS),
            name: wrap(name, BOX_COLUMNS),
            details: details.iter().flat_map(|it| wrap(it, ARROW_COLUMNS)).collect(),
        }
    }

    pub fn lines(&self) -> impl Iterator<Item = &String> {
        self.caption.iter().chain(&self.name).chain(&self.details)
    }
}

impl Kind {
    /// The fill and the outline.
    pub fn colors(self) -> (&'static str, &'static str) {
        match self {
            Self::Start => ("#dcf5e3", "#2a7d46"),
            Self::End => ("#e4e7ec", "#1f2933"),
            Self::Gate => ("#ffffff", "#52606d"),
            Self::Control => ("#f3f4f6", "#6b7785"),
            Self::Call => ("#e3effd", "#2b6cb8"),
            Self::Person => ("#fff1d6", "#a8690a"),
            Self::Wait => ("#efe8fc", "#7150b8"),
            Self::Subflow => ("#ddf4f2", "#1b7f79"),
            Self::Interrupt => ("#fde7e7", "#b83232"),
        }
    }
}

impl Arrow {
    /// The label with the turn in front, for the formats that have only text.
    pub fn numbered_label(&self) -> Vec<String> {
        let mut lines = self.label.clone();
        if let (Some(turn), Some(first)) = (self.turn, lines.first_mut()) {
            *first = format!("{turn}: {first}");
        }
        lines
    }
}

fn wrap(text: &str, columns: usize) -> Vec<String> {
    let text = printable(text);
    // A name that is cut in two reads badly, so only an extreme one is.
    let longest = text.split(' ').map(textwrap::core::display_width).max().unwrap_or(0);
    let lines = textwrap::wrap(&text, longest.clamp(columns, 2 * columns));
    lines.into_iter().filter(|line| !line.is_empty()).map(String::from).collect()
}

fn transition_label(at: Notation<'_>, id: TransitionId) -> Vec<String> {
    let graph = &at.workflow.graph;
    let node = &graph.nodes[at.activity];
    let condition = match &at.workflow.conditions[id] {
        Some(condition) => at.formula(&condition.formula),
        None if node.split != Gate::Xor => String::new(),
        None if node.outgoing.first() == Some(&id) => "always".into(),
        None => "otherwise".into(),
    };
    let mut lines = wrap(&condition, ARROW_COLUMNS);
    lines.extend(graph.transitions[id].cancels.then(|| "(cancels the block)".into()));
    lines
}

fn activity_shape(at: Notation<'_>) -> Shape {
    let Notation { program, workflow, activity } = at;
    let (kind, caption, mut details) = match &workflow.activities[activity].work {
        Work::Nothing => match workflow.graph.nodes[activity].role {
            Role::Start => (Kind::Start, "start", vec![]),
            Role::End => (Kind::End, "end", vec![]),
            Role::LoopEnd(_) => (Kind::Control, "loop end", vec![]),
            _ => (Kind::Control, "route", vec![]),
        },
        Work::Loop(repeat) => {
            let test = if repeat.tests_first { "while" } else { "again if" };
            (
                Kind::Control,
                "loop",
                vec![format!("{test} {}", at.formula(&repeat.condition.formula))],
            )
        }
        Work::Call(call) => match &program.methods[call.method] {
            child if child.purpose == Purpose::StartChild => {
                (Kind::Subflow, "asynchronous subflow", vec![child.name.clone()])
            }
            method => (Kind::Call, "automatic", vec![format!("{}()", method.name)]),
        },
        Work::Subflow(subflow) => {
            (Kind::Subflow, "subflow", vec![program.workflows[subflow.child].name.clone()])
        }
        Work::Wait(wait) => {
            let (kind, caption) = match &wait.task {
                Some(task) if task.question.is_some() => (Kind::Person, "decision"),
                Some(_) => (Kind::Person, "manual"),
                None if wait.triggers.is_empty() => (Kind::Wait, "timer"),
                None => (Kind::Wait, "event wait"),
            };
            (kind, caption, wait_details(at, wait))
        }
    };
    details.extend(workflow.activities[activity].notification.as_ref().map(|_| "notifies".into()));
    let name = workflow.activity_name(activity);
    let caption = if name.eq_ignore_ascii_case(caption) { "" } else { caption };
    Shape::new(kind, &caption.to_uppercase(), name, &details)
}

fn wait_details(at: Notation<'_>, wait: &Wait) -> Vec<String> {
    let each = wait.each.map(|list| format!("for each of {}", at.workflow.objects[list].name));
    let events = wait.triggers.iter().map(|trigger| &at.program.events[trigger.event]);
    let events =
        events.filter(|event| event.decision.is_none()).enumerate().map(|(position, event)| {
            let word = match position {
                0 => "on",
                _ if wait.needs_all => "and",
                _ => "or",
            };
            format!("{word} {}", event.name())
        });
    let deadline = wait.deadline.as_ref().map(|deadline| {
        format!("due {}{}", due(at, deadline), if deadline.completes { "" } else { ", waits on" })
    });
    each.into_iter().chain(events).chain(deadline).collect()
}

fn due(at: Notation<'_>, deadline: &Deadline) -> String {
    match &deadline.due {
        Due::At(time) => format!("at {}", at.read(time)),
        Due::After(length) => match length.amount.operand {
            Operand::Literal(Value::Integer(amount)) => {
                let millis = amount.max(0).unsigned_abs() * u128::from(length.unit);
                format!("after {}", notation::duration(millis))
            }
            _ => {
                let unit = if length.unit == 1 { "ms" } else { "s" };
                format!("after {} {unit}", at.read(&length.amount))
            }
        },
    }
}
