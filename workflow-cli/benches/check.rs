//! How long checking takes: `cargo bench -p workflow-cli`.

use std::hint::black_box;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{fs, io};

use workflow_compiler::{Grouping, Options, Source, check};

const FILES: usize = 1_000;
const BRANCHES: usize = 17;

fn main() -> io::Result<()> {
    let permit = fs::read_to_string("../workflows/PermitReview_v2.xml")?;
    let folder = tempfile::tempdir()?;
    for number in 0..FILES {
        let copy = permit.replace(">PermitReview<", &format!(">PermitReview{number}<"));
        fs::write(folder.path().join(format!("{number}.xml")), copy)?;
    }
    measure(&format!("`workflow check` on {FILES} files of {} bytes", permit.len()), 11, || {
        let mut command = Command::new(env!("CARGO_BIN_EXE_workflow"));
        let output = command.arg("check").arg(folder.path()).output();
        assert!(output.is_ok_and(|output| output.status.success()));
    });

    let fork = fork();
    measure(&format!("{BRANCHES} parallel branches, from bytes to diagnostics"), 2_001, || {
        let source = Source::memory("fork.xml", black_box(fork.as_str()));
        assert_eq!(check([source], Grouping::Separate, &Options::default()).units.len(), 1);
    });
    Ok(())
}

fn measure(what: &str, runs: usize, mut work: impl FnMut()) {
    let time = |_| {
        let start = Instant::now();
        work();
        start.elapsed()
    };
    let mut times: Vec<Duration> = (0..runs).map(time).collect();
    times.sort();
    println!("{what}: median {:.2?}, fastest {:.2?} of {runs}", times[runs / 2], times[0]);
}

/// An AND split and its join, with a method call in each branch.
fn fork() -> String {
    let each = |part: fn(usize) -> String| (0..BRANCHES).map(part).collect::<String>();
    let split = each(|n| format!(r#"<transition-id idref="to{n}"/>"#));
    let calls = each(|n| {
        format!(
            r#"<automatic-activity id="{n}"><bpo-mapping method-name="m{n}"/></automatic-activity>"#
        )
    });
    let transitions = each(|n| {
        format!(
            r#"<transition id="to{n}" from-activity-idref="start" to-activity-idref="{n}"/>
            <transition id="from{n}" from-activity-idref="{n}" to-activity-idref="end"/>"#
        )
    });
    format!(
        r#"<workflow-process>
          <name>Fork</name>
          <activities>
            <start-process-activity id="start"><split type="and">{split}</split></start-process-activity>
            {calls}
            <end-process-activity id="end"><join type="and"/></end-process-activity>
          </activities>
          <transitions>{transitions}</transitions>
        </workflow-process>"#
    )
}
