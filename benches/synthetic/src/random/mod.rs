//! Seeded machines that nobody has tuned the compiler to.

mod rust;

use std::ops::Range;

use fastrand::Rng;

use crate::definition::{Definition, condition, released_by};
use crate::{Call, Machine};

/// The types of the events. Each has the field `value`.
const KINDS: [&str; 8] = ["A", "B", "C", "D", "E", "F", "G", "H"];

const DATA: &str = "<wdos><wdo><wdo-name>Last</wdo-name><attributes><attribute>\
    <attribute-name>value</attribute-name><type>UINT16</type><initial-value>0</initial-value>\
    </attribute></attributes></wdo></wdos>";
const FIELD: &str =
    r#"<event-field name="value"><wdo-attribute wdo-name="Last" name="value"/></event-field>"#;

/// A machine that never ends, of waits, parallel blocks, ordered choices and shared runs of calls.
pub struct Random {
    rests: Vec<Rest>,
    runs: Vec<Run>,
    calls: usize,
}

/// Where the machine waits.
enum Rest {
    /// For one of these events, each of which starts a run.
    Any(Vec<(&'static str, usize)>),
    /// For all of these events, each followed by calls, before the run.
    All(Vec<(&'static str, Range<usize>)>, usize),
}

/// Calls in a row, and what follows them.
struct Run {
    calls: Range<usize>,
    exit: Exit,
}

enum Exit {
    Rest(usize),
    /// The first run whose limit the value is below, or else the last one.
    Choice(Vec<(u16, usize)>, usize),
}

impl Random {
    pub fn new(seed: u64, rests: usize) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let mut machine = Self { rests: Vec::new(), runs: Vec::new(), calls: 0 };
        for rest in 0..rests {
            let mut kinds = KINDS;
            rng.shuffle(&mut kinds);
            // One way from each rest leads to the next, so that all can be reached.
            let onward = machine.run_to(rng, (rest + 1) % rests);
            let rest = if rng.u8(..4) == 0 {
                let branches = kinds[..rng.usize(2..=4)].iter();
                Rest::All(branches.map(|&kind| (kind, machine.some_calls(rng))).collect(), onward)
            } else {
                let others = kinds[1..rng.usize(1..=4)].iter();
                let others = others.map(|&kind| (kind, machine.any_run(rng, rests)));
                Rest::Any(others.chain([(kinds[0], onward)]).collect())
            };
            machine.rests.push(rest);
        }
        machine
    }

    fn some_calls(&mut self, rng: &mut Rng) -> Range<usize> {
        let first = self.calls;
        self.calls += rng.usize(1..=4);
        first..self.calls
    }

    fn add_run(&mut self, rng: &mut Rng, exit: Exit) -> usize {
        let calls = self.some_calls(rng);
        self.runs.push(Run { calls, exit });
        self.runs.len() - 1
    }

    fn run_to(&mut self, rng: &mut Rng, rest: usize) -> usize {
        self.add_run(rng, Exit::Rest(rest))
    }

    fn any_run(&mut self, rng: &mut Rng, rests: usize) -> usize {
        let plain = |machine: &mut Self, rng: &mut Rng| {
            let rest = rng.usize(..rests);
            machine.run_to(rng, rest)
        };
        match rng.u8(..4) {
            0 => rng.usize(..self.runs.len()),
            1 => {
                let limits = (1..=rng.u16(1..=3)).map(|arm| arm * 250);
                let arms = limits.map(|limit| (limit, plain(self, rng))).collect();
                let otherwise = plain(self, rng);
                self.add_run(rng, Exit::Choice(arms, otherwise))
            }
            _ => plain(self, rng),
        }
    }
}

impl Machine for Random {
    fn calls(&self) -> usize {
        self.calls
    }

    fn has_values(&self) -> bool {
        true
    }

    /// Changes the last way out of the first choice, which no rest needs to be reached.
    fn edit(&mut self, target: usize) {
        let otherwise = self.runs.iter().find_map(|run| match run.exit {
            Exit::Choice(_, otherwise) => Some(otherwise),
            Exit::Rest(_) => None,
        });
        self.runs[otherwise.expect("a large machine has a choice")].exit = Exit::Rest(target);
    }

    fn events(&self) -> Vec<String> {
        let awaits = |kind: &str| {
            self.rests.iter().any(|rest| match rest {
                Rest::Any(arms) => arms.iter().any(|arm| arm.0 == kind),
                Rest::All(branches, _) => branches.iter().any(|branch| branch.0 == kind),
            })
        };
        KINDS.into_iter().filter(|kind| awaits(kind)).map(|kind| format!("Signal{kind}")).collect()
    }

    fn to_xml(&self) -> String {
        let entry = |run: usize| step(self.runs[run].calls.start);
        let mut definition = Definition::default();
        definition.start("rest0");
        for (index, rest) in self.rests.iter().enumerate() {
            let id = format!("rest{index}");
            match rest {
                Rest::Any(arms) => {
                    let kinds: Vec<_> = arms.iter().map(|arm| arm.0).collect();
                    definition.wait(&id, &kinds, FIELD);
                    for (arm, &(kind, run)) in arms.iter().enumerate() {
                        let is_last = arm + 1 == arms.len();
                        let condition = if is_last { String::new() } else { released_by(kind) };
                        definition.connect(&id, &entry(run), &condition);
                    }
                }
                Rest::All(branches, run) => {
                    let join = format!("join{index}");
                    definition.and_gates(&id, &join);
                    for (kind, calls) in branches {
                        let wait = format!("{id}{kind}");
                        definition.wait(&wait, &[kind], FIELD);
                        definition.connect(&id, &wait, "");
                        definition.connect(&wait, &step(calls.start), "");
                        let last = add_calls(&mut definition, calls);
                        definition.connect(&last, &join, "");
                    }
                    definition.connect(&join, &entry(*run), "");
                }
            }
        }
        for Run { calls, exit } in &self.runs {
            let last = add_calls(&mut definition, calls);
            match exit {
                Exit::Rest(rest) => definition.connect(&last, &format!("rest{rest}"), ""),
                Exit::Choice(arms, otherwise) => {
                    for &(limit, run) in arms {
                        let condition = condition("Last.value", "&lt;", &limit.to_string());
                        definition.connect(&last, &entry(run), &condition);
                    }
                    definition.connect(&last, &entry(*otherwise), "");
                }
            }
        }
        definition.to_xml(DATA)
    }

    fn by_hand(&self, call: Call) -> String {
        rust::by_hand(self, call)
    }

    fn with_statig(&self, call: Call) -> String {
        rust::with_statig(self, call)
    }
}

fn step(call: usize) -> String {
    format!("step{call}")
}

/// Adds the calls in a row, and returns the last.
fn add_calls(definition: &mut Definition, calls: &Range<usize>) -> String {
    for call in calls.clone() {
        definition.call(&step(call));
        if call > calls.start {
            definition.connect(&step(call - 1), &step(call), "");
        }
    }
    step(calls.end - 1)
}
