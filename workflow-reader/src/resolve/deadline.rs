//! Resolves deadlines and their reminders.

use workflow_core::diagnostic::{Code, Diagnostic};
use workflow_core::model::{
    Deadline, Due, Duration, Operand, Purpose, Read, Reminder, Type, Value,
};

use super::graph::Ids;
use super::reference::Site;
use super::{Resolver, types};
use crate::definition::{self as written, Setting};

impl<'a> Resolver<'_, '_, 'a> {
    pub(super) fn deadline(
        &mut self,
        deadline: &'a written::Deadline<'a>,
        site: Site,
    ) -> Option<Deadline> {
        let due = self.amount(&deadline.duration, site).and_then(|amount| match amount.ty {
            Type::DateTime => Some(Due::At(amount)),
            _ => self
                .duration(amount, deadline.duration.unit, "an integer or DATETIME")
                .map(Due::After),
        });
        let mut target = |to: Option<_>, ty| self.data.target_for(to?, ty, site, self.report);
        Some(Deadline {
            completes: deadline.completes,
            expired: target(deadline.expired, Type::Bool),
            expiry_time: target(deadline.expiry_time, Type::DateTime),
            handler: deadline
                .handler
                .as_ref()
                .and_then(|call| self.call(call, Purpose::Business, site)),
            reminders: self.reminders(deadline, due.as_ref(), site),
            due: due?,
        })
    }

    fn reminders(
        &mut self,
        deadline: &'a written::Deadline<'a>,
        due: Option<&Due>,
        site: Site,
    ) -> Vec<Reminder> {
        Ids::new(deadline.reminders.iter().filter_map(|it| it.id), "reminder", self.report);
        let mut reminders = Vec::new();
        for reminder in &deadline.reminders {
            let notification = self.notification(&reminder.notification, site);
            let amount = self.amount(&reminder.lead, site);
            let Some(lead) =
                amount.and_then(|it| self.duration(it, reminder.lead.unit, "an integer"))
            else {
                continue;
            };
            let id = reminder.id.map(|id| id.value.to_owned());
            if let Setting::Literal(_) = reminder.lead.amount {
                self.check_lead(
                    &lead,
                    due.filter(|_| matches!(deadline.duration.amount, Setting::Literal(_))),
                );
            }
            reminders.push(Reminder { id, lead, notification });
        }
        reminders
    }

    fn check_lead(&mut self, lead: &Duration, due: Option<&Due>) {
        let error = |reason| {
            let message = format!("this reminder is never sent: {reason}");
            Diagnostic::new(Code::InvalidWait, lead.amount.span, message)
                .note("a reminder's time says how long before the deadline it is due")
        };
        match due {
            _ if milliseconds(lead) == Some(0) => {
                self.report.push(error("it is not ahead of the deadline"))
            }
            Some(Due::After(limit)) if milliseconds(lead) >= milliseconds(limit) => {
                self.report.push(
                    error("it is due before the wait opens")
                        .label(limit.amount.span, "the deadline"),
                );
            }
            _ => {}
        }
    }

    fn amount(&mut self, duration: &written::Duration<'_>, site: Site) -> Option<Read> {
        let text = match duration.amount {
            Setting::Mapped(reference) => return self.data.read(reference, site, self.report),
            Setting::Literal(text) => text,
        };
        let longest = i64::MAX.unsigned_abs() / duration.unit;
        let Some(amount) = text.value.parse::<u64>().ok().filter(|&amount| amount <= longest)
        else {
            let error = Diagnostic::new(
                Code::InvalidValue,
                text.span,
                format!("`{text}` is not a length of time"),
            );
            return self
                .report
                .fail(error.help(format!("expected a whole number from 0 to {longest}")));
        };
        Some(Read {
            operand: Operand::Literal(Value::Integer(amount.into())),
            ty: Type::INT64,
            span: text.span,
        })
    }

    fn duration(&mut self, amount: Read, unit: u64, expected: &str) -> Option<Duration> {
        if !types::is_integer(amount.ty) {
            return self.report.fail(self.data.mismatch(&amount, expected));
        }
        Some(Duration { amount, unit })
    }
}

fn milliseconds(duration: &Duration) -> Option<i128> {
    match duration.amount.operand {
        Operand::Literal(Value::Integer(amount)) => Some(amount * i128::from(duration.unit)),
        _ => None,
    }
}
