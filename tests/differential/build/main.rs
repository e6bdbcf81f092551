//! Compiles random definitions, and writes the glue through which the tests drive them.

mod glue;
mod mutate;

use std::path::PathBuf;
use std::{env, fs};

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use workflow_compiler::diagnostic::Style;
use workflow_compiler::{Capacity, Checked, Concurrency, Grouping, Options, check, source_text};
use workflow_sim::random::{Recipe, sources};

fn main() {
    let first = setting("DIFFERENTIAL_SEED", 0);
    let (count, size) = (setting("DIFFERENTIAL_COUNT", 24), setting("DIFFERENTIAL_SIZE", 12));
    let folder = PathBuf::from(env::var_os("OUT_DIR").unwrap());
    let mut tests = TokenStream::new();
    for seed in first..first + count {
        let (options, name) = (options(seed), format_ident!("seed_{seed}"));
        let (files, checked) = definitions(seed, size as usize, &options);
        assert!(!checked.has_errors(), "seed {seed}:\n{}", checked.render(Style::Plain));
        let paths = files.iter().enumerate().map(|(position, xml)| {
            let path = folder.join(format!("{name}_{position}.xml"));
            fs::write(&path, xml).unwrap();
            path.display().to_string()
        });
        let machine = checked.units[0].generate(&options, &quote!(::workflow_runtime));
        let glue = glue::glue(&syn::parse2(machine.clone()).unwrap(), &options);
        let file = format!("{name}.rs");
        let module = quote! {
            #machine
            #glue

            #[test]
            fn agrees_with_the_interpreter() {
                differential::compare(&[#((#paths, include_str!(#paths))),*], start);
            }
        };
        fs::write(folder.join(&file), source_text(module)).unwrap();
        tests.extend(quote!(mod #name { include!(#file); }));
    }
    fs::write(folder.join("machines.rs"), source_text(tests)).unwrap();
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
        _ => Options { concurrency: Concurrency::Async, serde: true, ..Options::default() },
    }
}

/// Every fourth seed gets the mutations that the compiler lets through.
fn definitions(seed: u64, size: usize, options: &Options) -> (Vec<String>, Checked) {
    let compile = |files: &[String]| check(sources(files), Grouping::Separate, options);
    let mut files = Recipe { size, ..Recipe::default() }.definitions(seed);
    let mut rng = fastrand::Rng::with_seed(seed);
    for _ in 0..if seed % 4 == 3 { 40 } else { 0 } {
        let mut mutant = files.clone();
        mutant[0] = mutate::mutate(&files[0], &mut rng);
        if !compile(&mutant).has_errors() {
            files = mutant;
        }
    }
    let checked = compile(&files);
    (files, checked)
}
