//! A ring of states, for what depends on the size of a machine.

use crate::definition::{Definition, released_by};
use crate::{Call, Machine, each};

/// Each state has two transitions: `NEXT` makes a call of its own and goes on, `BACK` goes back.
#[derive(Clone, Copy)]
pub struct Ring {
    /// The number of waits. The definition has as many automatic activities again.
    states: usize,
    /// Where `BACK` leads from the first state.
    first_back: usize,
}

impl Ring {
    pub fn new(states: usize) -> Self {
        Self { states, first_back: states - 1 }
    }

    /// Each state, with the targets of `NEXT` and `BACK`.
    fn edges(self) -> impl Iterator<Item = (usize, usize, usize)> {
        (0..self.states).map(move |state| {
            (state, (state + 1) % self.states, state.checked_sub(1).unwrap_or(self.first_back))
        })
    }
}

impl Machine for Ring {
    fn to_xml(&self) -> String {
        let mut definition = Definition::default();
        definition.start("wait0");
        for (state, next, back) in self.edges() {
            let (wait, step) = (format!("wait{state}"), format!("step{state}"));
            definition.wait(&wait, &["NEXT", "BACK"], "");
            definition.call(&step);
            definition.connect(&wait, &step, &released_by("NEXT"));
            definition.connect(&wait, &format!("wait{back}"), "");
            definition.connect(&step, &format!("wait{next}"), "");
        }
        definition.to_xml("")
    }

    fn calls(&self) -> usize {
        self.states
    }

    fn events(&self) -> Vec<String> {
        vec!["SignalNext".into(), "SignalBack".into()]
    }

    fn has_values(&self) -> bool {
        false
    }

    fn edit(&mut self, target: usize) {
        self.first_back = target;
    }

    fn by_hand(&self, call: Call) -> String {
        // Failing is one more state for each call.
        let retrying = if 2 * self.states < 256 { "u8" } else { "u16" };
        let states = each(0..self.states, |state| format!("S{state},\n"));
        let arms = each(self.edges(), |(state, next, back)| {
            format!(
                "(Self::S{state}, Event::SignalNext) => {{ {}; Self::S{next} }}\n\
                 (Self::S{state}, Event::SignalBack) => Self::S{back},\n",
                call("host", state)
            )
        });
        format!(
            "#[derive(Clone, Copy)] pub enum ByHand {{ {states} }}
            pub type Retrying = {retrying};
            impl ByHand {{
                pub fn new() -> Self {{ Self::S0 }}
                #[inline] pub fn raise(&mut self, event: &Event, host: &mut Tally) {{
                    *self = match (*self, event) {{ {arms} }};
                }}
            }}"
        )
    }

    fn with_statig(&self, call: Call) -> String {
        let states = each(self.edges(), |(state, next, back)| {
            format!(
                "#[state] fn s{state}(&mut self, event: &Event) -> Outcome<State> {{ match event {{
                    Event::SignalNext => {{ {}; Transition(State::s{next}()) }}
                    Event::SignalBack => Transition(State::s{back}()),
                }} }}\n",
                call("self.host", state)
            )
        });
        format!(
            "use statig::prelude::*;
            #[derive(Default)] struct Storage {{ host: Tally }}
            #[state_machine(initial = \"State::s0()\")] impl Storage {{ {states} }}"
        )
    }
}
