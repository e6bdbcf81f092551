//! Typed values from `name=value` words, with a question for each that is missing.

use std::collections::BTreeMap;

use workflow_compiler::model::{Program, Shape, Type};
use workflow_sim::{DateTime, Money, Value};

use super::console::{Console, Problem};
use crate::notation::list;

/// Nobody fills in a longer list, so a larger number is a slip.
const MOST_ITEMS: usize = 10_000;
/// How many names an error lists.
const LISTED_NAMES: usize = 12;

/// What can be given under a name.
#[derive(Clone, Copy)]
pub enum Slot {
    Value(Type),
    /// A list, which takes `[]` to be empty.
    List,
}

/// The names that can be given, with `[]` in place of each index.
pub type Slots = BTreeMap<String, Slot>;

/// The values that were given, and the lengths of the lists that they imply.
#[derive(Default)]
pub struct Form {
    pub values: BTreeMap<String, Value>,
    pub lengths: BTreeMap<String, usize>,
}

impl Form {
    pub fn fill(&mut self, slots: &Slots, words: &[String]) -> Result<(), String> {
        for word in words {
            let (name, text) = word
                .split_once('=')
                .ok_or_else(|| format!("expected `NAME=VALUE`, not `{word}`"))?;
            let pattern = if slots.contains_key(name) { name.into() } else { self.index(name)? };
            match slots.get(&pattern) {
                None => return Err(unknown("name", name, slots.keys().map(String::as_str))),
                Some(Slot::List) if text == "[]" => drop(self.lengths.insert(name.into(), 0)),
                Some(Slot::List) => {
                    return Err(format!(
                        "`{name}` is a list: give `[]`, or `{name}[0].NAME=VALUE`"
                    ));
                }
                Some(_) if name.contains("[]") => return Err(format!("`{name}` needs an index")),
                Some(&Slot::Value(ty)) => {
                    let value = parse(text, ty).map_err(|reason| format!("`{name}`: {reason}"))?;
                    self.values.insert(name.into(), value);
                }
            }
        }
        Ok(())
    }

    /// Makes room for the items that `name` mentions, and returns it without the indices.
    fn index(&mut self, name: &str) -> Result<String, String> {
        let (mut pattern, mut rest) = (String::new(), name);
        while let Some((before, after)) = rest.split_once('[') {
            let list = &name[..name.len() - after.len() - 1];
            let item = after.split_once(']').and_then(|(digits, after)| {
                let index = digits.parse::<usize>().ok()?;
                (index < MOST_ITEMS && index.to_string() == digits).then_some((index, after))
            });
            let (index, after) =
                item.ok_or_else(|| format!("`{name}` needs an index below {MOST_ITEMS}"))?;
            let length = self.lengths.entry(list.into()).or_default();
            *length = (index + 1).max(*length);
            pattern = pattern + before + "[]";
            rest = after;
        }
        Ok(pattern + rest)
    }

    pub fn value(&mut self, console: &mut Console, name: &str, ty: Type) -> Result<Value, Problem> {
        if !self.values.contains_key(name) {
            self.values.insert(name.into(), console.ask(name, &hint(ty), |it| parse(it, ty))?);
        }
        Ok(self.values[name].clone())
    }

    pub fn length(&mut self, console: &mut Console, name: &str) -> Result<usize, Problem> {
        if !self.lengths.contains_key(name) {
            let length = console.ask(name, "number of items", |text| {
                let length = text.parse().ok().filter(|&length| length <= MOST_ITEMS);
                length.ok_or_else(|| format!("expected a number up to {MOST_ITEMS}, not `{text}`"))
            })?;
            self.lengths.insert(name.into(), length);
        }
        Ok(self.lengths[name])
    }

    /// A value of any shape, from the names that [`add_slots`] gives its parts.
    pub fn shaped(
        &mut self,
        console: &mut Console,
        program: &Program,
        name: &str,
        shape: Shape,
    ) -> Result<Value, Problem> {
        match shape {
            Shape::Scalar(ty) => self.value(console, name, ty),
            Shape::Record(record) => {
                let fields = program.records[record].fields.iter().map(|field| {
                    let value =
                        self.shaped(console, program, &part(name, &field.name), field.shape);
                    Ok((field.name.clone(), value?))
                });
                fields.collect::<Result<_, _>>().map(Value::Record)
            }
            Shape::List(record) => {
                let items = (0..self.length(console, name)?).map(|index| {
                    self.shaped(
                        console,
                        program,
                        &format!("{name}[{index}]"),
                        Shape::Record(record),
                    )
                });
                items.collect::<Result<_, _>>().map(Value::List)
            }
        }
    }
}

