//! Values and conditions as people read them.

use workflow_compiler::model::{
    ActivityId, Answer, Choice, EventValue, Formula, Index, Operand, Outcome, Place, Program, Read,
    Work, Workflow,
};
use workflow_sim::Value;

/// Spells what one activity and its outgoing transitions read.
#[derive(Clone, Copy)]
pub struct Notation<'a> {
    pub program: &'a Program,
    pub workflow: &'a Workflow,
    pub activity: ActivityId,
}

impl<'a> Notation<'a> {
    pub fn formula(self, formula: &Formula) -> String {
        let joined = |parts: &[Formula], conjunction| {
            let part = |part| match part {
                &Formula::All(_) | &Formula::Any(_) => format!("({})", self.formula(part)),
                _ => self.formula(part),
            };
            parts.iter().map(part).collect::<Vec<_>>().join(conjunction)
        };
        match formula {
            Formula::All(parts) => joined(parts, " and "),
            Formula::Any(parts) => joined(parts, " or "),
            Formula::Compare(left, comparison, right) => {
                format!("{} {} {}", self.read(left), comparison.symbol(), self.read(right))
            }
            Formula::IsNothing(place) => format!("isNothing({})", self.place(place)),
        }
    }

    pub fn read(self, read: &Read) -> String {
        match &read.operand {
            Operand::Literal(literal) => value(&Value::literal(literal, read.ty)),
            Operand::Place(place) => self.place(place),
            Operand::Size(list) => format!("{}.size()", self.workflow.objects[*list].name),
            Operand::IsEmpty(list) => format!("{}.isEmpty()", self.workflow.objects[*list].name),
            Operand::LoopCount(_) => "loopCount".into(),
            Operand::Occurrence => "occurrenceCount".into(),
            Operand::TaskId => "taskID".into(),
            Operand::Now => "now".into(),
            Operand::Outcome(outcome) => self.outcome(outcome),
        }
    }

    fn place(self, place: &Place) -> String {
        let attribute = &self.workflow.attributes[place.attribute];
        let index = match place.index {
            None => "",
            Some(Index::Loop(_)) => "[loopCount]",
            Some(Index::Occurrence) => "[occurrenceCount]",
            Some(Index::Each) => "[each]",
        };
        format!("{}{index}.{}", self.workflow.objects[attribute.object].name, attribute.name)
    }

    /// Shorter than the `Context_` names of the definition, which would fill a diagram.
    fn outcome(self, outcome: &Outcome) -> String {
        match outcome {
            Outcome::Result(path) => path.iter().fold("result".into(), |all, it| all + "." + it),
            Outcome::Failed => "failed".into(),
            Outcome::Event(EventValue::Name) => "event".into(),
            Outcome::Event(value) => format!("event.{}", event_value(*value)),
            Outcome::DeadlineExpired => "deadlineExpired".into(),
            Outcome::ExpiryTime => "expiryTime".into(),
            Outcome::Picked(position) => match self.choices().get(*position) {
                Some(choice) => format!("answer.{}", choice.name),
                None => format!("answer[{position}]"),
            },
            Outcome::Reply => "answer".into(),
        }
    }

    fn choices(self) -> &'a [Choice] {
        let Work::Wait(wait) = &self.workflow.activities[self.activity].work else { return &[] };
        let decision =
            wait.triggers.iter().find_map(|it| self.program.events[it.event].decision.as_ref());
        match decision.map(|decision| &decision.answer) {
            Some(Answer::One(choices) | Answer::Many(choices)) => choices,
            _ => &[],
        }
    }
}

/// The attribute of `Context_Event` that holds the value.
pub fn event_value(value: EventValue) -> &'static str {
    match value {
        EventValue::Name => "fullyQualifiedEventType",
        EventValue::OutputData => "outputData",
        EventValue::RaisedBy => "raisedByUserName",
        EventValue::TimeRaised => "timeRaised",
    }
}

/// A value, with its texts in quotes.
pub fn value(value: &Value) -> String {
    match value {
        Value::String(_) | Value::Char(_) => format!("{:?}", value.to_string()),
        Value::Record(fields) => {
            let fields = fields.iter().map(|(name, it)| format!("{name}: {}", self::value(it)));
            format!("{{{}}}", list(fields))
        }
        Value::List(items) => format!("[{}]", list(items.iter().map(self::value))),
        _ => value.to_string(),
    }
}

/// `a, b, c`
pub fn list(items: impl IntoIterator<Item = impl Into<String>>) -> String {
    items.into_iter().map(Into::into).collect::<Vec<String>>().join(", ")
}

/// The units of a duration, and the milliseconds in each.
pub const UNITS: [(&str, u128); 5] =
    [("d", 86_400_000), ("h", 3_600_000), ("m", 60_000), ("s", 1_000), ("ms", 1)];

/// `2d 12h`
pub fn duration(mut millis: u128) -> String {
    let mut parts = Vec::new();
    for (unit, size) in UNITS {
        if millis >= size {
            parts.push(format!("{}{unit}", millis / size));
            millis %= size;
        }
    }
    if parts.is_empty() { "0s".into() } else { parts.join(" ") }
}
