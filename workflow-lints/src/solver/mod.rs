//! Decides whether conditions can come out in given ways, and finds values for which they do.
//!
//! A condition becomes a small program that asks in which interval a variable lies and jumps on
//! the answer, just as it is evaluated at run time. The search runs such programs while narrowing
//! the variables, and gives up after a number of steps that is linear in their size.

mod encode;
mod scale;
mod search;
mod variable;

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::rc::Rc;

use workflow_core::diagnostic::Span;
use workflow_core::flow::Effect;
use workflow_core::lean::{LeanIterator, LeanVec};
use workflow_core::map::Map;
use workflow_core::model::{
    ActivityId, AttributeId, Formula, ObjectId, Operand, Program, Value, Workflow,
};
use workflow_core::table::{Table, id};

pub(super) use encode::Context;
use scale::{Interval, Scale};
pub(super) use search::{Answer, Example};
pub(super) use variable::{Subject, answer_to};

id! {
    /// A variable of a [`Solver`].
    pub(super) VariableId
}
id! {
    /// A question of a [`Solver`].
    pub(super) QuestionId
}

/// Conditions over shared variables.
pub(super) struct Solver<'a> {
    program: &'a Program,
    workflow: &'a Workflow,
    /// The texts that the conditions mention, and one between each two of them.
    texts: Rc<[String]>,
    variables: Table<VariableId, Variable>,
    by_subject: Map<(Subject, usize), VariableId>,
    /// How often each piece of data has changed. Each version is a variable of its own.
    versions: Map<Datum, usize>,
    questions: Table<QuestionId, Question>,
    /// A loop whose count is known, while its condition is encoded.
    passes: Option<(ActivityId, i128)>,
}

/// A piece of data that a run can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Datum {
    Attribute(AttributeId),
    /// The size of a list, and all its items.
    List(ObjectId),
    /// The count of the loop with this loop-begin, and so which item it selects.
    Count(ActivityId),
}

impl Datum {
    pub fn changed_by(effect: &Effect) -> Option<Self> {
        match *effect {
            Effect::Write(place, _) => Some(Self::Attribute(place.attribute)),
            Effect::Fill(list) => Some(Self::List(list)),
            Effect::Enter(begin) | Effect::Count(begin) => Some(Self::Count(begin)),
            _ => None,
        }
    }
}

struct Variable {
    subject: Subject,
    scale: Scale,
    /// What the search has narrowed it to.
    range: Interval,
    /// Points that are ruled out for good: the starts and ends of intervals that do not touch.
    excluded: BTreeMap<i128, i128>,
}

/// Asks where a variable lies.
struct Question {
    variable: VariableId,
    /// Disjoint intervals. For a point in none of them, the evaluation fails.
    answers: Vec<(Interval, Next)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Next {
    Ask(QuestionId),
    Conclude(Verdict),
}

/// How the evaluation of a condition comes out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    True,
    False,
    /// It reads a context value that is not there, with the reference at this place.
    Absent(Span),
}

/// A condition, as a [`Solver`] has encoded it.
#[derive(Clone, Debug)]
pub(super) struct Encoded {
    entry: Next,
    questions: std::ops::Range<usize>,
    /// The references to context values that are not there.
    pub absent: Vec<Span>,
}

/// A condition and how it is to come out.
pub(super) type Goal<'e> = (&'e Encoded, Verdict);

impl<'a> Solver<'a> {
    /// A solver for some of the given formulas, and for data that holds some of the given values.
    pub fn new<'f>(
        program: &'a Program,
        workflow: &'a Workflow,
        formulas: impl IntoIterator<Item = &'f Formula>,
        values: &[&Value],
    ) -> Self {
        Self {
            program,
            workflow,
            texts: texts(formulas, values),
            variables: Table::default(),
            by_subject: Map::new(),
            versions: Map::new(),
            questions: Table::default(),
            passes: None,
        }
    }

    /// Makes what is encoded from now on see another value of `datum`.
    pub fn change(&mut self, datum: Datum) {
        *self.versions.or_default(datum) += 1;
    }

    /// Changes some of the data that was encoded so far.
    pub fn change_where(&mut self, changes: impl Fn(&Datum) -> bool) {
        let changed = self.versions.iter_mut().filter(|(datum, _)| changes(datum));
        for (_, version) in changed {
            *version += 1;
        }
    }
}

/// Enough texts to tell apart everything that the formulas can.
fn texts<'f>(formulas: impl IntoIterator<Item = &'f Formula>, values: &[&Value]) -> Rc<[String]> {
    let mut texts = Vec::new();
    let mut note = |value: &Value| match value {
        Value::String(text) => texts.push(text.clone()),
        Value::Char(character) => texts.push(character.to_string()),
        _ => {}
    };
    values.iter().copied().for_each(&mut note);
    for formula in formulas {
        formula.any_read(&mut |read| {
            if let Operand::Literal(value) = &read.operand {
                note(value);
            }
            false
        });
    }
    texts.push(String::new());
    // Nothing lies between a text and the one with a NUL appended, so no gap is left empty.
    let successors = texts.iter().map(|text| format!("{text}\0")).collect_vec();
    texts.push_all(successors);
    texts.order_by(Ord::cmp);
    texts.dedup();
    texts.into()
}

/// How two variables can compare, numbered as the points of the variable that says so.
const RELATIONS: [Ordering; 3] = [Ordering::Less, Ordering::Equal, Ordering::Greater];
