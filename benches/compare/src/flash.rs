//! The size of the example firmware, against its hand-written twin.

use std::fs;

use anyhow::{Context, Result, ensure};
use object::{Object, ObjectSection, ObjectSymbol};

use crate::report;
use crate::shell::{cargo, output, path};

const LIMIT: f64 = 1.1;

pub fn compare() -> Result<()> {
    output(cargo(&path("examples/firmware")).args(["build", "--release", "--bins"]))?;
    let (generated, by_hand) = (flash("firmware")?, flash("by-hand")?);
    let ratio = generated as f64 / by_hand as f64;
    report::table("Flash: generated / hand-written", &["Firmware", "Bytes"]);
    println!("| charger | {generated} / {by_hand} = {ratio:.2} |");
    ensure!(ratio <= LIMIT, "the firmware is more than {LIMIT} times the size of its twin");
    Ok(())
}

/// The bytes of code and data. The vector table is left out, as it would flatter the ratio.
fn flash(binary: &str) -> Result<u64> {
    let path = path("examples/firmware/target/thumbv7m-none-eabi/release").join(binary);
    let image = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
    let image = object::File::parse(&*image)?;
    ensure!(image.symbol_by_name("main").is_some(), "{binary} has no symbols to check");
    for symbol in image.symbols() {
        let name = symbol.name()?;
        let is_unwanted = ["panic", "unwind", "3fmt"].iter().any(|part| name.contains(part));
        ensure!(!is_unwanted, "{binary} links panic or formatting code: {name}");
    }
    let sections = [".text", ".rodata", ".data"].map(|name| image.section_by_name(name));
    Ok(sections.iter().flatten().map(ObjectSection::size).sum())
}
