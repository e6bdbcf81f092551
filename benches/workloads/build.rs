//! Writes the synthetic workloads, each as a definition and as a module for `src/synthetic.rs`.

use std::path::PathBuf;
use std::{env, fs, io};

use synthetic::{Random, Ring};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-env-changed=WORKLOAD_SEED");
    let first_seed: u64 = env::var("WORKLOAD_SEED")
        .map_or(Ok(1), |seed| seed.parse())
        .map_err(|error| io::Error::other(format!("WORKLOAD_SEED is not a number: {error}")))?;

    for (seed, (name, rests)) in (first_seed..).zip([("small", 6), ("medium", 16), ("large", 60)]) {
        let machine = Random::new(seed, rests);
        let events = machine.events().into_iter();
        let events: Vec<_> =
            events.map(|name| format!("|value| Event::{name} {{ value }}")).collect();
        write(name, &machine.to_xml(), &machine.methods(), &events, &machine.by_hand())?;
    }
    for (name, states) in [("short_ring", 5), ("long_ring", 500), ("huge_ring", 1250)] {
        let ring = Ring::new(states);
        let events =
            ["Next", "Next", "Next", "Back"].map(|kind| format!("|_| Event::Signal{kind}"));
        let by_hand = ring.by_hand(|state| format!("host.step{state}()"));
        // Failing is one more state for each call.
        let retrying = if 2 * states < 256 { "u8" } else { "u16" };
        let by_hand = format!("{by_hand} pub type Retrying = {retrying};");
        write(name, &ring.to_xml(), &ring.methods(), &events, &by_hand)?;
    }
    Ok(())
}

fn write(
    name: &str,
    xml: &str,
    methods: &[String],
    events: &[String],
    by_hand: &str,
) -> io::Result<()> {
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    let definition = folder.join(name).with_extension("xml");
    fs::write(&definition, xml)?;
    let (methods, events) = (methods.join(", "), events.join(", "));
    let module = format!(
        "generated!({definition:?}, allow(parallel_write));
        host!({methods});
        const EVENTS: &[fn(u16) -> Event] = &[{events}];
        {by_hand}"
    );
    fs::write(folder.join(name).with_extension("rs"), module)
}
