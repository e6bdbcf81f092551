//! Compiles random definitions and those in `cases`, and writes the glue through which the tests drive them.

mod glue;
mod large;
mod mutate;

use std::path::PathBuf;
use std::{env, fs};

use large::{Steps, blocks, dense, ring};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use workflow_compiler::diagnostic::Style;
use workflow_compiler::{Capacity, Checked, Concurrency, Grouping, Options, check, source_text};
use workflow_sim::random::{Recipe, sources};

fn main() {
    let first = setting("DIFFERENTIAL_SEED", 0);
    let (count, size) = (setting("DIFFERENTIAL_COUNT", 24), setting("DIFFERENTIAL_SIZE", 12));
    let mut tests = TokenStream::new();
    for seed in first..first + count {
        let options = options(seed);
        let files = definitions(seed, size as usize, &options);
        tests.extend(test(&format!("seed_{seed}"), &files, &options));
    }
    let interrupt = "<interrupts><interrupt to-activity-idref='s126'>\
        <event event-class='GO' event-type='OFF'/></interrupt></interrupts>";
    tests.extend(test("large_with_routes", &[ring(Steps::Short, interrupt)], &Options::default()));
    tests.extend(test("large", &[ring(Steps::Long, "")], &Options::default()));
    tests.extend(test("few_blocks", &[blocks(4)], &Options::default()));
    tests.extend(test("many_blocks", &[blocks(140)], &Options::default()));
    let options = Options { serde: true, ..Options::default() };
    tests.extend(test("large_with_snapshots", &[ring(Steps::Long, interrupt)], &options));
    tests.extend(test("large_random", &definitions(8001, 150, &options), &Options::default()));
    let options = Options { concurrency: Concurrency::Async, ..Options::default() };
    tests.extend(test("large_random_async", &definitions(8002, 150, &options), &options));
    tests.extend(test("large_and_dense_async", &[dense()], &options));
    println!("cargo::rerun-if-changed=cases");
    for entry in fs::read_dir("cases").unwrap() {
        let path = entry.unwrap().path();
        let (name, files) =
            (path.file_stem().unwrap().display(), [fs::read_to_string(&path).unwrap()]);
        tests.extend(test(&format!("{name}_sync"), &files, &Options::default()));
        tests.extend(test(&format!("{name}_async"), &files, &durable()));
    }
    fs::write(out("machines.rs"), source_text(tests)).unwrap();
}

fn out(file: &str) -> PathBuf {
    PathBuf::from(env::var_os("OUT_DIR").unwrap()).join(file)
}

/// A module with the machine for `files` and its test.
fn test(name: &str, files: &[String], options: &Options) -> TokenStream {
    let checked = compile(files, options);
    assert!(!checked.has_errors(), "{name}:\n{}", checked.render(Style::Plain));
    let paths = files.iter().enumerate().map(|(position, xml)| {
        let path = out(&format!("{name}_{position}.xml"));
        fs::write(&path, xml).unwrap();
        path.display().to_string()
    });
    let machine = checked.units[0].generate(options, &quote!(::workflow_runtime));
    let glue = glue::glue(&syn::parse2(machine.clone()).unwrap(), options);
    let module = quote! {
        #machine
        #glue

        #[test]
        fn agrees_with_the_interpreter() {
            differential::compare(&[#((#paths, include_str!(#paths))),*], start);
        }
    };
    let (file, name) = (format!("{name}.rs"), format_ident!("{name}"));
    fs::write(out(&file), source_text(module)).unwrap();
    quote!(mod #name { include!(#file); })
}

fn compile(files: &[String], options: &Options) -> Checked {
    check(sources(files), Grouping::Separate, options)
}

fn setting(name: &str, default: u64) -> u64 {
    println!("cargo::rerun-if-env-changed={name}");
    let parse = |text: String| text.parse().unwrap_or_else(|_| panic!("{name} is not a number"));
    env::var(name).map_or(default, parse)
}

fn options(seed: u64) -> Options {
    match seed % 3 {
        0 => Options::default(),
        1 => Options { capacity: Some(Capacity::default()), ..Options::default() },
        _ => durable(),
    }
}

fn durable() -> Options {
    Options { concurrency: Concurrency::Async, serde: true, ..Options::default() }
}

/// Every fourth seed gets the mutations that the compiler lets through.
fn definitions(seed: u64, size: usize, options: &Options) -> Vec<String> {
    let mut files = Recipe { size, ..Recipe::default() }.definitions(seed);
    let mut rng = fastrand::Rng::with_seed(seed);
    for _ in 0..if seed % 4 == 3 { 40 } else { 0 } {
        let mut mutant = files.clone();
        mutant[0] = mutate::mutate(&files[0], &mut rng);
        if !compile(&mutant, options).has_errors() {
            files = mutant;
        }
    }
    files
}
