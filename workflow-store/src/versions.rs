//! Instances and the versions of their definitions.

use std::fmt;

use crate::database::{Database, despite_conflicts, sql};
use crate::history::one_line;
use crate::machine::Registry;
use crate::step::Step;
use crate::{Durable, Error, InstanceId, List, Misfit, Record, Result, Store};

const PAGE: u32 = 1000;

/// A live instance that does not fit a version of its workflow.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stranded {
    /// The instance.
    pub id: InstanceId,
    /// The name of its workflow.
    pub workflow: String,
    /// The version that it is on.
    pub version: u32,
    /// Why it does not fit.
    pub reason: Misfit,
}

impl Stranded {
    fn new(record: Record, reason: Misfit) -> Self {
        Self { id: record.id, workflow: record.workflow, version: record.version, reason }
    }
}

impl fmt::Display for Stranded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { id, workflow, version, reason } = self;
        write!(f, "instance {id} on version {version} of {workflow:?}: {}", one_line(reason))
    }
}

/// What [`Store::upgrade_all`] has done.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Upgraded {
    /// The instances that are now on the latest version.
    pub moved: Vec<InstanceId>,
    /// Those that do not fit it, and stay on their own.
    pub left: Vec<Stranded>,
}

impl Store {
    /// Moves a live instance to the latest registered version of its workflow, if its snapshot fits.
    /// Its own version need not be registered.
    pub async fn upgrade(&self, id: InstanceId) -> Result<Record> {
        despite_conflicts(|| async {
            let mut transaction = self.database().begin().await?;
            let mut record = Record::lock_live(&mut transaction, id).await?;
            let latest = self.registry().latest(&record.workflow).filter(|&v| v >= record.version);
            let latest = latest.ok_or_else(|| record.misfit(Misfit::NotRegistered))?;
            if latest == record.version {
                return Ok(record);
            }
            let note = format!("upgraded from version {} to {latest}", record.version);
            record.version = latest;
            self.rewrite(transaction, &record, &note).await
        })
        .await
    }

    /// [Upgrades](Self::upgrade) each live instance of the workflow `W` that fits the latest version,
    /// in a transaction of its own.
    pub async fn upgrade_all<W: Durable>(&self) -> Result<Upgraded> {
        let workflow = W::definition().name();
        let latest = self.registry().latest(workflow).ok_or(Error::NotRegistered(workflow))?;
        let (mut upgraded, mut last) = (Upgraded::default(), InstanceId(0));
        loop {
            let older = self.list().live().workflow::<W>().filter(sql!("version < ?", latest));
            let page = older.after(last).limit(PAGE).await?;
            let Some(end) = page.last() else { return Ok(upgraded) };
            last = end.id;
            for record in page {
                match self.upgrade(record.id).await {
                    Ok(_) => upgraded.moved.push(record.id),
                    Err(Error::Misfit { reason, .. }) => {
                        upgraded.left.push(Stranded::new(record, reason))
                    }
                    // It has ended since the page was read.
                    Err(Error::WrongState { .. } | Error::NotFound(_)) => {}
                    Err(error) => return Err(error),
                }
            }
        }
    }

    /// Enters the waits that an edit to its definition has given an instance.
    pub(crate) async fn reindex(&self, id: InstanceId) -> Result<()> {
        let result = despite_conflicts(|| async {
            let mut transaction = self.database().begin().await?;
            let record = Record::lock_live(&mut transaction, id).await?;
            self.rewrite(transaction, &record, "its definition has been edited").await
        });
        match result.await {
            Err(error) if error.is_transient() => return Err(error),
            // It has ended since it was read.
            Ok(_) | Err(Error::WrongState { .. } | Error::NotFound(_)) => {}
            Err(error) => tracing::error!(instance = id.0, "its new waits are not known: {error}"),
        }
        Ok(())
    }
}

/// The live instances that the registered definitions do not leave as they were.
#[derive(Default)]
pub(crate) struct Survey {
    pub stranded: Vec<Stranded>,
    /// These fit, but an edit has them await other events than the index says.
    pub outdated: Vec<InstanceId>,
}

impl Survey {
    /// Tries to load every live instance, and writes nothing.
    pub async fn of(database: &Database, registry: &Registry) -> Result<Self> {
        let (mut survey, mut last) = (Self::default(), InstanceId(0));
        loop {
            let page = List::new(database).live().after(last).limit(PAGE).await?;
            let Some(end) = page.last() else { break };
            last = end.id;
            for record in page {
                match Step::parts(registry, &record) {
                    Ok((machine, ledger)) if ledger.knows_waits_of(&*machine) => {}
                    Ok(_) => survey.outdated.push(record.id),
                    Err(reason) => survey.stranded.push(Stranded::new(record, reason)),
                }
            }
        }
        if let Some(first) = survey.stranded.first() {
            let count = survey.stranded.len();
            tracing::warn!("{count} live instances cannot run in this program, such as {first}");
        }
        Ok(survey)
    }
}
