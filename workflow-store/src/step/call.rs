//! Calls the machine with the transaction lent to its host, and deals with failures.

use std::any::Any;
use std::mem;
use std::panic::AssertUnwindSafe;

use futures_util::FutureExt;
use tokio::time::timeout;
use workflow_runtime::Status;

use super::Step;
use super::trouble::Trouble;
use crate::history::one_line;
use crate::machine::{Call, Failure, Stop};
use crate::tx::{Journal, Loan};
use crate::{EntryKind, Result};

impl Step<'_> {
    /// Makes the call. A failure ends it at once, so the other branches are then run on.
    pub async fn advance(&mut self, mut call: Call<'_>) -> Result<()> {
        let due = self.machine.next_deadline().filter(|&time| time <= self.store.now());
        self.ledger.keys.prepare(call, due);
        // Each failed run parks one more branch, so this ends.
        while let Some(failure) = self.call_once(call).await? {
            self.record_failure(&failure);
            if matches!(call, Call::Run) && self.machine.status() != Status::Parked {
                break;
            }
            call = Call::Run;
        }
        self.track_machine();
        Ok(())
    }

    /// Gives the parked branches another attempt, but for those whose failure is known to last.
    pub(super) async fn take_up_parked(&mut self) -> Result<()> {
        self.round = self.ledger.trouble.get_or_insert_default().begin_round();
        self.ledger.keys.prepare(Call::Retry, None);
        while let Some(failure) = self.call_once(Call::Retry).await? {
            self.record_failure(&failure);
            self.round.go_on();
        }
        self.track_machine();
        Ok(())
    }

    async fn call_once(&mut self, call: Call<'_>) -> Result<Option<Failure>> {
        let journal = Journal::new(mem::take(&mut self.ledger.keys), mem::take(&mut self.round));
        let loan = Loan::new(self.store, &self.record, journal, self.transaction.take());
        let limit = self.store.settings().step_timeout;
        // A machine whose future is dropped stays parked at the call in flight, so it is still sound
        // after a panic or a timeout there.
        let calling = AssertUnwindSafe(self.machine.call(call, loan.tx())).catch_unwind();
        let result = timeout(limit, calling).await;

        let (transaction, journal) = loan.end().await?;
        *self.transaction = transaction;
        (self.ledger.keys, self.round) = (journal.keys, journal.round);
        self.notes.append(journal.notes);
        // A step that runs out of time has made calls as well, but may never end.
        if let (Call::Retry, Ok(_), Some(trouble)) = (call, &result, &mut self.ledger.trouble)
            && journal.has_finished_calls
        {
            trouble.retries = 0;
        }

        let (what, is_transient) = match result {
            Ok(Ok(Ok(()))) => return Ok(None),
            Ok(Ok(Err(Stop::Refused(reason)))) => {
                self.notes.add(EntryKind::Error, format_args!("refused it: {reason}"));
                self.refusal = Some(reason);
                return Ok(None);
            }
            Ok(Ok(Err(Stop::Failed(failure)))) => return Ok(Some(failure)),
            Ok(Err(panic)) => (format!("panicked: {}", panic_message(&*panic)), false),
            Err(_) => (format!("was dropped when the step had taken {limit:?}"), true),
        };
        let method =
            journal.in_flight.ok_or_else(|| self.rolled_back(format!("the host {what}")))?;
        Ok(Some(Failure { activity: None, message: format!("`{method}` {what}"), is_transient }))
    }

    fn record_failure(&mut self, failure: &Failure) {
        let error = one_line(&failure.message);
        tracing::warn!(instance = self.record.id.0, workflow = self.record.workflow, "{error}");
        self.notes.add(EntryKind::Error, &error);
        self.ledger.keys.park(failure.activity);

        let trouble = self.ledger.trouble.get_or_insert_default();
        trouble.add(failure.activity, error, failure.is_transient);
        if failure.is_transient {
            self.plan_retry();
        }
        self.track_machine();
    }

    fn plan_retry(&mut self) {
        let Some(trouble @ Trouble { retry_at: None, .. }) = &mut self.ledger.trouble else {
            return;
        };
        match self.store.settings().backoff.pause(trouble.retries) {
            Some(pause) => {
                trouble.retries += 1;
                trouble.retry_at = Some((self.store.now() + pause).as_millis());
                self.notes.add(EntryKind::Lifecycle, format_args!("will retry in {pause:?}"));
            }
            None => {
                let retries = trouble.retries;
                self.notes.add(EntryKind::Error, format_args!("gave up after {retries} retries"));
            }
        }
    }
}

fn panic_message(panic: &(dyn Any + Send)) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message")
}
