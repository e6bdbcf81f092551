//! Reads values, as one branch sees them.

use std::collections::BTreeMap;

use workflow_compiler::model::{
    ActivityId, EventValue, Index, ObjectId, Operand, Outcome, Place, Program, Read, Type,
};

use crate::data::Cell;
use crate::{Data, Event, Fault, Site, Time, Value};

/// How an activity ended.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ending {
    pub result: Option<Value>,
    pub failed: bool,
    pub event: Option<Event>,
    pub expired: bool,
    pub expiry: Option<Time>,
}

/// All that a reference can refer to.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a, 'p> {
    pub program: &'p Program,
    pub site: Site,
    pub data: &'a Data<'p>,
    pub loop_counts: &'a BTreeMap<ActivityId, usize>,
    pub occurrence: usize,
    pub each: usize,
    pub task: Option<i64>,
    pub now: Time,
    /// It is gone once the branch has been parked.
    pub ending: Option<&'a Ending>,
}

impl Reader<'_, '_> {
    pub fn read(&self, read: &Read) -> Result<Value, Fault> {
        let count = |count: usize| Some(Value::Integer(count as i128));
        let value = match &read.operand {
            Operand::Literal(literal) => Some(Value::literal(literal, read.ty)),
            Operand::Place(place) => self.data.read(self.cell(place)?).cloned(),
            Operand::Size(list) => count(self.data.list(*list).len()),
            Operand::IsEmpty(list) => Some(Value::Bool(self.data.list(*list).is_empty())),
            Operand::LoopCount(begin) => count(self.loop_count(*begin)),
            Operand::Occurrence => count(self.occurrence),
            Operand::TaskId => self.task.map(|task| Value::Integer(task.into())),
            Operand::Now => Some(Value::DateTime(self.now.into())),
            Operand::Outcome(Outcome::Failed) => {
                Some(Value::Bool(self.ending.is_some_and(|ending| ending.failed)))
            }
            Operand::Outcome(outcome) => {
                self.outcome(outcome, self.ending.ok_or(Fault::NoEligibleTransition)?)
            }
        };
        value.ok_or_else(|| Fault::Unset(self.name(&read.operand).unwrap_or_default()))
    }

    /// Reads a value to pass it as `ty`.
    pub fn read_as(&self, read: &Read, ty: Type) -> Result<Value, Fault> {
        match (self.read(read)?, ty) {
            (Value::Integer(value), Type::Integer(ty)) if !ty.range().contains(&value) => {
                Err(Fault::Overflow(self.name(&read.operand).unwrap_or_else(|| value.to_string())))
            }
            (value, _) => Ok(value.widened(ty)),
        }
    }

    fn outcome(&self, outcome: &Outcome, ending: &Ending) -> Option<Value> {
        match (outcome, &ending.event) {
            (Outcome::Result(path), _) => ending.result.as_ref()?.at(path).cloned(),
            (Outcome::Failed, _) => Some(Value::Bool(ending.failed)),
            (Outcome::Event(EventValue::Name), None) => Some(Value::String(String::new())),
            (Outcome::Event(value), event) => event.as_ref()?.value(self.program, *value),
            (Outcome::DeadlineExpired, _) => Some(Value::Bool(ending.expired)),
            (Outcome::ExpiryTime, _) => Some(Value::DateTime(ending.expiry?.into())),
            (Outcome::Picked(choice), event) => {
                Some(Value::Bool(event.as_ref().is_some_and(|event| event.picks(*choice))))
            }
            (Outcome::Reply, event) => event.as_ref()?.reply(),
        }
    }

    /// Where a place is now. Its item has to exist.
    pub fn cell(&self, place: &Place) -> Result<Cell, Fault> {
        let item = place.index.map(|index| match index {
            Index::Loop(begin) => self.loop_count(begin),
            Index::Occurrence => self.occurrence,
            Index::Each => self.each,
        });
        let workflow = self.data.workflow;
        let object = workflow.attributes[place.attribute].object;
        if item.is_some_and(|item| item >= self.data.list(object).len()) {
            return Err(Fault::IndexOutOfRange(workflow.objects[object].name.clone()));
        }
        Ok(Cell { attribute: place.attribute, item })
    }

    /// A reader for each item of `list`, or just this one if there is no list.
    pub fn items(self, list: Option<ObjectId>) -> impl Iterator<Item = Self> {
        let items = list.map_or(self.each..self.each + 1, |list| 0..self.data.list(list).len());
        items.map(move |each| Self { each, ..self })
    }

    fn loop_count(&self, begin: ActivityId) -> usize {
        self.loop_counts.get(&begin).copied().unwrap_or(0)
    }

    /// What a definition calls an operand, unless it is a literal.
    pub fn name(&self, operand: &Operand) -> Option<String> {
        let activity = &self.program.workflows[self.site.workflow].activities[self.site.activity];
        self.data.workflow.operand_name(operand, activity.choices())
    }
}
