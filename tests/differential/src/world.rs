//! The host behind both sides. Its answers follow from its seed and the calls so far.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use fastrand::Rng;
use workflow_compiler::model::{MethodId, Program, Purpose, Shape, Type};
use workflow_compiler::table::Id;
use workflow_sim::{Time, Value};

use crate::tree::group;
use crate::{FromTree, ToTree, Tree, sample};

/// Records each call, and answers it at random.
#[derive(Clone)]
pub struct World {
    /// What `now` returns. It stands still during a call.
    pub clock: Time,
    pub(crate) program: Arc<Program>,
    pub(crate) log: Vec<Tree>,
    pub(crate) calls: usize,
    failures: Failures,
    rng: Rng,
}

/// Which host calls fail.
#[derive(Clone, Copy, Debug)]
pub enum Failures {
    /// None.
    Never,
    /// The one with this number.
    At(usize, Failure),
    /// One in so many.
    OneIn(u8),
}

/// How a host call fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// With an error that a transition may handle.
    Permanent,
    /// With a transient error.
    Transient,
    /// Its future never completes, and is dropped. A synchronous call fails as if transient.
    Dropped,
}

/// A fallible method of the host.
#[derive(Clone, Copy, Debug)]
pub enum Callee {
    /// The method at this position in the model.
    Method(usize),
    /// `reserve_task_id`
    ReserveTaskId,
    /// `create_task`
    CreateTask,
    /// `assign_task`
    AssignTask,
    /// `close_task`
    CloseTask,
    /// `notify`
    Notify,
}

impl World {
    pub(crate) fn new(program: Arc<Program>, seed: u64, failures: Failures) -> Self {
        let (clock, rng) = (Time::default(), Rng::with_seed(seed));
        Self { clock, program, log: Vec::new(), calls: 0, failures, rng }
    }

    /// Records an observation.
    pub fn note(&mut self, observation: Tree) {
        self.log.push(observation);
    }

    /// Records a call of a generated machine, and answers it.
    pub fn answer(&mut self, callee: Callee, arguments: Vec<Tree>) -> Result<Tree, Failure> {
        let value = self.reply(callee, arguments)?;
        let tree = |shape| Tree::shaped(&self.program, shape, value.as_ref());
        Ok(self.result(callee).map_or(Tree::Nothing, tree))
    }

    pub(crate) fn reply(
        &mut self,
        callee: Callee,
        arguments: Vec<Tree>,
    ) -> Result<Option<Value>, Failure> {
        let kinds = [Failure::Permanent, Failure::Permanent, Failure::Transient, Failure::Dropped];
        let failure = match self.failures {
            Failures::Never => None,
            Failures::At(call, failure) => (call == self.calls).then_some(failure),
            Failures::OneIn(calls) => self.rng.choice(kinds).filter(|_| self.rng.u8(..calls) == 0),
        };
        self.calls += 1;
        let name = match callee {
            Callee::Method(it) => self.program.methods[MethodId::from_index(it)].name.clone(),
            _ => format!("{callee:?}"),
        };
        self.log.push(group![name, arguments, failure.map(|failure| format!("{failure:?}"))]);
        match (failure, callee) {
            (Some(failure), _) => Err(failure),
            (_, Callee::ReserveTaskId | Callee::CreateTask) => {
                Ok(Some(Value::Integer(100 + self.calls as i128)))
            }
            _ => Ok(self.result(callee).map(|it| sample::value(&mut self.rng, &self.program, it))),
        }
    }

    fn result(&self, callee: Callee) -> Option<Shape> {
        match callee {
            Callee::Method(position) => {
                let method = &self.program.methods[MethodId::from_index(position)];
                match method.purpose {
                    Purpose::Business | Purpose::StartChild => method.result,
                    _ => Some(Shape::Scalar(Type::Bool)),
                }
            }
            Callee::ReserveTaskId | Callee::CreateTask => Some(Shape::Scalar(Type::INT64)),
            Callee::AssignTask => Some(Shape::Scalar(Type::Bool)),
            Callee::CloseTask | Callee::Notify => None,
        }
    }
}

/// The future of a host call. It is ready at once, or never.
pub struct Reply<T>(Result<Tree, Failure>, fn(Tree) -> T);

impl<T: FromTree> Reply<T> {
    /// The future for this answer.
    pub fn new(answer: Result<Tree, Failure>) -> Self {
        Self(answer, T::from_tree)
    }
}

impl<T> Future for Reply<T> {
    type Output = Result<T, Failure>;

    fn poll(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<Self::Output> {
        match self.0.clone() {
            Err(Failure::Dropped) => Poll::Pending,
            answer => Poll::Ready(answer.map(self.1)),
        }
    }
}
