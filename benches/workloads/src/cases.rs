//! The seeded inputs that every contender of a workload gets.

use fastrand::Rng;
use workflow_runtime::Machine;

use crate::tally::Mute;

/// The life of one instance.
pub struct Case<I, E> {
    /// What the host's checksum starts from, so that no run can be computed at compile time.
    pub seed: u32,
    pub input: I,
    pub events: Vec<E>,
}

/// Makes cases until they hold `events` events between them.
pub fn generate<I, E>(
    events: usize,
    mut make: impl FnMut(&mut Rng) -> (I, Vec<E>),
) -> &'static [Case<I, E>] {
    let mut rng = Rng::with_seed(1);
    let (mut cases, mut total) = (Vec::new(), 0);
    while total < events {
        let (input, events) = make(&mut rng);
        total += events.len();
        cases.push(Case { seed: rng.u32(..), input, events });
    }
    cases.leak()
}

/// A random walk through a machine that never ends, long enough to get to all its parts. Of the
/// events that `pick` offers at the wrong time, one in 32 stays in, to be refused.
pub fn walk<W: Machine<Mute, Input: Clone, Event: Clone>>(
    input: W::Input,
    rng: &mut Rng,
    pick: impl Fn(&mut Rng) -> W::Event,
) -> (W::Input, Vec<W::Event>) {
    let (mut instance, host) = (W::new(input.clone()), &mut Mute);
    assert!(instance.run(host).is_ok(), "the machine does not reach its first wait");
    let (mut events, length) = (Vec::new(), W::definition().activities().count().max(64));
    while events.len() < length {
        let event = pick(rng);
        if instance.raise(event.clone(), host).is_ok() || rng.u8(..32) == 0 {
            events.push(event);
        }
    }
    (input, events)
}
