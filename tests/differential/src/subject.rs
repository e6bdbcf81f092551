//! Any generated instance, behind one trait.

use std::collections::BTreeSet;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use serde::Serialize;
use serde::de::DeserializeOwned;
use workflow_runtime::{AsyncMachine, Cause, Error, Machine, Status, Time, Workflow};

use crate::{Failure, FromTree, Tree, World};

/// Something that a script does to an instance.
#[derive(Clone, Debug)]
pub enum Act {
    Run,
    Raise(Tree),
    Retry,
    Abort,
    Set(usize, Tree),
}

/// How an act ended.
#[derive(Debug, PartialEq)]
pub enum Outcome {
    Done,
    NotAwaited,
    /// The activity and the cause.
    Failed(String, String),
    Dropped,
}

/// All that an instance tells between calls.
#[derive(Debug, PartialEq)]
pub struct View {
    pub status: Status,
    pub active: BTreeSet<String>,
    pub awaited: BTreeSet<String>,
    pub next_deadline: Option<Time>,
    pub data: Vec<Tree>,
}

/// The getters and setters of a generated instance.
pub trait Accessors {
    /// The value of each getter that has a setter.
    fn get(&self) -> Vec<Tree>;
    /// Calls the setter at this position.
    fn set(&mut self, position: usize, value: Tree);
}

/// A generated instance under test.
pub trait Subject {
    /// Does one step of a script.
    fn act(&mut self, act: Act, world: &mut World) -> (Outcome, View);
}

/// A synchronous instance.
pub struct Plain<W>(pub W);

/// An asynchronous instance.
pub struct Async<W>(pub W);

/// An asynchronous instance, which is saved and restored after each step.
pub struct Durable<W>(pub W);

impl<W> Subject for Plain<W>
where
    W: Machine<World, HostError = Failure, Event: FromTree> + Accessors,
{
    fn act(&mut self, act: Act, world: &mut World) -> (Outcome, View) {
        let instance = &mut self.0;
        let before = instance.clone();
        let outcome = outcome(Poll::Ready(match act {
            Act::Run => instance.run(world),
            Act::Raise(event) => instance.raise(FromTree::from_tree(event), world),
            Act::Retry => instance.retry(world),
            Act::Abort => instance.abort(world),
            Act::Set(position, value) => {
                instance.set(position, value);
                Ok(())
            }
        }));
        assert!(
            outcome != Outcome::NotAwaited || *instance == before,
            "a stray event left a trace"
        );
        (outcome, view(instance))
    }
}

impl<W> Subject for Async<W>
where
    W: AsyncMachine<World, HostError = Failure, Event: FromTree> + Accessors,
{
    fn act(&mut self, act: Act, world: &mut World) -> (Outcome, View) {
        (poll_act(&mut self.0, act, world), view(&self.0))
    }
}

impl<W> Subject for Durable<W>
where
    W: AsyncMachine<World, HostError = Failure, Event: FromTree> + Accessors,
    W: Serialize + DeserializeOwned,
{
    fn act(&mut self, act: Act, world: &mut World) -> (Outcome, View) {
        let instance = &mut self.0;
        let outcome = poll_act(instance, act, world);
        let json = serde_json::to_string(instance).unwrap();
        let restored: W = serde_json::from_str(&json).unwrap_or_else(|it| panic!("{it}: {json}"));
        assert_eq!(restored, *instance, "after {json}");
        *instance = postcard::from_bytes(&postcard::to_vec(instance).unwrap()).unwrap();
        assert_eq!(restored, *instance, "after postcard");
        (outcome, view(instance))
    }
}

fn poll_act<W>(instance: &mut W, act: Act, world: &mut World) -> Outcome
where
    W: AsyncMachine<World, HostError = Failure, Event: FromTree> + Accessors,
{
    outcome(match act {
        Act::Run => poll(instance.run(world)),
        Act::Raise(event) => poll(instance.raise(FromTree::from_tree(event), world)),
        Act::Retry => poll(instance.retry(world)),
        Act::Abort => poll(instance.abort(world)),
        Act::Set(position, value) => {
            instance.set(position, value);
            Poll::Ready(Ok(()))
        }
    })
}

fn poll<F: Future>(future: F) -> Poll<F::Output> {
    pin!(future).poll(&mut Context::from_waker(Waker::noop()))
}

fn outcome(result: Poll<Result<(), Error<Failure>>>) -> Outcome {
    match result {
        Poll::Pending
        | Poll::Ready(Err(Error::Failed { cause: Cause::Host(Failure::Dropped), .. })) => {
            Outcome::Dropped
        }
        Poll::Ready(Ok(())) => Outcome::Done,
        Poll::Ready(Err(Error::Failed { activity, cause })) => {
            Outcome::Failed(format!("{activity:?}"), format!("{cause:?}"))
        }
        Poll::Ready(Err(_)) => Outcome::NotAwaited,
    }
}

fn view(instance: &(impl Workflow + Accessors)) -> View {
    let (mut active, mut awaited) = (BTreeSet::new(), BTreeSet::new());
    instance.for_each_active(&mut |activity| active.extend([format!("{activity:?}")]));
    instance.for_each_awaited(&mut |event| awaited.extend([event.to_string()]));
    let (status, next_deadline) = (instance.status(), instance.next_deadline());
    View { status, active, awaited, next_deadline, data: instance.get() }
}
