//! Each command from the outside: arguments and files in, streams and exit status out.

mod check;
mod conventions;
mod expand;
mod graph;
mod run;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// A folder with a copy of the sample definitions in `workflows/`.
struct Desk(tempfile::TempDir);

#[derive(Debug)]
struct Outcome {
    status: i32,
    stdout: String,
    stderr: String,
}

fn repository() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        fs::create_dir(desk.path("workflows")).unwrap();
        for entry in fs::read_dir(repository().join("workflows")).unwrap().map(Result::unwrap) {
            fs::copy(entry.path(), desk.path("workflows").join(entry.file_name())).unwrap();
        }
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    /// Writes the hearing sample with one change.
    fn vary_hearing(&self, name: &str, old: &str, new: &str) {
        let hearing = self.read("workflows/hearing.xml");
        assert!(hearing.contains(old));
        self.write(name, &hearing.replacen(old, new, 1));
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_workflow"));
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path());
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR").stdin(Stdio::null());
        command
    }

    /// Runs the command, which has to end with this status.
    #[track_caller]
    fn expect(&self, status: i32, arguments: &str) -> Outcome {
        let outcome = Outcome::of(&mut self.command(arguments));
        assert_eq!(outcome.status, status, "{}{}", outcome.stdout, outcome.stderr);
        outcome
    }
}

impl Outcome {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            status: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}
