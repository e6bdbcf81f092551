//! Large definitions neither overflow the stack nor hide a mistake.

use workflow_compiler::diagnostic::Code;

use crate::sketch::{codes, compile};

fn repeat(count: usize, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).collect()
}

#[test]
fn a_repeated_arm_and_a_gap_among_thousands() {
    let arms = repeat(5_000, |arm| format!("end if x == {}, ", arm * 7 % 5_000));
    let checked = compile(&format!("s -> {arms}end if x == 7, end if x < 0, end if x > 5000"));
    assert_eq!(codes(&checked), [Code::NonExhaustiveSplit, Code::ShadowedTransition]);
    assert_eq!(checked.diagnostics[0].labels[0].1, "none is when `D.x` is 5000");
    assert_eq!(checked.diagnostics[1].labels[1].1, "`s.2` comes first");
}

#[test]
fn thousands_of_arms_about_two_attributes() {
    let arms = repeat(5_000, |arm| format!("end if x == {} and y == {}, ", arm / 70, arm % 70));
    let checked = compile(&format!("s -> {arms}end if x == 71 and y == 29"));
    assert_eq!(codes(&checked), [Code::NonExhaustiveSplit, Code::ShadowedTransition]);
}

#[test]
fn thousands_of_branches() {
    let branches = repeat(5_000, |branch| format!("b{branch} if x > {branch}, "));
    let bodies = repeat(5_000, |branch| format!("b{branch} get:y -> j\n"));
    let checked =
        compile(&format!("f fork -> {branches}w\nw set:y -> j\n{bodies}j join get:u -> end"));
    assert_eq!(codes(&checked), [Code::ParallelWrite, Code::UnsetRead]);
}

#[test]
fn a_long_chain_of_choices() {
    let chain =
        repeat(2_000, |at| format!("s{at} -> s{0} if x < {at}, s{0} if x >= {at}\n", at + 1));
    let checked = compile(&format!("{chain}s2000 get:u -> end"));
    assert_eq!(codes(&checked), [Code::UnsetRead]);
}

#[test]
fn blocks_nest_64_deep() {
    let nested = |depth| {
        let blocks = repeat(depth, |at| {
            format!(
                "f{at} fork -> f{0}, j{at}\nj{0} {1}-> j{at}\n",
                at + 1,
                if at + 1 < depth { "join " } else { "" }
            )
        });
        codes(&compile(&format!("{blocks}f{depth} -> j{depth}\nj0 join -> end")))
    };
    assert_eq!(nested(64), []);
    assert_eq!(nested(65), [Code::LimitExceeded]);
}

#[test]
fn the_cause_of_two_symptoms_is_found_among_thousands() {
    let chain = repeat(2_000, |at| format!("s{at} on:A -> s{at} if x > 0, s{}\n", at + 1));
    let race = "s2000 -> a if x > 0, b\na on:A -> end cancel\nb on:B -> end cancel";
    let checked = compile(&format!("{chain}{race}"));
    assert_eq!(codes(&checked), [Code::InvalidCancel]);
    assert_eq!(checked.diagnostics[0].help.as_deref(), Some("make this an AND split"));
}

#[test]
fn an_unset_read_behind_many_shortcuts_that_are_never_taken() {
    let chain = |last: &str| {
        let detours = repeat(30, |at| {
            format!(
                "s{at} -> s{0} if zero > {at}, d{at}\nd{at} {1} -> s{0}\n",
                at + 1,
                if at == 29 { last } else { "call" }
            )
        });
        codes(&compile(&format!("{detours}s30 get:u -> end")))
    };
    assert_eq!(chain("call"), [Code::UnsetRead]);
    assert_eq!(chain("set:u"), []);
}
