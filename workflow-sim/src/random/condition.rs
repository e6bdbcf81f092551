//! Conditions.

use super::data::{Access, FRACTIONS, INTEGERS, Type};
use super::{Feature, Writer, element};

/// What the transitions out of an activity can ask about its end.
#[derive(Clone)]
pub enum Fact {
    /// An operand and its type.
    Value(String, Type),
    /// A whole test.
    Test(String),
}

pub fn comparison(left: &str, operator: &str, right: &str) -> String {
    let operator = operator.replace('<', "&lt;");
    format!(r#"data-item-lhs="{left}" operation="{operator}" data-item-rhs='{right}'"#)
}

pub fn condition(tests: &[String]) -> String {
    element("condition", String::from_iter(tests.iter().map(|it| format!("<expression {it}/>"))))
}

impl Writer<'_> {
    pub(super) fn condition(&mut self, facts: &[Fact]) -> String {
        let count = self.pick(&[1, 1, 1, 2, 2, 3]);
        let mut tests = Vec::from_iter((0..count).map(|_| {
            let conjunction = self.pick(&["and", "or", "or"]);
            format!(r#"conjunction="{conjunction}" {}"#, self.test(facts))
        }));
        if count == 3 {
            let first = self.rng.usize(..2);
            tests[first] += r#" opening-brackets="1""#;
            tests[first + 1] += r#" closing-brackets="1""#;
        }
        condition(&tests)
    }

    pub(super) fn test(&mut self, facts: &[Fact]) -> String {
        let function = |name, operand| format!(r#"function="{name}" data-item-rhs="{operand}""#);
        let ty = self.any_type();
        let (left, ty) = match self.rng.u8(..100) {
            ..70 if !facts.is_empty() => match self.pick(facts) {
                Fact::Value(operand, ty) => (operand, ty),
                Fact::Test(test) => return test,
            },
            70..78 if self.has(Feature::Lists) => (format!("{}.size()", self.list()), "INT32"),
            78..81 if self.has(Feature::Lists) => (format!("{}.isEmpty()", self.list()), "BOOLEAN"),
            81..88 => return function("isNothing", self.place(ty, Access::Write).operand()),
            88..92 if INTEGERS.contains(&ty) => {
                return function("isZero", self.source(ty).operand());
            }
            _ => (self.source(ty).operand(), ty),
        };
        if ty == "BOOLEAN" && self.chance(30) {
            return function("not", left);
        }
        let operators = ["==", "!=", "<", "<=", ">", ">="];
        let operator = self.pick(&operators[..if ty == "BOOLEAN" { 2 } else { 6 }]);
        let numbers = [&INTEGERS[..], &FRACTIONS].concat();
        let is_mixed = numbers.contains(&ty) && self.uses(Feature::AllTypes, 30);
        let ty = if is_mixed { self.pick(&numbers) } else { ty };
        let right = match ty {
            _ if self.chance(25) => self.source(ty).operand(),
            "STRING" | "CHAR" => format!("\"{}\"", self.literal(ty)),
            _ => self.literal(ty),
        };
        comparison(&left, operator, &right)
    }
}
