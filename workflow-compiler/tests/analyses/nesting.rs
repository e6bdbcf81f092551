//! Random nested blocks are accepted, and whatever is accepted after a change is sound.

use std::collections::BTreeSet;

use workflow_compiler::Checked;
use workflow_compiler::diagnostic::{Code, Level, Style};
use workflow_compiler::model::{Gate, Role, Scope, Workflow};

use crate::sketch::{codes, compile_with};

/// Builds a sound graph from its end towards its start.
struct Generator {
    random: fastrand::Rng,
    lines: Vec<String>,
    /// Activities of the enclosing scopes.
    outside: Vec<String>,
}

impl Generator {
    fn reserve(&mut self) -> (usize, String) {
        self.lines.push(String::new());
        (self.lines.len() - 1, format!("n{}", self.lines.len()))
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
                assert!(matches!(scope, Scope::Loop { begin, .. } if begin == own))
            }
            _ => {}
        }
        let joined = structure.joins[id].is_some();
        assert!(!joined || node.outgoing.iter().all(|branch| arrived.contains(branch)));
    }
}

#[test]
fn random_blocks_and_their_mutations() {
    let (mut accepted, mut refused) = (0, 0);
    for seed in 0..400 {
        let random = fastrand::Rng::with_seed(seed);
        let mut generator = Generator { random, lines: Vec::new(), outside: Vec::new() };
        generator.before(if seed % 2 == 0 { "end" } else { "rest" }, 4);
        let Generator { mut random, mut lines, .. } = generator;
        let count = lines.len();
        lines.extend((seed % 2 == 1).then(|| "rest on:A -> rest".to_owned()));
        let checked = compile(&lines);
        assert_eq!(codes(&checked), [], "{}\n{}", lines.join("\n"), checked.render(Style::Plain));
        checked.units[0].program.workflows.values().for_each(assert_sound);

        for _ in 0..4 {
            let mut lines = lines.clone();
            let line = &mut lines[random.usize(..count)];
            let extra = format!("-> n{}", random.usize(1..=count));
            *line = match random.usize(..5) {
                0 => line.replacen("->", &format!("{extra} if y > 0,"), 1),
                1 => line.replacen("->", &format!("{extra} cancel if y > 0,"), 1),
                2 => line.replace(" cancel", "").replace(" fork", "").replace(" join", ""),
                3 => line.replacen(' ', " join ", 1),
                _ => line.replacen(' ', " fork ", 1),
            };
            let checked = compile(&lines);
            assert_eq!(checked.has_errors(), checked.units.is_empty(), "{}", lines.join("\n"));
            for unit in &checked.units {
                unit.program.workflows.values().for_each(assert_sound);
            }
            *if checked.has_errors() { &mut refused } else { &mut accepted } += 1;
        }
    }
    assert!(accepted > 200 && refused > 200, "{accepted} accepted, {refused} refused");
}
