//! Definitions that are as long, wide, cyclic and deep as the limits of rustc make difficult.

#![cfg(test)]

struct Steps(usize);

/// A test that runs the workflow, raises its event so often, and expects so many steps.
macro_rules! workflow {
    ($name:ident, $steps:literal steps, complete: $complete:literal $(, $events:literal events)? $(; $async:ident $await:ident)?) => {
        include!(concat!(env!("OUT_DIR"), "/", stringify!($name), ".rs"));

        impl $name::Host for Steps {
            type Error = !;

            $($async)? fn step(&mut self) -> Result<(), !> {
                self.0 += 1;
                Ok(())
            }
        }

        #[test]
        fn $name() {
            let (mut instance, mut steps) = ($name::Instance::new($name::Input {}), Steps(0));
            let events: Vec<$name::Event> = [$(vec![$name::Event::GoOn; $events])?].into_iter().flat_map(|events: Vec<_>| events).collect();
            embassy_futures::block_on(async {
                instance.run(&mut steps)$(.$await)?.unwrap();
                for event in events {
                    instance.raise(event, &mut steps)$(.$await)?.unwrap();
                }
                instance.retry(&mut steps)$(.$await)?.unwrap();
            });
            assert_eq!((steps.0, instance.is_complete()), ($steps, $complete));
        }
    };
}

workflow!(long, 5_000 steps, complete: true);
workflow!(wide, 2_500 steps, complete: true, 1 events);
workflow!(cyclic, 6_000 steps, complete: false, 6_000 events);
workflow!(deep, 128 steps, complete: true, 1 events);
workflow!(long_async, 1_000 steps, complete: true; async await);
workflow!(wide_async, 100 steps, complete: true, 1 events; async await);
workflow!(cyclic_async, 250 steps, complete: false, 250 events; async await);
workflow!(deep_async, 12 steps, complete: true, 1 events; async await);
