//! Builds and tests crates that depend on the project, each with only its own features.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Once;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn scratch() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("consumers")
}

/// Gives a workspace the versions that the project is tested with.
fn pin_versions(workspace: &Path) {
    fs::copy(Path::new(ROOT).join("Cargo.lock"), workspace.join("Cargo.lock")).unwrap();
}

/// Runs cargo, and returns whether it succeeded and all that it printed.
fn try_cargo(workspace: &Path, arguments: &str) -> (bool, String) {
    let mut command = Command::new(env!("CARGO"));
    command.args(arguments.split(' ')).current_dir(workspace).env_remove("RUSTFLAGS");
    let output = command.env("CARGO_TARGET_DIR", scratch().join("target")).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn cargo(workspace: &Path, arguments: &str) -> String {
    let (succeeded, text) = try_cargo(workspace, arguments);
    assert!(succeeded, "{text}");
    text
}

fn consumers() -> PathBuf {
    static PINNED: Once = Once::new();
    let workspace = Path::new(ROOT).join("tests/consumers");
    PINNED.call_once(|| pin_versions(&workspace));
    workspace
}

fn consumer(arguments: &str) -> String {
    cargo(&consumers(), arguments)
}

#[test]
fn without_std_or_alloc() {
    consumer("build -p bare");
    assert!(consumer("test --lib -p bare").contains("1 passed"));
}

#[test]
fn with_a_renamed_dependency() {
    assert!(consumer("test --lib -p renamed").contains("1 passed"));
}

#[test]
fn from_a_build_script() {
    assert!(consumer("test --lib -p scripted").contains("2 passed"));
}

#[test]
fn rustc_accepts_the_mutants_that_the_compiler_accepts() {
    consumer("check -p mutants");
}

#[test]
fn editing_or_adding_a_definition_rebuilds() {
    let package = scratch().join("edited");
    fs::remove_dir_all(&package).ok();
    fs::create_dir_all(package.join("src")).unwrap();
    fs::create_dir_all(package.join("folder")).unwrap();
    let write = |path: &str, text: &str| fs::write(package.join(path), text).unwrap();
    let turnstile = include_str!("../../workflows/turnstile.xml");
    write(
        "Cargo.toml",
        &format!(
            "package = {{ name = 'edited', edition = '2024' }}
             dependencies.workflow-runtime.path = '{ROOT}/workflow-runtime'
             build-dependencies.workflow-compiler.path = '{ROOT}/workflow-compiler'
             profile.dev.debug = false
             [workspace]"
        ),
    );
    write("build.rs", r#"fn main() { workflow_compiler::compile("folder").unwrap() }"#);
    write(
        "src/main.rs",
        r#"mod gate { workflow_runtime::include_workflow!("gate.xml"); }
           fn main() {
               print!("{:?}", <gate::Instance as workflow_runtime::Workflow>::definition().name());
               print!("{}", include_str!(concat!(env!("OUT_DIR"), "/workflows.rs")));
           }"#,
    );
    write("gate.xml", &turnstile.replace("Turnstile", "Before"));
    write("folder/first.xml", turnstile);
    pin_versions(&package);
    assert!(cargo(&package, "run").starts_with("\"Before\""));
    assert!(!cargo(&package, "run").contains("Compiling"));

    write("gate.xml", &turnstile.replace("Turnstile", "After"));
    assert!(cargo(&package, "run").starts_with("\"After\""));

    write("folder/second.xml", include_str!("../ui/definitions/stale.xml"));
    let output = cargo(&package, "run");
    assert!(output.contains("pub mod stale") && output.contains("[stale_idref]"), "{output}");
}

#[test]
fn a_missing_feature_is_the_only_error() {
    let (_, output) = try_cargo(&consumers(), "check -p lacking --message-format short");
    let errors: Vec<_> = output.lines().filter(|line| line.contains(": error")).collect();
    let [dates, alloc] = errors[..] else { panic!("{output}") };
    assert!(dates.contains("enable the feature `dates`"), "{dates}");
    assert!(alloc.contains("enable the feature `alloc`"), "{alloc}");
}