/// Adds the parts of a value that is called `name`. A struct without a name lends its fields none.
pub fn add_slots(slots: &mut Slots, program: &Program, name: &str, shape: Shape) {
    match shape {
        Shape::Scalar(ty) => drop(slots.insert(name.into(), Slot::Value(ty))),
        Shape::Record(record) => {
            for field in &program.records[record].fields {
                add_slots(slots, program, &part(name, &field.name), field.shape);
            }
        }
        Shape::List(record) => {
            slots.insert(name.into(), Slot::List);
            add_slots(slots, program, &format!("{name}[]"), Shape::Record(record));
        }
    }
}

fn part(whole: &str, field: &str) -> String {
    if whole.is_empty() { field.into() } else { format!("{whole}.{field}") }
}

/// The message for a name that is none of the candidates. The nearest of them come first.
pub fn unknown<'a>(what: &str, name: &str, candidates: impl Iterator<Item = &'a str>) -> String {
    let mut candidates: Vec<_> = candidates.collect();
    candidates.sort_by_cached_key(|&candidate| (strsim::osa_distance(name, candidate), candidate));
    candidates.dedup();
    let more = if candidates.len() > LISTED_NAMES { ", …" } else { "" };
    match list(candidates.iter().take(LISTED_NAMES).map(|it| format!("`{it}`"))) {
        none if none.is_empty() => format!("unknown {what} `{name}`; there are none here"),
        known => format!("unknown {what} `{name}`; expected {known}{more}"),
    }
}

pub fn parse(text: &str, ty: Type) -> Result<Value, String> {
    let value = match ty {
        Type::Bool => text.to_ascii_lowercase().parse().ok().map(Value::Bool),
        Type::Integer(integer) => {
            text.parse().ok().filter(|it| integer.range().contains(it)).map(Value::Integer)
        }
        Type::Float => text.parse().ok().filter(|it: &f32| it.is_finite()).map(Value::Float),
        Type::Double => text.parse().ok().filter(|it: &f64| it.is_finite()).map(Value::Double),
        Type::Money => money(text).map(Value::Money),
        Type::Char => text.parse().ok().map(Value::Char),
        Type::String => Some(Value::String(text.into())),
        Type::Date => text.parse().ok().map(Value::Date),
        Type::DateTime => text.parse::<DateTime>().ok().map(Value::DateTime),
    };
    value.ok_or_else(|| format!("`{text}` is not a value of {}", hint(ty)))
}

fn money(text: &str) -> Option<Money> {
    let (whole, cents) = text.split_once('.').unwrap_or((text, ""));
    let is_amount = cents.len() <= 2 && whole.ends_with(|c: char| c.is_ascii_digit());
    format!("{whole}{cents:0<2}").parse().ok().filter(|_| is_amount).map(Money::from_cents)
}

fn hint(ty: Type) -> String {
    match ty {
        Type::Integer(it) => return format!("{}INT{}", if it.signed { "" } else { "U" }, it.bits),
        Type::Bool => "BOOLEAN, true or false",
        Type::Float => "FLOAT",
        Type::Double => "DOUBLE",
        Type::Money => "MONEY, such as 19.95",
        Type::Char => "CHAR",
        Type::String => "STRING",
        Type::Date => "DATE, such as 2031-07-04",
        Type::DateTime => "DATETIME, such as 2031-07-04T09:15",
    }
    .into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn money_is_exact_or_refused() {
        for (text, cents) in [("7", 700), ("-0.5", -50), ("19.95", 1995)] {
            assert_eq!(money(text), Some(Money::from_cents(cents)));
        }
        for text in ["", "-", ".", "1.234", "1.-2", "1e3", "92233720368547758.08"] {
            assert_eq!(money(text), None, "{text}");
        }
    }
}
