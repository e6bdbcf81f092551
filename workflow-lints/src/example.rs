//! Puts the values that the solver has found into words.

use workflow_core::flow::Ending;
use workflow_core::lean::LeanIterator;
use workflow_core::model::{ActivityId, Answer, Date, EventValue, Outcome, Value};

use crate::Lints;
use crate::solver::{Example, Subject, answer_to};

/// How many values are shown.
const SHOWN: usize = 6;

/// When an activity ends in this way, unless that is the usual one.
pub(super) fn ending(ending: Ending) -> Option<&'static str> {
    match ending {
        Ending::Done | Ending::Event { .. } => None,
        Ending::Failure => Some("when the method fails"),
        Ending::Deadline => Some("when the deadline passes"),
        Ending::Vacuous => Some("when there is nothing to wait for"),
    }
}

/// Says when no transition is eligible.
pub(super) fn describe(lints: &Lints, how: Ending, example: &Example) -> String {
    let facts = example.iter().filter_map(|(subject, value)| fact(lints, subject, value.as_ref()));
    let mut facts = facts.take(SHOWN + 1).collect_vec();
    if let Some(rest) = facts.get_mut(SHOWN) {
        *rest = "so on".to_owned();
    }
    let facts = facts.join(" and ");
    match (ending(how), how) {
        (Some(when), _) if facts.is_empty() => format!("none is {when}"),
        (Some(when), _) => format!("none is {when} and {facts}"),
        (None, _) if !facts.is_empty() => format!("none is when {facts}"),
        (None, Ending::Event { .. }) => "none is when an event ends the wait".to_owned(),
        (None, _) => "none is when the activity succeeds".to_owned(),
    }
}

fn fact(lints: &Lints, subject: &Subject, value: Option<&Value>) -> Option<String> {
    let workflow = lints.workflow;
    let name = match (subject, value) {
        (Subject::Attribute(attribute, _), _) => {
            format!("`{}`", workflow.attribute_path(*attribute))
        }
        (Subject::Size(list), _) => format!("`{}.size()`", workflow.objects[*list].name),
        (Subject::LoopCount(_), _) => "the loop count".to_owned(),
        (Subject::Answer(activity), Some(&Value::Integer(position))) => {
            return Some(format!(
                "the answer is `{}`",
                choice(lints, *activity, position as usize)?
            ));
        }
        (Subject::Outcome(activity, outcome), _) => match outcome {
            Outcome::Result(path) if path.is_empty() => "the result".to_owned(),
            Outcome::Result(path) => format!("`{}` in the result", path.join(":")),
            Outcome::Failed => "the failure flag".to_owned(),
            Outcome::Event(EventValue::Name) => "the event".to_owned(),
            Outcome::Event(EventValue::OutputData) => "the event's output data".to_owned(),
            Outcome::Event(EventValue::RaisedBy) => "the event's user".to_owned(),
            Outcome::Event(EventValue::TimeRaised) => "the event's time".to_owned(),
            Outcome::DeadlineExpired => "the deadline's expiry flag".to_owned(),
            Outcome::ExpiryTime => "the deadline".to_owned(),
            Outcome::Picked(position) => {
                format!("answer `{}`", choice(lints, *activity, *position)?)
            }
            Outcome::Reply => "the answer".to_owned(),
        },
        (Subject::Answer(_) | Subject::Relation(..) | Subject::Opaque(_), _) => return None,
    };
    Some(format!("{name} is {}", value.map_or("not set".to_owned(), literal)))
}

fn choice<'a>(lints: &Lints<'a>, activity: ActivityId, position: usize) -> Option<&'a str> {
    match answer_to(lints.program, lints.workflow, activity)? {
        Answer::One(choices) | Answer::Many(choices) => Some(&choices.get(position)?.name),
        Answer::Free(_) => None,
    }
}

fn literal(value: &Value) -> String {
    let date = |Date { year, month, day }: &Date| format!("{year:04}-{month:02}-{day:02}");
    match value {
        Value::Bool(flag) => flag.to_string(),
        Value::Integer(number) => number.to_string(),
        Value::Float(number) => format!("{number:?}"),
        Value::Money(hundredths) => {
            let (sign, amount) =
                (if *hundredths < 0 { "-" } else { "" }, hundredths.unsigned_abs());
            format!("{sign}{}.{:02}", amount / 100, amount % 100)
        }
        Value::Char(character) => format!("{character:?}"),
        // The solver lets such a text stand for those up to the next that is mentioned.
        Value::String(text) if text.ends_with('\0') => "some other text".to_owned(),
        Value::String(text) => format!("{text:?}"),
        Value::Date(day) => date(day),
        Value::DateTime(day, time) => {
            format!("{}T{:02}:{:02}:{:02}", date(day), time / 3600, time / 60 % 60, time % 60)
        }
    }
}
