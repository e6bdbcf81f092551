//! Processes that race, and processes that are killed. Each is this test program, run again.

use std::assert_matches;
use std::collections::BTreeMap;
use std::env;
use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader, Lines};
use tokio::process::{Child, ChildStdout, Command};
use workflow_store::{Outcome, State, Store};

use crate::clerk::{Clerk, World, audit};
use crate::rig::{HOUR, Rig, START, eventually, payment, reading};

const ORDERS: i64 = 60;

on_each_database! {
    sigkill_loses_no_event_and_repeats_no_effect,
    four_processes_take_each_step_once,
}

/// One of the ignored tests, in a process of its own.
pub struct Process {
    child: Child,
    output: Lines<BufReader<ChildStdout>>,
}

impl Process {
    pub fn spawn(test: &str, variables: &[(&str, &str)]) -> Self {
        let mut child = Command::new(env::current_exe().unwrap())
            .args([test, "--exact", "--ignored", "--nocapture", "--quiet"])
            .envs(variables.iter().copied())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .kill_on_drop(true)
            .spawn()
            .unwrap();
        Self { output: BufReader::new(child.stdout.take().unwrap()).lines(), child }
    }

    /// Skips to the next line with this prefix, and returns the rest of it.
    pub async fn read_until(&mut self, prefix: &str) -> String {
        loop {
            let line = self.output.next_line().await.unwrap().expect("the process has ended");
            if let Some(rest) = line.strip_prefix(prefix) {
                return rest.to_owned();
            }
        }
    }

    /// Sends SIGKILL, and returns the output that is left.
    pub async fn kill(mut self) -> String {
        assert_eq!(self.child.try_wait().unwrap(), None, "the process has ended by itself");
        self.child.kill().await.unwrap();
        let mut rest = String::new();
        self.output.into_inner().read_to_string(&mut rest).await.unwrap();
        rest
    }
}

async fn open_in_child(world: World) -> Option<Store> {
    let url = env::var("CHILD_DATABASE").ok()?;
    let builder = Store::builder().clock(|| START + 2 * HOUR);
    Some(Clerk::register(&Arc::new(world), builder).open(&url).await.unwrap())
}

fn tally(effects: Vec<String>) -> BTreeMap<String, i64> {
    let mut counts = BTreeMap::new();
    effects.into_iter().for_each(|effect| *counts.entry(effect).or_default() += 1);
    counts
}

/// Sends readings as a webhook would: each again and again until it is acknowledged, and then never.
#[tokio::test]
#[ignore = "a child process of another test"]
async fn sender() {
    let Some(store) = open_in_child(World::relaying()).await else { return };
    tokio::spawn(store.worker());
    println!("ready");
    for value in env::var("CHILD_FIRST").unwrap().parse::<i64>().unwrap().. {
        let outcome = store.raise(reading(value % 3, value)).id(value.to_string()).await.unwrap();
        assert_matches!(outcome, Outcome::Delivered(_) | Outcome::Duplicate);
        println!("acknowledged {value}");
    }
}

async fn sigkill_loses_no_event_and_repeats_no_effect(rig: &Rig) {
    for meter_id in 0..3 {
        rig.meter(meter_id).await;
    }
    rig.store.start::<audit::Instance>(audit::Input {}).await.unwrap();

    let (mut next, mut keys, mut repeated_calls) = (0, BTreeMap::new(), 0);
    for round in 0..200 {
        let variables = [("CHILD_DATABASE", rig.url.as_str()), ("CHILD_FIRST", &next.to_string())];
        let mut sender = Process::spawn("processes::sender", &variables);
        // Some are killed while they open the store, and some not before they are under way.
        match round % 10 {
            0 => {}
            1..6 => next = sender.read_until("acknowledged ").await.parse::<i64>().unwrap() + 1,
            _ => _ = sender.read_until("ready").await,
        }
        tokio::time::sleep(Duration::from_micros(fastrand::u64(..40_000))).await;
        for line in sender.kill().await.lines() {
            match line.split(' ').collect::<Vec<_>>()[..] {
                ["acknowledged", value] => next = value.parse::<i64>().unwrap() + 1,
                ["called", value, key] => {
                    if let Some(earlier) = keys.insert(value.to_owned(), key.to_owned()) {
                        assert_eq!(earlier, key, "the call key of reading {value}");
                        repeated_calls += 1;
                    }
                }
                _ => {}
            }
        }
    }
    println!("{next} events acknowledged, {repeated_calls} calls repeated");
    assert!(repeated_calls > 0, "no kill has hit a step");

    // The last event may have been committed without its acknowledgement.
    let last = rig.store.raise(reading(9, 0)).id(next.to_string()).await.unwrap();
    let readings = next + i64::from(last == Outcome::Duplicate);
    eventually(async || {
        rig.store.run_due().await.unwrap();
        rig.rows_in("workflow_outbox").await == 0
    })
    .await;
    let mut expected = tally((0..readings).map(|value| format!("record {value}")).collect());
    expected.insert("count".to_owned(), readings);
    assert_eq!(tally(rig.effects().await), expected);
}

/// Pays every order and reads the meter, while its worker cancels the orders as overdue.
#[tokio::test]
#[ignore = "a child process of another test"]
async fn racer() {
    let Some(store) = open_in_child(World::default()).await else { return };
    println!("ready");
    std::io::stdin().read_line(&mut String::new()).unwrap();
    let raising = async {
        let mut delivered = 0;
        for key in (0..ORDERS).rev() {
            let paid = store.raise(payment(key)).await.unwrap();
            let read = store.raise(reading(0, key)).id(key.to_string()).await.unwrap();
            delivered += [paid, read].iter().filter(|o| matches!(o, Outcome::Delivered(_))).count();
        }
        delivered
    };
    let (delivered, due) = tokio::join!(raising, store.run_due());
    println!("steps {}", delivered as u64 + due.unwrap());
}

async fn four_processes_take_each_step_once(rig: &Rig) {
    rig.meter(0).await;
    for key in 0..ORDERS {
        rig.order(key).await;
    }
    let mut racers =
        [(); 4].map(|()| Process::spawn("processes::racer", &[("CHILD_DATABASE", &rig.url)]));
    for racer in &mut racers {
        racer.read_until("ready").await;
    }
    // The end of their input is the starting signal.
    racers.iter_mut().for_each(|racer| racer.child.stdin = None);
    let mut steps = 0;
    for racer in &mut racers {
        steps += racer.read_until("steps ").await.parse::<i64>().unwrap();
        assert!(racer.child.wait().await.unwrap().success());
    }
    assert_eq!(steps, 2 * ORDERS);

    let effects = tally(rig.effects().await);
    let mut cancelled = 0;
    for key in 0..ORDERS {
        let count = |method| effects.get(&format!("{method} {key}")).copied().unwrap_or(0);
        let counts = ["record", "charge", "ship", "cancel"].map(count);
        assert_matches!(counts, [1, 1, 1, 0] | [1, 0, 0, 1], "order {key}");
        cancelled += counts[3];
    }
    assert_eq!(effects.get("Ten minutes left").copied().unwrap_or(0), cancelled);
    assert_eq!(rig.store.list().state(State::Complete).await.unwrap().len() as i64, ORDERS);
}
