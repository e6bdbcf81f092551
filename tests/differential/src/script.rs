//! Seeded scripts, which the interpreter plays and a generated machine has to repeat.

use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use workflow_compiler::model::{Origin, Program, Workflow, WorkflowId};
use workflow_compiler::{Grouping, Options, check};
use workflow_sim::random::sources;
use workflow_sim::{Awaited, Data, Error, Instance, Status, Value};

use crate::reference::site_name;
use crate::sample::{self, Datum};
use crate::subject::{Act, Outcome, View};
use crate::{Failure, Failures, Reference, Subject, Tree, World};

const SCRIPTS: u64 = 60;
/// How many of the scripts are repeated with a failure at each of their calls in turn.
const SWEPT_SCRIPTS: u64 = 3;
const ACTS: usize = 40;

type Start = fn(Tree) -> Box<dyn Subject>;

/// Panics unless a generated machine does what the interpreter does. `files` are paths and XML.
pub fn compare(files: &[(&str, &str)], start: Start) {
    let xml = Vec::from_iter(files.iter().map(|file| file.1));
    let unit = check(sources(&xml), Grouping::Separate, &Options::default()).units.remove(0);
    let (root, program) = (unit.root().unwrap().0, Arc::new(unit.program));
    let play = |seed, failures| {
        let title = format!("{}, script {seed}, {failures:?}", files[0].0);
        play(Script::new(&program, root, seed, failures), start, title)
    };
    for seed in 0..SCRIPTS {
        let calls = play(seed, Failures::Never);
        play(seed, Failures::OneIn(3 + seed as u8 % 8));
        for call in (0..calls.min(40)).filter(|_| seed < SWEPT_SCRIPTS) {
            play(seed, Failures::At(call, Failure::Permanent));
            play(seed, Failures::At(call, Failure::Dropped));
        }
    }
}

/// Returns the number of host calls.
fn play(mut script: Script, start: Start, title: String) -> usize {
    let mut world = script.host.world.clone();
    let mut story = Story(vec![title, format!("input {:?}", script.input())]);
    let (mut subject, mut has_ended) = (start(script.input()), false);
    for _ in 0..ACTS {
        let (act, result) = script.advance(true);
        world.clock = script.host.world.clock;
        let expected = match result {
            Ok(()) => Outcome::Done,
            Err(Error::NotAwaited) => Outcome::NotAwaited,
            Err(Error::Host(_, Failure::Dropped)) => Outcome::Dropped,
            Err(Error::Host(site, error)) => {
                Outcome::Failed(site_name(&world.program, site), format!("Host({error:?})"))
            }
            Err(Error::Fault(site, fault)) => {
                Outcome::Failed(site_name(&world.program, site), format!("{fault:?}"))
            }
            // A mutant can spin, and then its machine would never return.
            Err(Error::StepLimit(_)) => break,
        };
        let log = std::mem::take(&mut script.host.world.log);
        story.0.push(format!("{act:?} at {}: {log:?} {expected:?}", world.clock.as_millis()));
        let (outcome, view) = subject.act(act, &mut world);
        assert_eq!(std::mem::take(&mut world.log), log, "machine and interpreter call differently");
        assert_eq!(outcome, expected, "machine and interpreter return differently");
        assert_eq!(view, script.view(), "machine and interpreter rest differently");
        if std::mem::replace(
            &mut has_ended,
            matches!(view.status, Status::Complete | Status::Aborted),
        ) {
            break;
        }
    }
    world.calls
}

/// The script so far, which is printed if either side panics.
struct Story(Vec<String>);

impl Drop for Story {
    fn drop(&mut self) {
        if std::thread::panicking() {
            println!("{}", self.0.join("\n"));
        }
    }
}

/// Drives the interpreter at random, mostly with what it waits for.
pub struct Script<'p> {
    /// The interpreter's host.
    pub host: Reference,
    program: &'p Program,
    workflow: &'p Workflow,
    data: Vec<Datum>,
    instance: Instance<'p>,
    rng: Rng,
}

