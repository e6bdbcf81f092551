//! The test workflows, and one host for them all that fails on request.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use workflow_runtime::{Notification, Task, Time};
use workflow_store::{AnyEvent, Builder, Tx, Uuid};

macro_rules! workflows {
    ($($name:ident: $path:tt $(, $option:ident $arguments:tt)?;)*) => {$(
        pub mod $name {
            workflow_runtime::include_workflow!($path, async, serde $(, $option $arguments)?);
        }
    )*};
}

workflows! {
    audit: "tests/workflows/audit.xml";
    deal: "tests/workflows/deal.xml";
    house: "tests/workflows/house.xml", subflows("tests/workflows/meter.xml");
    meter: "tests/workflows/meter.xml";
    order: "tests/workflows/order.xml";
    parcel_edited: "tests/workflows/parcel_edited.xml";
    parcel_lost: "tests/workflows/parcel_lost.xml";
    parcel_v1: "tests/workflows/parcel_v1.xml";
    parcel_v2: "tests/workflows/parcel_v2.xml";
    survey: "tests/workflows/survey.xml";
}

/// What a call does after it has written its effect.
#[derive(Clone, Debug)]
pub enum Act {
    Fail(&'static str),
    FailForNow,
    Panic,
    Hang,
    /// Executes this statement.
    Sql(&'static str),
    Raise(Vec<AnyEvent>),
    RaiseAndFail(AnyEvent),
}

/// Ends the transaction behind the store's back, and reports success.
pub const WRECK: Act = Act::Sql("ROLLBACK");

/// The world outside the database.
#[derive(Default)]
pub struct World {
    script: Mutex<VecDeque<(String, Act)>>,
    calls: Mutex<Vec<(String, Uuid)>>,
    /// Whether each reading is printed and passed on as a payment.
    pub relays_readings: bool,
}

impl World {
    pub fn relaying() -> Self {
        Self { relays_readings: true, ..Self::default() }
    }

    /// Has the next such call, such as `ship 7`, do this.
    pub fn on(&self, call: &str, act: Act) {
        self.script.lock().unwrap().push_back((call.to_owned(), act));
    }

    /// The call key of each attempt at this call.
    pub fn keys(&self, call: &str) -> Vec<Uuid> {
        let calls = self.calls.lock().unwrap();
        calls.iter().filter(|(made, _)| made == call).map(|&(_, key)| key).collect()
    }

    fn receive(&self, call: &str, key: Uuid) -> Option<Act> {
        self.calls.lock().unwrap().push((call.to_owned(), key));
        let mut script = self.script.lock().unwrap();
        let index = script.iter().position(|(expected, _)| expected == call)?;
        script.remove(index).map(|(_, act)| act)
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("{0}")]
    Lasting(&'static str),
    #[error("try later")]
    Passing,
    #[error(transparent)]
    Store(#[from] workflow_store::Error),
}

pub struct Clerk {
    tx: Tx,
    world: Arc<World>,
}

impl Clerk {
    pub fn of(world: &Arc<World>) -> impl Fn(Tx) -> Self + use<> {
        let world = Arc::clone(world);
        move |tx| Self { tx, world: Arc::clone(&world) }
    }

    /// Registers every workflow but the parcels.
    pub fn register(world: &Arc<World>, builder: Builder) -> Builder {
        builder
            .register::<audit::Instance, _>(Self::of(world))
            .register::<deal::Instance, _>(Self::of(world))
            .register::<house::Instance, _>(Self::of(world))
            .register::<meter::Instance, _>(Self::of(world))
            .register::<order::Instance, _>(Self::of(world))
            .register::<survey::Instance, _>(Self::of(world))
    }

    async fn act(&mut self, call: String) -> Result<(), Fault> {
        let effect = sqlx::query("INSERT INTO effects (call) VALUES ($1)").bind(&call);
        self.tx.execute(effect).await?;
        match self.world.receive(&call, self.tx.call_key()) {
            None => {}
            Some(Act::Fail(reason)) => return Err(Fault::Lasting(reason)),
            Some(Act::FailForNow) => return Err(Fault::Passing),
            Some(Act::Panic) => panic!("a bug in the host"),
            Some(Act::Hang) => std::future::pending().await,
            Some(Act::Sql(statement)) => _ = self.tx.execute(sqlx::query(statement)).await?,
            Some(Act::Raise(events)) => {
                for event in events {
                    self.tx.raise(event).await?;
                }
            }
            Some(Act::RaiseAndFail(event)) => {
                self.tx.raise(event).await?;
                return Err(Fault::Lasting("after raising"));
            }
        }
        Ok(())
    }
}

/// Implements a `Host` whose listed methods only [`Clerk::act`].
macro_rules! host {
    ($workflow:ident: $($method:ident($($id:ident)?)),* ; $($rest:item)*) => {
        impl $workflow::Host for Clerk {
            type Error = Fault;

            fn is_transient(&self, error: &Fault) -> bool {
                matches!(error, Fault::Passing)
            }

            $(async fn $method(&mut self $(, $id: i64)?) -> Result<(), Fault> {
                self.act([stringify!($method).to_owned() $(, $id.to_string())?].join(" ")).await
            })*

            $($rest)*
        }
    };
}

host!(audit: count(););
host!(deal: greet(), bill(party););
host!(parcel_edited: ;);
host!(parcel_lost: ;);
host!(parcel_v1: ;);
host!(parcel_v2: label(id););

host! {
    order: reserve(id), cancel(id), charge(id), ship(id);

    async fn notify(&mut self, notification: Notification<'_>) -> Result<(), Fault> {
        self.act(notification.subject.to_string()).await
    }

    fn now(&mut self) -> Time {
        self.tx.now()
    }
}

host! {
    meter: ;

    async fn record(&mut self, reading: i64) -> Result<(), Fault> {
        if self.world.relays_readings {
            println!("called {reading} {}", self.tx.call_key());
            self.tx.raise(audit::Event::PaymentReceived).await?;
        }
        self.act(format!("record {reading}")).await
    }
}

host! {
    house: ;

    async fn start_meter(&mut self, input: house::MeterInput) -> Result<(), Fault> {
        self.tx.start::<meter::Instance>(meter::Input { meter_id: input.meter_id }).await?;
        self.act(format!("start_meter {}", input.meter_id)).await
    }
}

host! {
    survey: announce(), close_task(task);

    async fn create_task(&mut self, task: Task<'_>) -> Result<i64, Fault> {
        let site = task.subject.to_string();
        self.act(format!("visit {site}")).await.map(|()| site.parse().unwrap())
    }
}
