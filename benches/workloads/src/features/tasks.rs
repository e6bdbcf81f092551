//! Two tasks in a row, each created, allocated, awaited by its id and closed.

use workflow_runtime::{Task, Value};

use crate::contender::{Contender, generated};
use crate::suite::Suite;
use crate::tally::{Tally, host};

generated!("definitions/approval.xml");

host! {
    pay(claim: i64);

    #[inline(always)]
    fn create_task(&mut self, task: Task<'_>) -> Result<i64, Self::Error> {
        let [Value::Int(claim)] = *task.subject.parameters else { return Ok(0) };
        Ok(create(self, claim, task.target.unwrap_or_default()))
    }

    #[inline(always)]
    fn assign_task(&mut self, task: i64, _: &str) -> Result<bool, Self::Error> {
        allocate(self, task);
        Ok(true)
    }

    #[inline(always)]
    fn close_task(&mut self, task: i64) -> Result<(), Self::Error> {
        close(self, task);
        Ok(())
    }
}

#[inline(always)]
fn create(host: &mut Tally, claim: i64, target: &str) -> i64 {
    host.call_with::<1>(claim as u32);
    claim + target.len() as i64
}

#[inline(always)]
fn allocate(host: &mut Tally, task: i64) {
    host.call_with::<2>(task as u32);
}

#[inline(always)]
fn close(host: &mut Tally, task: i64) {
    host.call_with::<3>(task as u32);
}

const REVIEWERS: &str = "REVIEWERS";
const SIGNERS: &str = "SIGNERS";

pub fn add_to(suite: &mut Suite) {
    let mut workload = suite.workload("tasks", |rng| {
        let claim_id = rng.i64(0..1 << 40);
        let closed = |target: &str| Event::TaskClosed { key: claim_id + target.len() as i64 };
        (Input { claim_id }, vec![closed(REVIEWERS), closed(SIGNERS)])
    });
    workload.ours::<Instance>().by_hand::<Approval, Approval>();
}

struct Approval {
    state: State,
    claim: i64,
    task: i64,
}

#[derive(PartialEq)]
enum State {
    Reviewing,
    Signing,
    Done,
}

#[inline]
fn open(host: &mut Tally, claim: i64, target: &str) -> i64 {
    let task = create(host, claim, target);
    allocate(host, task);
    task
}

impl Contender for Approval {
    type Input = Input;
    type Event = Event;

    #[inline]
    fn start(Input { claim_id: claim }: Input, host: &mut Tally) -> Self {
        Self { state: State::Reviewing, claim, task: open(host, claim, REVIEWERS) }
    }

    #[inline]
    fn deliver(&mut self, &Event::TaskClosed { key }: &Event, host: &mut Tally) {
        match self.state {
            State::Reviewing if key == self.task => {
                close(host, key);
                self.task = open(host, self.claim, SIGNERS);
                self.state = State::Signing;
            }
            State::Signing if key == self.task => {
                close(host, key);
                host.pay(self.claim);
                self.state = State::Done;
            }
            _ => host.refuse(),
        }
    }

    #[inline]
    fn is_complete(&self) -> bool {
        self.state == State::Done
    }
}
