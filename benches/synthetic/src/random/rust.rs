//! A random machine as people would write it.

use std::ops::Range;

use super::{Exit, Random, Rest};
use crate::{Call, each};

/// In the style of the hand-written workloads: one `match` on state and event, a bit for each
/// parallel branch, and a function for each run. `Retrying` adds a byte for each branch and a state
/// for each call.
pub fn by_hand(machine: &Random, call: Call) -> String {
    let style = Style {
        machine,
        call: &|number| call("host", number),
        run: &|run| format!("self.run{run}(host)"),
        rest: &|rest| format!("self.state = State::R{rest};"),
        stay: "",
    };
    let rests = 0..machine.rests.len();
    let states = each(rests.clone(), |rest| format!("R{rest},"));
    let arms = each(rests, |rest| style.arms(rest, |event| format!("(State::R{rest}, &{event})")));
    let runs = style.runs(|run| format!("#[inline] fn run{run}(&mut self, host: &mut Tally)"));
    let (enter, branches) = (style.exit(&Exit::Rest(0)), widest_block(machine));
    let retrying = if machine.calls + machine.rests.len() < 256 { "u8" } else { "u16" };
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

/// With a state for each rest. The runs are plain methods, which statig's macro never sees.
pub fn with_statig(machine: &Random, call: Call) -> String {
    let style = Style {
        machine,
        call: &|number| call("self.host", number),
        run: &|run| format!("self.run{run}()"),
        rest: &|rest| format!("Transition(State::r{rest}())"),
        stay: "else { Handled }",
    };
    let states = each(0..machine.rests.len(), |rest| {
        format!(
            "#[state] fn r{rest}(&mut self, event: &Event) -> Outcome<State> {{
                match *event {{ {} _ => {{ self.host.refuse(); Handled }} }}
            }}\n",
            style.arms(rest, str::to_owned)
        )
    });
    let runs = style.runs(|run| format!("fn run{run}(&mut self) -> Outcome<State>"));
    let pending = all_pending(&machine.rests[0]);
    format!(
        "use statig::prelude::*;
        struct Storage {{ host: Tally, pending: u8, value: u16 }}
        impl Default for Storage {{
            fn default() -> Self {{ Self {{ host: Tally(0), pending: {pending}, value: 0 }} }}
        }}
        #[state_machine(initial = \"State::r0()\")] impl Storage {{ {states} }}
        impl Storage {{ {runs} }}"
    )
}

/// How one form spells a call, the start of a run, coming to a rest, and staying in it.
struct Style<'a> {
    machine: &'a Random,
    call: &'a dyn Fn(usize) -> String,
    run: &'a dyn Fn(usize) -> String,
    rest: &'a dyn Fn(usize) -> String,
    stay: &'a str,
}

impl Style<'_> {
    fn arms(&self, rest: usize, pattern: impl Fn(&str) -> String) -> String {
        let pattern = |kind| pattern(&format!("Event::Signal{kind} {{ value }}"));
        match &self.machine.rests[rest] {
            Rest::Any(arms) => each(arms, |&(kind, run)| {
                format!("{} => {{ self.value = value; {} }}\n", pattern(kind), (self.run)(run))
            }),
            Rest::All(branches, run) => each(branches.iter().zip(0..), |((kind, calls), bit)| {
                format!(
                    "{} if self.pending & 1 << {bit} != 0 => {{
                        self.value = value; self.pending &= !(1 << {bit}); {}
                        if self.pending == 0 {{ {} }} {}
                    }}\n",
                    pattern(kind),
                    self.calls(calls),
                    (self.run)(*run),
                    self.stay
                )
            }),
        }
    }

    fn runs(&self, head: impl Fn(usize) -> String) -> String {
        each(self.machine.runs.iter().enumerate(), |(number, run)| {
            format!("{} {{ {} {} }}\n", head(number), self.calls(&run.calls), self.exit(&run.exit))
        })
    }

    fn calls(&self, calls: &Range<usize>) -> String {
        each(calls.clone(), |number| (self.call)(number) + ";")
    }

    fn exit(&self, exit: &Exit) -> String {
        match *exit {
            Exit::Rest(rest) => match all_pending(&self.machine.rests[rest]) {
                0 => (self.rest)(rest),
                all => format!("self.pending = {all}; {}", (self.rest)(rest)),
            },
            Exit::Choice(ref arms, otherwise) => {
                let arms = each(arms, |&(limit, run)| {
                    format!("if self.value < {limit} {{ {} }} else ", (self.run)(run))
                });
                format!("{arms} {{ {} }}", (self.run)(otherwise))
            }
        }
    }
}

fn branches(rest: &Rest) -> usize {
    if let Rest::All(branches, _) = rest { branches.len() } else { 0 }
}

fn all_pending(rest: &Rest) -> u8 {
    (1 << branches(rest)) - 1
}

fn widest_block(machine: &Random) -> usize {
    machine.rests.iter().map(branches).max().unwrap_or(0)
}
