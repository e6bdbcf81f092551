//! Opening and ending waits, and their timers.

use std::time::Duration;

use workflow_compiler::model::{self, Deadline, Due, Wait, Work};

use super::branch::{BranchState, Entry, OpenWait, Step, Timer};
use super::turn::{Stepped, Turn};
use crate::read::{Ending, Reader};
use crate::{Event, Fault, Host, Time, Trace, Value};

impl<'p, H: Host> Turn<'_, 'p, H> {
    pub(super) fn open(&mut self, path: &[usize]) -> Stepped<H> {
        let (wait, now) = (self.wait(path), self.host.now());
        let open = self.read(path, |reader| open_wait(Reader { now, ..reader }, wait))?;
        if let Some(flag) = wait.deadline.as_ref().and_then(|deadline| deadline.expired) {
            let flag = self.read(path, |reader| reader.cell(&flag))?;
            self.store(path, [(flag, Value::Bool(false))]);
        }
        let is_over = wait.needs_all && open.entries.is_empty();
        self.branch(path).wait = open;
        if is_over {
            self.conclude(path, None);
        } else {
            self.go(path, Step::Wait);
        }
        Ok(())
    }

    /// Drops what is left of the wait, and notes how it ended.
    pub(super) fn conclude(&mut self, path: &[usize], event: Option<Event>) {
        let branch = self.branch(path);
        let OpenWait { expired, expiry, .. } = std::mem::take(&mut branch.wait);
        branch.ending = Some(Ending { event, expired, expiry, ..Ending::default() });
        branch.step = Step::EndWait;
    }

    pub(super) fn end_wait(&mut self, path: &[usize]) -> Stepped<H> {
        if self.branch(path).occurrence.is_none() {
            return self.choose(path);
        }
        self.go(path, Step::Leave(Vec::new()));
        Ok(())
    }

    /// Puts the branch with the earliest timer on the agenda, if that is due.
    pub(super) fn fire_first_timer(&mut self, now: Time) -> bool {
        let first = (self.instance.branches.iter())
            .filter(|(_, branch)| branch.state == BranchState::Waiting && !branch.wait.is_new)
            .flat_map(|(path, branch)| branch.wait.timers.iter().map(move |&timer| (path, timer)))
            .filter(|&(_, (due, _))| due <= now)
            .min_by_key(|&(_, (due, _))| due);
        let Some((path, (_, timer))) = first else { return false };
        let path = path.clone();
        self.branch(&path).wait.timers.retain(|&(_, other)| other != timer);
        if let Timer::Reminder(reminder) = timer {
            self.go(&path, Step::Remind(reminder));
        } else {
            self.host.trace(Trace::Expired(self.site(&path)));
            self.branch(&path).wait.expired = true;
            self.go(&path, Step::HandleDeadline);
        }
        self.agenda.insert(path);
        true
    }

    pub(super) fn remind(&mut self, path: &[usize], reminder: usize) -> Stepped<H> {
        self.send(path, &self.deadline(path).reminders[reminder].notification)?;
        self.go(path, Step::Wait);
        Ok(())
    }

    pub(super) fn handle_deadline(&mut self, path: &[usize]) -> Stepped<H> {
        if let Some(handler) = &self.deadline(path).handler {
            let arguments = self.read(path, |reader| reader.arguments(handler))?;
            self.ask(path, |host| host.call(handler.method, &arguments))?;
        }
        self.go(path, Step::StoreExpiry);
        Ok(())
    }

    pub(super) fn store_expiry(&mut self, path: &[usize]) -> Stepped<H> {
        let deadline = self.deadline(path);
        let expiry = Value::DateTime(self.branch(path).wait.expiry.unwrap_or_default().into());
        let mut writes = Vec::new();
        for (place, value) in
            [(deadline.expired, Value::Bool(true)), (deadline.expiry_time, expiry)]
        {
            if let Some(place) = place {
                writes.push((self.read(path, |reader| reader.cell(&place))?, value));
            }
        }
        self.store(path, writes);
        if deadline.completes {
            self.conclude(path, None);
        } else {
            self.go(path, Step::Wait);
        }
        Ok(())
    }

    pub(super) fn wait(&self, path: &[usize]) -> &'p Wait {
        let Work::Wait(wait) = &self.activity(path).work else {
            unreachable!("only a wait comes to this step")
        };
        wait
    }

    fn deadline(&self, path: &[usize]) -> &'p Deadline {
        self.wait(path).deadline.as_ref().expect("only a deadline sets timers")
    }
}

fn open_wait<'p>(reader: Reader<'_, 'p>, wait: &'p Wait) -> Result<OpenWait<'p>, Fault> {
    let mut open = OpenWait { is_new: true, ..OpenWait::default() };
    for trigger in &wait.triggers {
        for item in reader.items(trigger.each) {
            open.entries.push(Entry {
                trigger,
                key: item.optional(&trigger.key)?,
                each: item.each,
            });
        }
    }
    let Some(deadline) = &wait.deadline else { return Ok(open) };
    let expiry = match &deadline.due {
        Due::After(duration) => reader.now + Duration::from_millis(millis(reader, duration)?),
        Due::At(read) => match reader.read(read)? {
            Value::DateTime(moment) => moment.into(),
            _ => reader.now,
        },
    };
    for (position, reminder) in deadline.reminders.iter().enumerate() {
        let due = expiry.as_millis().saturating_sub(millis(reader, &reminder.lead)?);
        let due = Time::from_millis(due);
        if reader.now < due && due < expiry {
            open.timers.push((due, Timer::Reminder(position)));
        }
    }
    // A deadline beyond the end of the clock never passes.
    if expiry.as_millis() < u64::MAX {
        open.timers.push((expiry, Timer::Deadline));
    }
    Ok(OpenWait { expiry: Some(expiry), ..open })
}

fn millis(reader: Reader<'_, '_>, duration: &model::Duration) -> Result<u64, Fault> {
    let amount = reader.read(&duration.amount)?.integer().unwrap_or(0);
    Ok(amount.saturating_mul(duration.unit.into()).clamp(0, u64::MAX.into()) as u64)
}
