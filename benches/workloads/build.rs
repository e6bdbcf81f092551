//! Writes the synthetic workloads, each as a definition and as a module for `src/synthetic.rs`.

use std::path::PathBuf;
use std::{env, fs, io};

use synthetic::{Machine, Random, Ring};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-env-changed=WORKLOAD_SEED");
    let first_seed: u64 = env::var("WORKLOAD_SEED")
        .map_or(Ok(1), |seed| seed.parse())
        .map_err(|error| io::Error::other(format!("WORKLOAD_SEED is not a number: {error}")))?;

    let sizes = [("small", 6), ("medium", 16), ("large", 60), ("huge", 600), ("larger", 150)];
    for (seed, (name, rests)) in (first_seed..).zip(sizes) {
        let machine = Random::new(seed, rests);
        let events = machine.events().into_iter();
        write(name, &machine, events.map(|name| format!("|value| Event::{name} {{ value }}")))?;
    }
    for (name, states) in [("short_ring", 5), ("long_ring", 500), ("huge_ring", 1250)] {
        let events = ["Next", "Next", "Next", "Back"];
        write(name, &Ring::new(states), events.map(|kind| format!("|_| Event::Signal{kind}")))?;
    }
    Ok(())
}

fn write(
    name: &str,
    machine: &dyn Machine,
    events: impl IntoIterator<Item = String>,
) -> io::Result<()> {
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    let definition = folder.join(name).with_extension("xml");
    fs::write(&definition, machine.to_xml())?;
    let methods = Vec::from_iter((0..machine.calls()).map(|call| format!("step{call}"))).join(", ");
    let events = Vec::from_iter(events).join(", ");
    let by_hand = machine.by_hand(&|host, call| format!("{host}.step{call}()"));
    let module = format!(
        "generated!({definition:?}, allow(parallel_write));
        host!({methods});
        const EVENTS: &[fn(u16) -> Event] = &[{events}];
        {by_hand}"
    );
    fs::write(folder.join(name).with_extension("rs"), module)
}
