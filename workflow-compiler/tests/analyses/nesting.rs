//! Random nested blocks are accepted, and a slip in them is reported once or is harmless.

use std::assert_matches;
use std::collections::BTreeSet;

use workflow_compiler::Checked;
use workflow_compiler::diagnostic::{Code, Level, Style};
use workflow_compiler::model::{Gate, Role, Scope, Workflow};

use crate::sketch::{codes, compile_with};

/// Builds a sound graph from its end towards its start.
struct Generator<'r> {
    random: &'r mut fastrand::Rng,
    prefix: char,
    lines: Vec<String>,
    /// Activities of the enclosing scopes.
    outside: Vec<String>,
}

impl Generator<'_> {
    fn reserve(&mut self) -> (usize, String) {
        self.lines.push(String::new());
        (self.lines.len() - 1, format!("{}{}", self.prefix, self.lines.len()))
    }

    /// Adds something that leads to `next` by one transition, and returns its first activity.
    fn before(&mut self, next: &str, depth: usize) -> String {
        let (line, id) = self.reserve();
        let words = match self.random.usize(..if depth == 0 { 2 } else { 7 }) {
            0 => format!("on:A -> {id} if x > 0, {next}"),
            1 => match self.random.choice(&self.outside) {
                Some(target) => format!("on:A -> {target} cancel if x > 0, {next}"),
                None => format!("call -> {next}"),
            },
            2 => {
                let second = self.before(next, depth - 1);
                format!("call -> {}", self.before(&second, depth - 1))
            }
            3 => {
                let merge = self.add(&format!("-> {next}"));
                let [one, other] = [(); 2].map(|()| self.before(&merge, depth - 1));
                format!("-> {one} if x > 0, {other}")
            }
            4 => {
                let join = self.add(&format!("join -> {next}"));
                let [one, other] = [(); 2].map(|()| self.inside(&join, &join, depth));
                format!("fork -> {one}, {other}")
            }
            5 => {
                let end = self.add(&format!("closes:{id} -> {next}"));
                format!("while:{end} (count < 2) -> {}", self.inside(&id, &end, depth))
            }
            _ => {
                let winner = self.add(&format!("-> {next}"));
                let [one, other] = [(); 2].map(|()| {
                    let last = self.add(&format!("on:A -> {winner} cancel"));
                    self.inside(&winner, &last, depth)
                });
                format!("fork -> {one}, {other}")
            }
        };
        self.lines[line] = format!("{id} {words}");
        id
    }

    fn inside(&mut self, outside: &str, next: &str, depth: usize) -> String {
        self.outside.push(outside.to_owned());
        let first = self.before(next, depth - 1);
        self.outside.pop();
        first
    }

    fn add(&mut self, words: &str) -> String {
        let (line, id) = self.reserve();
        self.lines[line] = format!("{id} {words}");
        id
    }
}

fn compile(lines: &[String]) -> Checked {
    let lints = Code::ALL.iter().filter(|code| code.is_lint());
    compile_with(&lines.join("\n"), &lints.map(|&code| (code, Level::Allow)).collect::<Vec<_>>())
}

/// Checks the rules of nesting one transition at a time.
fn assert_sound(workflow: &Workflow) {
    let (graph, structure) = (&workflow.graph, &workflow.structure);
    let mut arrived = BTreeSet::new();
    for (id, transition) in graph.transitions.iter() {
        let (from, to) =
            (structure.transition_scopes[id], structure.activity_scopes[transition.to]);
        if transition.cancels {
            assert!(structure.enclosing(from).skip(1).any(|scope| scope == to));
        } else if graph.nodes[transition.to].join == Gate::And {
            let Scope::Branch { parent, first } = structure.scopes[from] else {
                panic!("no branch")
            };
            assert_eq!(parent, to);
            assert_eq!(structure.joins[graph.transitions[first].from], Some(transition.to));
            assert!(arrived.insert(first));
        } else {
            assert_eq!(from, to);
        }
    }
    for (id, node) in graph.nodes.iter() {
        let scope = structure.scopes[structure.activity_scopes[id]];
        match node.role {
            Role::Start | Role::End => assert_eq!(scope, Scope::Root),
            Role::LoopEnd(own) => {
                assert_matches!(scope, Scope::Loop { begin, .. } if begin == own)
            }
            _ => {}
        }
        let joined = structure.joins[id].is_some();
        assert!(!joined || node.outgoing.iter().all(|branch| arrived.contains(branch)));
    }
}

