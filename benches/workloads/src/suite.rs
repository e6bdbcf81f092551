//! The list of what is measured, and the loop that is.

use std::hint::black_box;

use fastrand::Rng;

use crate::cases::{self, Case};
use crate::contender::{Contender, Idle};
use crate::tally::Tally;

/// Every contender of every workload.
pub struct Suite {
    /// How many events each workload has.
    pub events: usize,
    pub entries: Vec<Entry>,
}

/// One contender at one workload.
pub struct Entry {
    pub workload: &'static str,
    pub contender: &'static str,
    /// What the figures are divided by: the instances, or the events of a machine that never ends.
    pub units: usize,
    /// The size of an instance, if there is such a thing.
    pub bytes: Option<usize>,
    /// Runs every case, and returns a checksum.
    pub pass: Box<dyn Fn() -> u64>,
}

/// Adds the contenders of one workload to a [`Suite`].
pub struct Workload<'a, I: 'static, E: 'static> {
    name: &'static str,
    cases: &'static [Case<I, E>],
    units: usize,
    entries: &'a mut Vec<Entry>,
}

impl Suite {
    /// A workload that is measured per instance.
    pub fn workload<I, E>(
        &mut self,
        name: &'static str,
        make: impl FnMut(&mut Rng) -> (I, Vec<E>),
    ) -> Workload<'_, I, E> {
        let cases = cases::generate(self.events, make);
        Workload { name, cases, units: cases.len(), entries: &mut self.entries }
    }

    /// A workload that never ends, and so is measured per event.
    pub fn endless<I, E>(
        &mut self,
        name: &'static str,
        make: impl FnMut(&mut Rng) -> (I, Vec<E>),
    ) -> Workload<'_, I, E> {
        let workload = self.workload(name, make);
        Workload { units: workload.cases.iter().map(|case| case.events.len()).sum(), ..workload }
    }
}

impl<I: Clone, E: Clone> Workload<'_, I, E> {
    pub fn ours<C: Contender<Input = I, Event = E>>(&mut self) -> &mut Self {
        self.add::<C>("generated", size_of::<C>(), self.cases)
    }

    /// The hand-written machine. Its size counts as that of `Retrying`: the same machine with room
    /// to remember which calls failed. Where a spare value of its state will do, that is `C` itself.
    /// The harness alone follows it.
    pub fn by_hand<C: Contender<Input = I, Event = E>, Retrying>(&mut self) -> &mut Self {
        self.add::<C>("hand-written", size_of::<Retrying>(), self.cases);
        self.add::<Idle<I, E>>("harness", 0, self.cases)
    }

    /// A peer, whose events are translated before the measurement.
    #[cfg(feature = "peers")]
    pub fn peer<C: Contender<Input = I>>(
        &mut self,
        name: &'static str,
        translate: impl Fn(&E) -> C::Event,
    ) -> &mut Self {
        let cases = self.cases.iter().map(|case| Case {
            seed: case.seed,
            input: case.input.clone(),
            events: case.events.iter().map(&translate).collect(),
        });
        self.add::<C>(name, size_of::<C>(), cases.collect::<Vec<_>>().leak())
    }

    /// An engine that cannot wait, and so gets a whole case at once.
    #[cfg(feature = "peers")]
    pub fn engine(
        &mut self,
        name: &'static str,
        run: impl Fn(&'static Case<I, E>) -> Tally + 'static,
    ) -> &mut Self {
        let cases = self.cases;
        self.push(name, None, move || cases.iter().map(|case| checksum(run(case), true)).sum())
    }

    fn add<C: Contender>(
        &mut self,
        name: &'static str,
        bytes: usize,
        cases: &'static [Case<C::Input, C::Event>],
    ) -> &mut Self {
        self.push(name, Some(bytes), move || pass::<C>(cases))
    }

    fn push(
        &mut self,
        contender: &'static str,
        bytes: Option<usize>,
        pass: impl Fn() -> u64 + 'static,
    ) -> &mut Self {
        let (workload, units) = (self.name, self.units);
        self.entries.push(Entry { workload, contender, units, bytes, pass: Box::new(pass) });
        self
    }
}

/// The instance escapes after every call, so its state is really stored and loaded again.
#[inline(never)]
fn pass<C: Contender>(cases: &[Case<C::Input, C::Event>]) -> u64 {
    let mut sum = 0;
    for case in cases {
        let mut host = Tally(case.seed);
        let mut instance = C::start(case.input.clone(), &mut host);
        black_box(&mut instance);
        for event in &case.events {
            instance.deliver(event, &mut host);
            black_box(&mut instance);
        }
        sum += checksum(host, instance.is_complete());
    }
    sum
}

fn checksum(host: Tally, is_complete: bool) -> u64 {
    u64::from(host.0) + u64::from(is_complete)
}
