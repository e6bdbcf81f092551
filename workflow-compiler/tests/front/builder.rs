//! The API for build scripts.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use workflow_compiler::{BuildError, Builder};

use crate::support::{chain, edit, parent};

/// An empty folder but for these files.
fn folder(name: &str, files: &[(&str, String)]) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("builder").join(name);
    fs::remove_dir_all(&folder).ok();
    fs::create_dir_all(folder.join("below")).unwrap();
    for (name, text) in files {
        fs::write(folder.join(name), text).unwrap();
    }
    folder
}

#[test]
fn each_definition_below_a_folder_gets_a_module() {
    let newer =
        edit(&chain("Type", &[]), "<workflow-process", "<workflow-process process-version='2'");
    let files = [
        ("a.xml", parent("BigOrder", &["Type"])),
        ("below/b.XML", chain("Type", &[])),
        ("below/c.xml", newer),
        (".#a.xml", String::new()),
        ("notes.txt", String::new()),
    ];
    let folder = folder("modules", &files);
    Builder::new().out_dir(&folder).compile(&folder).unwrap();
    let output = fs::read_to_string(folder.join("workflows.rs")).unwrap();
    let modules: Vec<_> = output.lines().filter_map(|line| line.strip_prefix("pub mod ")).collect();
    assert_eq!(modules, ["big_order {", "type_v1 {", "type_v2 {"]);
}

#[test]
fn unchanged_output_is_left_alone() {
    let folder = folder("unchanged", &[("a.xml", chain("A", &[]))]);
    let (builder, output) = (Builder::new().out_dir(&folder).out_file("a.rs"), folder.join("a.rs"));
    builder.compile(&folder).unwrap();
    fs::File::options()
        .append(true)
        .open(&output)
        .unwrap()
        .set_modified(SystemTime::UNIX_EPOCH)
        .unwrap();
    let is_untouched =
        || fs::metadata(&output).unwrap().modified().unwrap() == SystemTime::UNIX_EPOCH;

    builder.compile(&folder).unwrap();
    assert!(is_untouched());
    fs::write(folder.join("b.xml"), chain("B", &[])).unwrap();
    builder.compile(&folder).unwrap();
    assert!(!is_untouched());
}

#[test]
fn errors_name_their_cause_and_write_nothing() {
    let folder = folder("errors", &[("a.xml", chain("A", &[])), ("b.xml", parent("B", &["C"]))]);
    let (builder, good) = (|| Builder::new().out_dir(&folder), folder.join("a.xml"));
    let cases: [(Result<(), BuildError>, &str); 7] = [
        (builder().compile(&folder), "error[unknown_subflow]: unknown process `C`\n --> "),
        (builder().compile(folder.join("below")), "there is no `.xml` file in"),
        (builder().compile(folder.join("absent")), "no such file"),
        (builder().allow("stale_idrefs").compile(&good), "did you mean `stale_idref`?"),
        (builder().allow("dead_end").compile(&good), "always an error"),
        (builder().capacity(0, 8).compile(&good), "capacity of a string"),
        (builder().runtime_path("my-runtime").compile(&good), "not the path of a crate"),
    ];
    for (result, words) in cases {
        let text = format!("{:?}", result.unwrap_err());
        assert!(text.contains(words), "{text}");
    }
    assert!(!folder.join("workflows.rs").exists());
}
