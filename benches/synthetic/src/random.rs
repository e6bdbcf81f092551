//! Seeded machines that nobody has tuned the compiler to.

use std::ops::Range;

use fastrand::Rng;

use crate::definition::{Definition, condition, released_by};
use crate::each;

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

    /// The names of the host's methods.
    pub fn methods(&self) -> Vec<String> {
        (0..self.calls).map(step).collect()
    }

    /// The names of the variants of `Event`.
    pub fn events(&self) -> Vec<String> {
        let awaits = |kind: &str| {
            self.rests.iter().any(|rest| match rest {
                Rest::Any(arms) => arms.iter().any(|arm| arm.0 == kind),
                Rest::All(branches, _) => branches.iter().any(|branch| branch.0 == kind),
            })
        };
        KINDS.into_iter().filter(|kind| awaits(kind)).map(|kind| format!("Signal{kind}")).collect()
    }

    pub fn to_xml(&self) -> String {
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
        definition.to_xml("Random", DATA)
    }

    /// The type `ByHand`, in the style of the hand-written workloads: one `match` on state and
    /// event, a bit for each parallel branch, and a function for each run. `Retrying` adds a byte
    /// for each branch and a state for each call.
    pub fn by_hand(&self) -> String {
        let call = |calls: &Range<usize>| each(calls.clone(), |call| format!("host.step{call}();"));
        let states = each(0..self.rests.len(), |rest| format!("R{rest},"));
        let arms = each(self.rests.iter().enumerate(), |(index, rest)| {
            let pattern = |kind| format!("(State::R{index}, &Event::Signal{kind} {{ value }})");
            match rest {
                Rest::Any(arms) => each(arms, |&(kind, run)| {
                    format!("{} => {{ self.value = value; self.run{run}(host) }}\n", pattern(kind))
                }),
                Rest::All(branches, run) => each(branches.iter().zip(0..), |(branch, bit)| {
                    format!(
                        "{} if self.pending & 1 << {bit} != 0 => {{
                            self.value = value; self.pending &= !(1 << {bit}); {}
                            if self.pending == 0 {{ self.run{run}(host) }}
                        }}\n",
                        pattern(branch.0),
                        call(&branch.1)
                    )
                }),
            }
        });
        let runs = each(self.runs.iter().enumerate(), |(index, run)| {
            let body = call(&run.calls) + &self.exit_by_hand(&run.exit);
            format!("#[inline] fn run{index}(&mut self, host: &mut Tally) {{ {body} }}\n")
        });
        let (enter, branches) = (self.exit_by_hand(&Exit::Rest(0)), self.widest_block());
        let retrying = if self.calls + self.rests.len() < 256 { "u8" } else { "u16" };
        format!(
            "#[derive(Clone, Copy)] enum State {{ {states} }}
            pub struct ByHand {{ state: State, pending: u8, value: u16 }}
            pub type Retrying = ({retrying}, [u8; {branches}], u16);
            impl ByHand {{
                pub fn new() -> Self {{
                    let mut machine = Self {{ state: State::R0, pending: 0, value: 0 }};
                    machine.enter();
                    machine
                }}
                #[inline] fn enter(&mut self) {{ {enter} }}
                #[inline] pub fn raise(&mut self, event: &Event, host: &mut Tally) {{
                    match (self.state, event) {{ {arms} _ => host.refuse() }}
                }}
                {runs}
            }}"
        )
    }

    fn exit_by_hand(&self, exit: &Exit) -> String {
        match *exit {
            Exit::Rest(rest) => match &self.rests[rest] {
                Rest::Any(_) => format!("self.state = State::R{rest};"),
                Rest::All(branches, _) => {
                    let all = (1 << branches.len()) - 1;
                    format!("self.state = State::R{rest}; self.pending = {all};")
                }
            },
            Exit::Choice(ref arms, otherwise) => {
                let arms = each(arms, |(limit, run)| {
                    format!("if self.value < {limit} {{ self.run{run}(host) }} else ")
                });
                format!("{arms} {{ self.run{otherwise}(host) }}")
            }
        }
    }

    fn widest_block(&self) -> usize {
        let width =
            |rest: &Rest| if let Rest::All(branches, _) = rest { branches.len() } else { 0 };
        self.rests.iter().map(width).max().unwrap_or(0)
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
