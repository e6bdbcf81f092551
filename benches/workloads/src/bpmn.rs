//! What the snurr contenders share: their diagrams and their data.

use std::fmt::Write;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI32, AtomicU32, AtomicUsize};

use snurr::{ProcessBuilder, Task};

use crate::cases::Case;
use crate::tally::Tally;

/// The data of one run. snurr cannot wait, so a step that would takes the case's next event.
pub struct Run<I: 'static, E: 'static> {
    pub case: &'static Case<I, E>,
    /// For the workload's own use.
    pub variables: [AtomicI32; 2],
    tally: AtomicU32,
    taken: AtomicUsize,
}

impl<I, E> Run<I, E> {
    pub fn next_event(&self) -> &E {
        let taken = self.taken.load(Relaxed);
        self.taken.store(taken + 1, Relaxed);
        &self.case.events[taken]
    }

    /// Calls the host, as the body of a task.
    pub fn call(&self, method: impl FnOnce(&mut Tally)) -> Task {
        let mut tally = Tally(self.tally.load(Relaxed));
        method(&mut tally);
        self.tally.store(tally.0, Relaxed);
        Task::default()
    }
}

/// Reads a diagram from paths through it, such as `start a ?gateway`, `?gateway b end`. A name with
/// `?` is an exclusive gateway and one with `+` a parallel one. Each flow is named after its target.
pub fn diagram<I, E>(paths: &[&str]) -> ProcessBuilder<Run<I, E>> {
    let (mut nodes, mut flows) = (Vec::new(), Vec::new());
    for path in paths {
        let path: Vec<_> = path.split_whitespace().collect();
        flows.extend(path.array_windows().map(|&[from, to]| (from, to)));
        nodes.extend(path);
    }
    nodes.sort_unstable();
    nodes.dedup();

    let mut xml = String::from(r#"<definitions id="definitions"><process id="process">"#);
    for node in nodes {
        let element = match node {
            "start" => "startEvent",
            "end" => "endEvent",
            _ if node.starts_with('?') => "exclusiveGateway",
            _ if node.starts_with('+') => "parallelGateway",
            _ => "task",
        };
        write!(xml, r#"<{element} id="{node}" name="{node}">"#).unwrap();
        for (flow, &(from, to)) in flows.iter().enumerate() {
            for (end, element) in [(to, "incoming"), (from, "outgoing")] {
                if end == node {
                    write!(xml, "<{element}>{flow}</{element}>").unwrap();
                }
            }
        }
        write!(xml, "</{element}>").unwrap();
    }
    for (flow, (from, to)) in flows.iter().enumerate() {
        let ends = format!(r#"sourceRef="{from}" targetRef="{to}""#);
        write!(xml, r#"<sequenceFlow id="{flow}" name="{to}" {ends}/>"#).unwrap();
    }
    (xml + "</process></definitions>").parse().expect("the diagram is well formed")
}

/// Builds the process once, and returns what runs it for a case.
pub fn runner<I: Sync, E: Sync>(
    process: ProcessBuilder<Run<I, E>>,
) -> impl Fn(&'static Case<I, E>) -> Tally {
    let process = process.build().expect("every task and gateway has a function");
    move |case| {
        let run =
            Run { case, variables: Default::default(), tally: case.seed.into(), taken: 0.into() };
        Tally(process.run(run).expect("the process ends").tally.into_inner())
    }
}

/// Binds tasks to the host methods of the same names.
macro_rules! tasks {
    ($process:expr, $($method:ident),*) => {
        $process$(.task(stringify!($method), |run| run.call(Steps::$method)))*
    };
}

pub(crate) use tasks;
