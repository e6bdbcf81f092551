//! Values and conditions as people read them.

use workflow_compiler::model::{
    ActivityId, EventValue, Formula, Index, Operand, Outcome, Place, Program, Read, Workflow,
};
use workflow_sim::Value;

/// Spells what one activity and its outgoing transitions read.
#[derive(Clone, Copy)]
pub struct Notation<'a> {
    pub program: &'a Program,
    pub workflow: &'a Workflow,
    pub activity: ActivityId,
}

impl Notation<'_> {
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

    /// Shorter than the `Context_` names of the definition, which would fill a diagram.
    pub fn read(self, read: &Read) -> String {
        let choices = self.workflow.activities[self.activity].choices();
        let name = self.workflow.operand_name(&read.operand, choices).unwrap_or_default();
        let attribute = name.split_once('.').map_or("", |(_, attribute)| attribute);
        match &read.operand {
            Operand::Literal(literal) => Value::literal(literal, read.ty).to_string(),
            Operand::Place(place) => self.place(place),
            Operand::Size(_) | Operand::IsEmpty(_) => name,
            Operand::Outcome(Outcome::Result(path)) => {
                path.iter().fold("result".into(), |all, it| all + "." + it)
            }
            Operand::Outcome(Outcome::Failed) => "failed".into(),
            Operand::Outcome(Outcome::Event(EventValue::Name)) => "event".into(),
            Operand::Outcome(Outcome::Event(_)) => format!("event.{attribute}"),
            Operand::Outcome(Outcome::Reply) => "answer".into(),
            Operand::Outcome(Outcome::Picked(_)) => format!("answer.{attribute}"),
            _ => attribute.into(),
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
}

/// `a, b, c`
pub fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// The units of a duration, and the milliseconds in each.
const UNITS: [(&str, u128); 5] =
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
