//! The registered workflows, with their types erased.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::sync::Arc;

use futures_util::future::BoxFuture;
use serde::Serialize;
use serde::de::DeserializeOwned;
use workflow_runtime::{ActivityRef, AsyncMachine, Status, Supervised, Time, Workflow};

use crate::event::{Address, Envelope};
use crate::{Error, Misfit, Result, Tx, Watcher};

/// An `Instance` that was generated with the option `serde`.
pub trait Durable: Workflow<Event: DeserializeOwned + Send> + Serialize + DeserializeOwned {}

impl<W> Durable for W where
    W: Workflow<Event: DeserializeOwned + Send> + Serialize + DeserializeOwned
{
}

/// One of the four ways to move an instance.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Call<'a> {
    Run,
    Raise(&'a Envelope),
    Retry,
    Abort,
}

/// Why a [`Call`] stopped early.
#[derive(Debug)]
pub(crate) struct Stop {
    pub message: String,
    pub activity: Option<ActivityRef>,
    pub is_transient: bool,
    /// Whether an event has left the machine as it was.
    pub is_unchanged: bool,
}

/// An instance of any workflow, with the means to make its host.
pub(crate) trait Machine: Send + Sync {
    fn status(&self) -> Status;
    fn next_deadline(&self) -> Option<Time>;
    fn awaited(&self) -> BTreeSet<Address>;
    fn snapshot(&self) -> serde_json::Result<String>;
    /// Fails if the event lacks a field that this definition needs.
    fn check(&self, event: &Envelope) -> serde_json::Result<()>;
    fn call<'a>(&'a mut self, call: Call<'a>, tx: Tx) -> BoxFuture<'a, Result<(), Stop>>;
}

struct Hosted<W, H> {
    instance: W,
    make_host: Arc<dyn Fn(Tx) -> H + Send + Sync>,
}

impl<W, H> Machine for Hosted<W, H>
where
    W: Durable + AsyncMachine<Supervised<H, Watcher>, HostError: Display>,
    H: Send,
{
    fn status(&self) -> Status {
        self.instance.status()
    }

    fn next_deadline(&self) -> Option<Time> {
        self.instance.next_deadline()
    }

    fn awaited(&self) -> BTreeSet<Address> {
        let mut awaited = BTreeSet::new();
        self.instance.for_each_awaited(&mut |event| _ = awaited.insert(event.into()));
        awaited
    }

    fn snapshot(&self) -> serde_json::Result<String> {
        serde_json::to_string(&self.instance)
    }

    fn check(&self, event: &Envelope) -> serde_json::Result<()> {
        event.open::<W::Event>().map(drop)
    }

    fn call<'a>(&'a mut self, call: Call<'a>, tx: Tx) -> BoxFuture<'a, Result<(), Stop>> {
        Box::pin(async move {
            let mut host = Supervised { supervisor: tx.watcher(), host: (self.make_host)(tx) };
            let before = matches!(call, Call::Raise(_)).then(|| self.instance.clone());
            let result = match call {
                Call::Run => self.instance.run(&mut host).await,
                Call::Raise(event) => {
                    let event = event.open().map_err(|error| Stop {
                        message: error.to_string(),
                        activity: None,
                        is_transient: false,
                        is_unchanged: true,
                    })?;
                    self.instance.raise(event, &mut host).await
                }
                Call::Retry => self.instance.retry(&mut host).await,
                Call::Abort => self.instance.abort(&mut host).await,
            };
            result.map_err(|error| Stop {
                message: error.to_string(),
                activity: error.activity(),
                is_transient: error.host_error().is_some_and(|e| W::is_transient(&host, e)),
                is_unchanged: before.as_ref() == Some(&self.instance),
            })
        })
    }
}

type Loader = Box<dyn Fn(&str) -> serde_json::Result<Box<dyn Machine>> + Send + Sync>;

/// Each version of each workflow that this program runs.
#[derive(Default)]
pub(crate) struct Registry(BTreeMap<&'static str, BTreeMap<u32, Loader>>);

impl Registry {
    pub fn add<W, H>(&mut self, make_host: Arc<dyn Fn(Tx) -> H + Send + Sync>) -> Result<()>
    where
        W: Durable + AsyncMachine<Supervised<H, Watcher>, HostError: Display>,
        H: Send + 'static,
    {
        let (workflow, version) = (W::definition().name(), W::definition().version());
        let loader: Loader = Box::new(move |snapshot| {
            let instance: W = serde_json::from_str(snapshot)?;
            Ok(Box::new(Hosted { instance, make_host: Arc::clone(&make_host) }))
        });
        match self.0.entry(workflow).or_default().insert(version, loader) {
            None => Ok(()),
            Some(_) => Err(Error::RegisteredTwice { workflow, version }),
        }
    }

    pub fn load(
        &self,
        workflow: &str,
        version: u32,
        snapshot: &str,
    ) -> Result<Box<dyn Machine>, Misfit> {
        let loader = self.0.get(workflow).and_then(|versions| versions.get(&version));
        Ok(loader.ok_or(Misfit::NotRegistered)?(snapshot)?)
    }

    pub fn latest(&self, workflow: &str) -> Option<u32> {
        self.0.get(workflow)?.keys().next_back().copied()
    }

    pub fn versions(&self) -> impl Iterator<Item = (&'static str, u32)> {
        self.0.iter().flat_map(|(&name, versions)| versions.keys().map(move |&v| (name, v)))
    }
}

impl std::fmt::Debug for Registry {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.versions()).finish()
    }
}
