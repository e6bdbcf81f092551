//! Calls the machine with the transaction lent to its host, and deals with failures.

use std::any::Any;
use std::collections::BTreeSet;
use std::mem;
use std::panic::AssertUnwindSafe;

use futures_util::FutureExt;
use tokio::time::timeout;
use workflow_runtime::Status;

use super::Step;
use super::call_keys::Cause;
use super::course::Setback;
use crate::history::one_line;
use crate::machine::{Call, Stop};
use crate::tx::Loan;
use crate::{EntryKind, Result};

impl Step<'_> {
    /// Makes the call. A failure ends it at once, so the other branches are then run on.
    pub async fn advance(&mut self, mut call: Call<'_>) -> Result<()> {
        if let Call::Raise(event) = call {
            self.ledger.course.set_cause(Cause::event(event));
        }
        // Each failed run parks one more branch, so this ends.
        while self.fails(call).await? && self.is_parked() && !self.is_overrun {
            call = Call::Run;
        }
        Ok(())
    }

    /// Gives the branches that are parked at these places another attempt.
    pub(super) async fn take_up(&mut self, places: BTreeSet<String>) -> Result<()> {
        self.ledger.course.set_due(places);
        while self.fails(Call::Retry).await? && !self.is_overrun {}
        self.ledger.course.set_due(BTreeSet::new());
        Ok(())
    }

    fn is_parked(&self) -> bool {
        self.machine.status() == Status::Parked
    }

    /// Makes the call, brings the ledger in line, and tells whether the call has failed.
    async fn fails(&mut self, call: Call<'_>) -> Result<bool> {
        let setback = self.call_once(call).await?;
        let has_failed = setback.is_some();
        self.ledger.course.reset();
        if self.is_parked() {
            self.is_overrun |=
                has_failed && self.began.elapsed() >= self.store.settings().step_timeout;
            // With nothing due, this only finds out where the branches are parked.
            let due = self.ledger.course.set_due(BTreeSet::new());
            self.call_once(Call::Retry).await?;
            self.ledger.course.set_due(due);
        }
        self.ledger.course.settle(setback);
        self.track_waits();
        Ok(has_failed)
    }

    async fn call_once(&mut self, call: Call<'_>) -> Result<Option<Setback>> {
        let mut course = mem::take(&mut self.ledger.course);
        course.reset();
        let loan = Loan::new(self.store, &self.record, course, self.transaction.take());
        let limit = self.store.settings().step_timeout;
        // A machine whose future is dropped stays parked at the call in flight, so it is still sound
        // after a panic or a timeout there.
        let calling = AssertUnwindSafe(self.machine.call(call, loan.tx())).catch_unwind();
        let result = timeout(limit, calling).await;

        let (transaction, journal) = loan.end().await?;
        (*self.transaction, self.ledger.course) = (transaction, journal.course);
        let has_moved = !journal.notes.is_empty();
        self.notes.append(journal.notes);

        let broken_off = |what: String| match journal.in_flight {
            Some(method) => Ok(format!("`{method}` {what}")),
            None => Err(self.rolled_back(format!("the host {what}"))),
        };
        let is_timeout = result.is_err();
        let (error, activity, is_transient) = match result {
            Ok(Ok(Ok(()))) => return Ok(None),
            Ok(Ok(Err(Stop { message, is_unchanged: true, .. }))) if !has_moved => {
                self.notes.add(EntryKind::Error, format_args!("refused it: {message}"));
                self.refusal = Some(message);
                return Ok(None);
            }
            Ok(Ok(Err(stop))) => (stop.message, stop.activity, stop.is_transient),
            Ok(Err(panic)) => {
                (broken_off(format!("panicked: {}", panic_message(&*panic)))?, None, false)
            }
            Err(_) => {
                (broken_off(format!("was dropped when the step had taken {limit:?}"))?, None, true)
            }
        };
        let error = one_line(error);
        tracing::warn!(instance = self.record.id.0, workflow = self.record.workflow, "{error}");
        self.notes.add(EntryKind::Error, &error);
        let mut setback = self.ledger.course.setback(error, activity, is_timeout);
        if is_transient {
            self.plan_retry(&mut setback);
        }
        Ok(Some(setback))
    }

    fn plan_retry(&mut self, Setback { retries, retry_at, .. }: &mut Setback) {
        match self.store.settings().backoff.pause(*retries) {
            Some(pause) => {
                *retries += 1;
                *retry_at = Some((self.store.now() + pause).as_millis());
                self.notes.add(EntryKind::Lifecycle, format_args!("will retry in {pause:?}"));
            }
            None => {
                self.notes.add(EntryKind::Error, format_args!("gave up after {retries} retries"))
            }
        }
    }
}

fn panic_message(panic: &(dyn Any + Send)) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message")
}
