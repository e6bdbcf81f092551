//! The lints about conditions agree with trying all values, on random splits.

use std::collections::BTreeSet;

use workflow_compiler::diagnostic::{Code, Level, Style};

use crate::sketch::compile_with;

const NAMES: [&str; 3] = ["x", "y", "z"];
const OPERATIONS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];

/// An attribute, an operation, and an attribute or a number from 0 to 2.
#[derive(Clone, Copy)]
struct Test(usize, &'static str, Result<usize, i32>);

/// Alternatives, each of which is a list of tests that all have to hold.
type Condition = Vec<Vec<Test>>;

fn holds(condition: &Condition, values: [i32; 3]) -> bool {
    let passes = |&Test(left, operation, right): &Test| {
        let order = values[left].cmp(&right.map_or_else(|number| number, |other| values[other]));
        match operation {
            "==" => order.is_eq(),
            "!=" => order.is_ne(),
            "<" => order.is_lt(),
            "<=" => order.is_le(),
            ">" => order.is_gt(),
            _ => order.is_ge(),
        }
    };
    condition.iter().any(|all| all.iter().all(passes))
}

fn spell(condition: &Condition) -> String {
    let test = |&Test(left, operation, right): &Test| {
        let right = right.map_or_else(|number| number.to_string(), |other| NAMES[other].to_owned());
        format!("{} {operation} {right}", NAMES[left])
    };
    let all = |tests: &Vec<Test>| tests.iter().map(test).collect::<Vec<_>>().join(" and ");
    condition.iter().map(all).collect::<Vec<_>>().join(" or ")
}

fn random_condition(random: &mut fastrand::Rng, names: usize, relates: bool) -> Condition {
    let test = |random: &mut fastrand::Rng| {
        let right = if relates && random.bool() {
            Ok(random.usize(..names))
        } else {
            Err(random.i32(0..3))
        };
        Test(random.usize(..names), OPERATIONS[random.usize(..6)], right)
    };
    (0..random.usize(1..3))
        .map(|_| (0..random.usize(1..3)).map(|_| test(random)).collect())
        .collect()
}

#[test]
fn no_alarm_is_false_and_none_is_missed_among_comparisons_with_literals() {
    // Three values beyond the literals on each side allow every order of three attributes.
    let range = || -3..6;
    let all: Vec<_> =
        range().flat_map(|x| range().flat_map(move |y| range().map(move |z| [x, y, z]))).collect();
    for seed in 0..600 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (names, relates) = (random.usize(1..=3), seed % 3 == 0);
        let arms: Vec<_> = (0..random.usize(1..7))
            .map(|_| random_condition(&mut random, names, relates))
            .collect();
        let taken: BTreeSet<_> =
            all.iter().map(|&values| arms.iter().position(|arm| holds(arm, values))).collect();

        let mut expected = BTreeSet::new();
        for (position, arm) in arms.iter().enumerate() {
            if !all.iter().any(|&values| holds(arm, values)) {
                expected.insert((Code::ImpossibleCondition, Some(position)));
            }
            if !taken.contains(&Some(position)) {
                expected.insert((Code::ShadowedTransition, Some(position)));
            }
        }
        expected.extend(taken.contains(&None).then_some((Code::NonExhaustiveSplit, None)));

        let spelt: Vec<_> = arms.iter().map(|arm| format!("end if {}", spell(arm))).collect();
        let sketch = format!("s -> {}", spelt.join(", "));
        let checked = compile_with(&sketch, &[(Code::MixedConjunctions, Level::Allow)]);
        let mut found = BTreeSet::new();
        for diagnostic in &checked.diagnostics {
            let names_arm = |arm: &usize| diagnostic.message.contains(&format!("`s.{}`", arm + 1));
            let arm = (0..arms.len()).find(names_arm);
            found.insert((diagnostic.code, arm));
            if diagnostic.code == Code::ImpossibleCondition {
                // It stands in for these.
                found.insert((Code::ShadowedTransition, arm));
                found.extend(expected.get(&(Code::NonExhaustiveSplit, None)));
            }
        }
        let agrees = if relates { found.is_subset(&expected) } else { found == expected };
        assert!(agrees, "{sketch}\nexpected {expected:?}\n{}", checked.render(Style::Plain));
    }
}
