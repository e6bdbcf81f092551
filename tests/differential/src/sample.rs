//! Random values, data and events.

use fastrand::Rng;
use workflow_compiler::model::{
    self, AttributeId, EventId, EventValue, ObjectId, Origin, Program, Shape, Type, Workflow,
};
use workflow_compiler::table::Id;
use workflow_sim::{Answer, Data, Date, Event, Item, Money, Time, Value};

use crate::{ToTree, Tree};

/// Mostly one of the few values that the random conditions mention.
pub fn scalar(rng: &mut Rng, ty: Type) -> Value {
    let fraction = [0.0, 0.1, 1.0, 1.5, -2.0, 3.0][rng.usize(..6)];
    match ty {
        Type::Bool => Value::Bool(rng.bool()),
        Type::Integer(integer) => Value::Integer(match rng.u8(..25) {
            0 => *integer.range().start(),
            1 => *integer.range().end(),
            2 => -i128::from(integer.signed),
            _ => rng.i128(0..4),
        }),
        Type::Float => Value::Float(fraction as f32),
        Type::Double => Value::Double(fraction),
        Type::Money => Value::Money(Money::from_cents((fraction * 100.0) as i64)),
        Type::Char => Value::Char(['a', 'b', 'é'][rng.usize(..3)]),
        Type::String => Value::String(["a", "b", "é", "", "ab"][rng.usize(..5)].into()),
        Type::Date => Value::Date(Date::constant(1970, 1, rng.i8(1..4))),
        Type::DateTime => Value::DateTime(Time::from_millis(rng.u64(..20) * 500).into()),
    }
}

pub fn value(rng: &mut Rng, program: &Program, shape: Shape) -> Value {
    match shape {
        Shape::Scalar(ty) => scalar(rng, ty),
        Shape::Record(id) => Value::Record(Vec::from_iter(
            (program.records[id].fields.iter())
                .map(|it| (it.name.clone(), value(rng, program, it.shape))),
        )),
        Shape::List(id) => {
            Value::List((0..rng.u8(..4)).map(|_| value(rng, program, Shape::Record(id))).collect())
        }
    }
}

/// An event, and the same as the tree of a generated `Event`.
pub fn event(rng: &mut Rng, program: &Program, id: EventId, key: Option<Value>) -> (Event, Tree) {
    let kind = &program.events[id];
    let mut event = Event::new(id, key.or_else(|| kind.key.map(|ty| scalar(rng, ty))));
    let mut parts = vec![(id.index() as u64).to_tree()];
    parts.extend(event.key.iter().map(Value::to_tree));
    let mut part = |rng: &mut Rng, ty| {
        let value = scalar(rng, ty);
        parts.push(value.to_tree());
        value
    };
    event.fields = kind.fields.iter().map(|(name, ty)| (name.clone(), part(rng, *ty))).collect();
    let values = kind.values.iter().filter(|&&value| value != EventValue::Name);
    event.values = values.map(|&value| (value, part(rng, value.ty()))).collect();
    event.answer = kind.decision.as_ref().map(|decision| match &decision.answer {
        model::Answer::Free(ty) => {
            let reply = scalar(rng, *ty);
            parts.push(reply.to_tree());
            Answer::Reply(reply)
        }
        model::Answer::One(choices) => {
            let picked = rng.usize(..choices.len());
            parts.push([picked as u64].to_tree());
            Answer::Picked([picked].into())
        }
        model::Answer::Many(choices) => {
            let flags = Vec::from_iter(choices.iter().map(|_| rng.bool()));
            parts.push(flags.to_tree());
            Answer::Picked((0..flags.len()).filter(|&choice| flags[choice]).collect())
        }
    });
    (event, Tree::Group(parts))
}

/// What has a getter and a setter.
#[derive(Clone, Copy)]
pub enum Datum {
    Plain(AttributeId),
    List(ObjectId),
}

impl Datum {
    pub fn all(workflow: &Workflow) -> Vec<Self> {
        let of_object = |(id, object): (_, &model::DataObject)| match object.is_list {
            true => vec![Self::List(id)],
            false => variables(workflow, id).map(Self::Plain).collect(),
        };
        workflow.objects.iter().flat_map(of_object).collect()
    }

    pub fn is_input(self, workflow: &Workflow) -> bool {
        let is_input = |id: AttributeId| workflow.attributes[id].origin == Origin::Input;
        match self {
            Self::Plain(id) => is_input(id),
            Self::List(list) => variables(workflow, list).any(is_input),
        }
    }

    pub fn get(self, workflow: &Workflow, data: &Data) -> Tree {
        let row = |list, item: &Item| {
            Tree::from_iter(variables(workflow, list).map(|id| item.get(&id).to_tree()))
        };
        match self {
            Self::Plain(id) => data.get(id).to_tree(),
            Self::List(list) => data.list(list).iter().map(|item| row(list, item)).collect(),
        }
    }

    /// Gives it a random value. An attribute of a list item gets one if `fills` its origin.
    pub fn shuffle(
        self,
        rng: &mut Rng,
        workflow: &Workflow,
        data: &mut Data,
        fills: fn(&Origin) -> bool,
    ) {
        match self {
            Self::Plain(id) => data.set(id, scalar(rng, workflow.attributes[id].ty)),
            Self::List(list) => {
                let items = (0..[0, 1, 2, 2, 3, 3][rng.usize(..6)]).map(|_| {
                    let filled = variables(workflow, list)
                        .filter(|&id| fills(&workflow.attributes[id].origin));
                    filled.map(|id| (id, scalar(rng, workflow.attributes[id].ty))).collect()
                });
                data.set_list(list, items);
            }
        }
    }
}

fn variables(workflow: &Workflow, object: ObjectId) -> impl Iterator<Item = AttributeId> {
    let attributes = workflow.objects[object].attributes.iter().copied();
    attributes.filter(|&id| !matches!(workflow.attributes[id].origin, Origin::Constant(_)))
}