/// A sound graph that leads to `last`, with ids that begin with `prefix`.
fn blocks(random: &mut fastrand::Rng, prefix: char, last: &str) -> Vec<String> {
    let mut generator = Generator { random, prefix, lines: Vec::new(), outside: Vec::new() };
    generator.before(last, 4);
    generator.lines
}

/// The lines with one slip, which may be harmless.
fn mutate(random: &mut fastrand::Rng, lines: &[String]) -> Vec<String> {
    let target = lines[random.usize(..lines.len())].split(' ').next().unwrap();
    let mut mutant = lines.to_vec();
    let line = &mut mutant[random.usize(..lines.len())];
    *line = match random.usize(..7) {
        0 => line.replacen("->", &format!("-> {target} if y > 0,"), 1),
        1 => line.replacen("->", &format!("-> {target} cancel if y > 0,"), 1),
        2 => line.replace(" cancel", "").replace(" fork", "").replace(" join", ""),
        3 => line.replacen(' ', " join ", 1),
        4 => line.replacen(' ', " fork ", 1),
        5 => {
            let (head, arms) = line.split_once(" -> ").unwrap();
            format!("{head} -> {target}{}", arms.trim_start_matches(char::is_alphanumeric))
        }
        _ => format!("{} cancel", line.trim_end_matches(" cancel")),
    };
    mutant
}

#[test]
fn one_slip_gives_one_error_or_a_sound_graph() {
    let (mut accepted, mut refused) = (0, 0);
    for seed in 0..400 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (last, tail) = [("end", "end"), ("rest", "rest on:A -> rest")][seed as usize % 2];
        let lines = blocks(&mut random, 'n', last);
        let compile = |lines: &[String]| compile(&[lines, &[tail.to_owned()]].concat());
        let checked = compile(&lines);
        assert_eq!(codes(&checked), [], "{}\n{}", lines.join("\n"), checked.render(Style::Plain));
        checked.units[0].program.workflows.values().for_each(assert_sound);

        for _ in 0..4 {
            let mutant = mutate(&mut random, &lines);
            let checked = compile(&mutant);
            let expected = usize::from(checked.units.is_empty());
            let shown = || format!("{}\n{}", mutant.join("\n"), checked.render(Style::Plain));
            assert_eq!(checked.diagnostics.len(), expected, "{}", shown());
            assert_eq!(checked.has_errors(), checked.units.is_empty(), "{}", shown());
            for unit in &checked.units {
                unit.program.workflows.values().for_each(assert_sound);
            }
            *if checked.has_errors() { &mut refused } else { &mut accepted } += 1;
        }
    }
    assert!(accepted > 200 && refused > 200, "{accepted} accepted, {refused} refused");
}

#[test]
fn slips_in_two_parts_give_two_errors() {
    let mut counts = Vec::new();
    for seed in 0..100 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut broken = |prefix, last: &str| loop {
            let lines = blocks(&mut random, prefix, last);
            let mutant = mutate(&mut random, &lines);
            // A block that is merely left open would take in what follows it.
            if compile(&[&mutant[..], &[format!("{last} on:A -> {last}")]].concat()).has_errors() {
                break mutant;
            }
        };
        let between = ["between -> m1".to_owned(), "last -> end".to_owned()];
        let lines = [&broken('n', "between")[..], &between, &broken('m', "last")].concat();
        counts.push(compile(&lines).diagnostics.len());
    }
    // Now and then two slips add up to something else, as when a stray fork meets a stray join.
    assert!(counts.iter().all(|count| (1..=3).contains(count)), "{counts:?}");
    assert!(counts.iter().filter(|&&count| count == 2).count() >= 95, "{counts:?}");
}
