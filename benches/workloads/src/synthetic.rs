//! The random machines and the rings that the build script writes.

use crate::suite::Suite;

macro_rules! workloads {
    ($($module:ident = $name:literal,)*) => {
        $(mod $module {

            use crate::cases::walk;
            use crate::contender::{Contender, generated};
            use crate::tally::{Tally, host};

            include!(concat!(env!("OUT_DIR"), "/", stringify!($module), ".rs"));

            impl Contender for ByHand {
                type Input = Input;
                type Event = Event;

                #[inline]
                fn start(_: Input, _: &mut Tally) -> Self {
                    Self::new()
                }

                #[inline]
                fn deliver(&mut self, event: &Event, host: &mut Tally) {
                    self.raise(event, host);
                }

                #[inline]
                fn is_complete(&self) -> bool {
                    false
                }
            }

            pub fn add_to(suite: &mut super::Suite) {
                let any = |rng: &mut fastrand::Rng| EVENTS[rng.usize(..EVENTS.len())](rng.u16(..1000));
                let mut workload = suite.endless($name, |rng| walk::<Instance>(Input {}, rng, any));
                workload.ours::<Instance>().by_hand::<ByHand, Retrying>();
            }
        })*

        pub fn add_to(suite: &mut Suite) {
            $($module::add_to(suite);)*
        }
    };
}

workloads! {
    small = "random, 6 waits",
    medium = "random, 16 waits",
    large = "random, 60 waits",
    larger = "random, 150 waits",
    huge = "random, 600 waits",
    short_ring = "ring, 10 activities",
    long_ring = "ring, 1,000 activities",
    huge_ring = "ring, 2,500 activities",
}
