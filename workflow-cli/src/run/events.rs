//! Makes an event from the words of a `raise` command.

use std::collections::BTreeSet;

use workflow_compiler::model::{self, Choice, EventValue, Program, Type};
use workflow_sim::{Answer, Awaited, Event, Value};

use super::console::Problem;
use super::form::{self, Form, Slot, Slots};
use super::host::SimulatedHost;
use crate::notation::list;

const KEY: &str = "key";
const ANSWER: &str = "answer";

/// `name` is `CLASS.TYPE`, or a position from 1 in `awaited`. What `parts` leave out is asked for,
/// except for the key, which is that of the first wait, and the time.
pub fn compose(
    host: &mut SimulatedHost<'_>,
    awaited: &[Awaited],
    name: &str,
    parts: &[String],
) -> Result<Event, Problem> {
    let wait = find(host.program, awaited, name)?;
    let kind = &host.program.events[wait.id];
    let mut form = Form::default();
    form.fill(&slots(kind), parts)?;
    let key = form.values.get(KEY).cloned().or_else(|| wait.key.clone());
    let mut event = Event::new(wait.id, key);
    let now = Value::DateTime(host.now.into());
    form.values.entry(EventValue::TimeRaised.name().into()).or_insert(now);

    let console = &mut host.console;
    for (name, ty) in &kind.fields {
        event.fields.insert(name.clone(), form.value(console, &field(name), *ty)?);
    }
    for &value in &kind.values {
        event.values.insert(value, form.value(console, value.name(), value.ty())?);
    }
    event.answer = match kind.decision.as_ref().map(|decision| &decision.answer) {
        None => None,
        Some(&model::Answer::Free(ty)) => Some(Answer::Reply(form.value(console, ANSWER, ty)?)),
        Some(answer @ (model::Answer::One(choices) | model::Answer::Many(choices))) => {
            let is_single = matches!(answer, model::Answer::One(_));
            let pick = |text: &str| picks(choices, is_single, text);
            let names = list(choices.iter().map(|choice| &choice.name));
            let hint = format!("{} of {names}", if is_single { "one" } else { "any" });
            Some(Answer::Picked(match form.values.get(ANSWER) {
                Some(Value::String(given)) => pick(given)?,
                _ => console.ask(ANSWER, &hint, pick)?,
            }))
        }
    };
    Ok(event)
}

fn find<'a>(program: &Program, awaited: &'a [Awaited], name: &str) -> Result<&'a Awaited, Problem> {
    let wait = match name.parse::<usize>() {
        Ok(number) => number.checked_sub(1).and_then(|position| awaited.get(position)),
        Err(_) => {
            let names: Vec<_> = program.events.values().map(model::Event::name).collect();
            if !names.iter().any(|known| known == name) {
                return Err(form::unknown("event", name, names.iter().map(String::as_str)).into());
            }
            awaited.iter().find(|wait| program.events[wait.id].name() == name)
        }
    };
    wait.ok_or_else(|| Problem::Unexpected(format!("nothing awaits the event `{name}`")))
}

fn slots(kind: &model::Event) -> Slots {
    let answer = kind.decision.as_ref().map(|decision| match decision.answer {
        model::Answer::Free(ty) => (ANSWER.into(), ty),
        _ => (ANSWER.into(), Type::String),
    });
    let key = kind.key.map(|ty| (KEY.into(), ty));
    let fields = kind.fields.iter().map(|(name, ty)| (field(name), *ty));
    let values = kind.values.iter().map(|&value| (value.name().into(), value.ty()));
    let all = key.into_iter().chain(answer).chain(fields).chain(values);
    all.map(|(name, ty)| (name, Slot::Value(ty))).collect()
}

/// The name of an event field, which yields to the names that any event can have.
fn field(name: &str) -> String {
    let values = [EventValue::OutputData, EventValue::RaisedBy, EventValue::TimeRaised];
    let is_taken = [KEY, ANSWER].contains(&name) || values.map(EventValue::name).contains(&name);
    if is_taken { format!("field.{name}") } else { name.into() }
}

fn picks(choices: &[Choice], is_single: bool, text: &str) -> Result<BTreeSet<usize>, String> {
    let names = choices.iter().map(|choice| choice.name.as_str());
    let position = |name| {
        let position = names.clone().position(|known| known == name);
        position.ok_or_else(|| form::unknown(ANSWER, name, names.clone()))
    };
    if is_single {
        return Ok([position(text)?].into());
    }
    text.split(',').map(str::trim).filter(|name| !name.is_empty()).map(position).collect()
}