impl<'p> Script<'p> {
    /// A new instance with random inputs.
    pub fn new(program: &'p Arc<Program>, root: WorkflowId, seed: u64, failures: Failures) -> Self {
        let (workflow, mut rng) = (&program.workflows[root], Rng::with_seed(seed));
        let (data, mut values) = (Datum::all(workflow), Data::new(workflow));
        for datum in data.iter().filter(|datum| datum.is_input(workflow)) {
            datum.shuffle(&mut rng, workflow, &mut values, |origin| *origin != Origin::Unset);
        }
        let mut instance = Instance::new(program, root, values);
        instance.step_limit = 5_000;
        let world = World::new(program.clone(), rng.u64(..), failures);
        Self {
            host: Reference { world, followed: Vec::new() },
            program,
            workflow,
            data,
            instance,
            rng,
        }
    }

    /// Does one thing to the interpreter, and tells what it was and how it ended.
    pub fn advance(&mut self, uses_setters: bool) -> (Act, Result<(), Error<Failure>>) {
        let Self { instance, host, rng, .. } = self;
        let (status, clock) = (instance.status(), &mut host.world.clock);
        *clock = *clock + Duration::from_millis([0, 0, 0, 1, 500, 1000, 5000][rng.usize(..7)]);
        let is_parked = status == Status::Parked;
        let roll = rng.u8(..100);
        let awaited =
            rng.choice(instance.awaited()).filter(|it| !it.interrupts || rng.u8(..3) == 0);
        // The clock stays within the years that a date can have.
        let deadline = instance.next_deadline().filter(|due| due.as_millis() < 1 << 44);
        match (roll, awaited, deadline) {
            (..2, ..) => (Act::Abort, instance.abort(host)),
            (2..30, ..) if is_parked || roll < 5 => (Act::Retry, instance.retry(host)),
            (30..50, ..) if uses_setters && !self.data.is_empty() && (is_parked || roll < 35) => {
                let position = rng.usize(..self.data.len());
                self.data[position].shuffle(rng, self.workflow, instance.data_mut(), |_| true);
                (
                    Act::Set(position, self.data[position].get(self.workflow, instance.data())),
                    Ok(()),
                )
            }
            (50..55, ..) if !self.program.events.is_empty() => {
                let id = rng.choice(Vec::from_iter(self.program.events.ids())).unwrap();
                let (event, tree) = sample::event(rng, self.program, id, None);
                (Act::Raise(tree), instance.raise(&event, host))
            }
            (55..75, _, Some(due)) => {
                *clock = due.max(*clock);
                (Act::Run, instance.run(host))
            }
            (..92, Some(it), _) => {
                let (event, tree) = sample::event(rng, self.program, it.id, it.key);
                (Act::Raise(tree), instance.raise(&event, host))
            }
            _ => (Act::Run, instance.run(host)),
        }
    }

    fn input(&self) -> Tree {
        let inputs = self.data.iter().filter(|datum| datum.is_input(self.workflow));
        inputs.map(|datum| datum.get(self.workflow, self.instance.data())).collect()
    }

    fn view(&self) -> View {
        let Self { program, workflow, instance, .. } = self;
        let event = |Awaited { id, key, .. }| match (program.events[id].name(), key) {
            (name, None) => name,
            (name, Some(Value::Char(key))) => format!("{name}({key})"),
            (name, Some(key)) => format!("{name}({key})"),
        };
        View {
            status: instance.status(),
            active: instance.active().into_iter().map(|site| site_name(program, site)).collect(),
            awaited: instance.awaited().into_iter().map(event).collect(),
            next_deadline: instance.next_deadline(),
            data: self.data.iter().map(|datum| datum.get(workflow, instance.data())).collect(),
        }
    }
}
