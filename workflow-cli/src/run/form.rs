//! Typed values from `name=value` words, with a question for each that is missing.

use std::collections::{BTreeMap, BTreeSet};

use workflow_compiler::diagnostic::{closest, one_of};
use workflow_compiler::model::{Program, Shape, Type};
use workflow_sim::Value;

use super::console::{Console, Problem};
use super::literal;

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
    /// The lists that were given as `[]`, and so have no items but those given since.
    pub emptied: BTreeSet<String>,
}

/// One `name=value` word.
struct Assignment<'a> {
    name: &'a str,
    /// Each list that the name leads through, and the position of the item in it.
    items: Items<'a>,
    /// None for `[]`.
    value: Option<Value>,
}

type Items<'a> = Vec<(&'a str, usize)>;

impl<'a> Assignment<'a> {
    fn read(slots: &Slots, word: &'a str) -> Result<Self, String> {
        let (name, text) =
            word.split_once('=').ok_or_else(|| format!("expected `NAME=VALUE`, not `{word}`"))?;
        let (pattern, items) =
            if slots.contains_key(name) { (name.into(), Vec::new()) } else { split_indices(name)? };
        let value = match slots.get(&pattern) {
            None => return Err(unknown("name", name, slots.keys().map(String::as_str))),
            Some(_) if name.contains("[]") => return Err(format!("`{name}` needs an index")),
            Some(Slot::List) if text == "[]" => None,
            Some(Slot::List) => {
                return Err(format!("`{name}` is a list: give `[]`, or `{name}[0].NAME=VALUE`"));
            }
            Some(&Slot::Value(ty)) => {
                Some(literal::value(text, ty).map_err(|reason| format!("`{name}`: {reason}"))?)
            }
        };
        Ok(Self { name, items, value })
    }
}

/// The name with `[]` in place of each index, and the items that these pick.
fn split_indices(name: &str) -> Result<(String, Items<'_>), String> {
    let (mut pattern, mut items, mut rest) = (String::new(), Vec::new(), name);
    while let Some((before, after)) = rest.split_once('[') {
        let list = &name[..name.len() - after.len() - 1];
        let item = after.split_once(']').and_then(|(digits, after)| {
            let index = digits.parse::<usize>().ok()?;
            (index < MOST_ITEMS && index.to_string() == digits).then_some((index, after))
        });
        let (index, after) =
            item.ok_or_else(|| format!("`{name}` needs an index below {MOST_ITEMS}"))?;
        items.push((list, index));
        pattern = pattern + before + "[]";
        rest = after;
    }
    Ok((pattern + rest, items))
}

impl Form {
    /// Takes the words from left to right, or none of them if one is wrong.
    pub fn fill(&mut self, slots: &Slots, words: &[String]) -> Result<(), String> {
        let assignments = words.iter().map(|word| Assignment::read(slots, word));
        for Assignment { name, items, value } in assignments.collect::<Result<Vec<_>, _>>()? {
            for (list, index) in items {
                let length = self.lengths.entry(list.into()).or_default();
                *length = (index + 1).max(*length);
            }
            match value {
                Some(value) => drop(self.values.insert(name.into(), value)),
                None => self.empty(name),
            }
        }
        Ok(())
    }

    fn empty(&mut self, list: &str) {
        let item = format!("{list}[");
        self.values.retain(|name, _| !name.starts_with(&item));
        self.lengths.retain(|name, _| !name.starts_with(&item));
        self.lengths.insert(list.into(), 0);
        self.emptied.insert(list.into());
    }

    pub fn value(&mut self, console: &mut Console, name: &str, ty: Type) -> Result<Value, Problem> {
        if !self.values.contains_key(name) {
            let value = console.ask(name, &literal::hint(ty), |text| literal::value(text, ty))?;
            self.values.insert(name.into(), value);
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

/// The message for a name that is none of the candidates.
pub fn unknown<'a>(what: &str, name: &str, candidates: impl Iterator<Item = &'a str>) -> String {
    let candidates: BTreeSet<_> = candidates.collect();
    let help = match (closest(name, candidates.iter().copied()), candidates.len()) {
        (Some(near), _) => format!("did you mean `{near}`?"),
        (None, 0) => "there are none here".into(),
        (None, ..=LISTED_NAMES) => format!("expected {}", one_of(candidates)),
        (None, _) => {
            format!("expected one such as {}", one_of(candidates.into_iter().take(LISTED_NAMES)))
        }
    };
    format!("unknown {what} `{name}`; {help}")
}
