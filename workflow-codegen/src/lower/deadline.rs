//! Deadlines and reminders.

use workflow_core::lean::{LeanIterator, LeanVec};
use workflow_core::model::{ActivityId, Deadline, Due, Operand, Place, Reminder, Type, Value};

use super::Lowering;
use super::code::{
    Block, CallKind, Observation, Request, Source, Stmt, Subject, Term, Test, Update,
};
use super::condition::{Ending, Expiry, Passed};
use super::machine::{Cursor, Entry, Label, Name, SlotId, SlotKind};
use super::split::Going;
use super::wait::OpenWait;

impl<'m> Lowering<'m> {
    /// Gives the wait its timers, and the statements that set them when it opens.
    pub(super) fn deadline(&mut self, open: &mut OpenWait<'m>) -> Block<'m> {
        let Some(deadline) = &open.wait.deadline else { return Vec::new() };
        let (id, opener) = (open.id, open.opener);
        let time = self.remember(open, SlotKind::Deadline, Some("deadline".into()));
        let (update, is_ahead) = match &deadline.due {
            Due::At(moment) => (Update::At(self.read(id, opener, moment, Type::DateTime)), false),
            Due::After(duration) => {
                let amount = &duration.amount;
                let is_ahead = matches!(amount.operand, Operand::Literal(Value::Integer(1..)));
                (Update::After(self.read(id, opener, amount, amount.ty), duration.unit), is_ahead)
            }
        };
        let mut set = vec![Stmt::Now, Stmt::Slot(time, update)];
        let mut report = Vec::new();
        for (reminder, words) in deadline.reminders.iter().zip(self.reminder_names(deadline)) {
            let name = Name::new(id, words);
            let slot = self.remember(open, SlotKind::Reminder, Some(name.words.to_string()));
            let lead = self.read(id, opener, &reminder.lead.amount, reminder.lead.amount.ty);
            set.push(Stmt::Slot(slot, Update::Ahead(time, lead, reminder.lead.unit)));
            let first = self.function_beside(opener, name.clone());
            let mut at = first;
            self.notify(&mut at, name, id, Some(&reminder.notification));
            self.define(
                at,
                vec![
                    Stmt::Slot(slot, Update::Empty),
                    Stmt::Set(self.cursor(at), open.state),
                    Stmt::Return,
                ],
            );
            open.live.push(self.parked(first));
            report.push(self.timer(open, first, slot));
        }

        let mut is_armed = Vec::new();
        let expired = (!deadline.completes)
            .then(|| self.remember(open, SlotKind::Expired, Some("expired".into())));
        if let Some(expired) = expired {
            set.push(Stmt::Slot(expired, Update::To(Term::flag(false))));
            is_armed.push(Test::IsTrue(Source::Slot(expired)).negated());
        }
        if !is_ahead {
            let just_set = self.just_set(open);
            set.push(Stmt::Slot(just_set, Update::To(Term::flag(true))));
            is_armed
                .push(Test::all([Test::AgedOnly, Test::IsTrue(Source::Slot(just_set))]).negated());
        }
        if let Some(place) = &deadline.expired {
            set.push_all(self.require(id, opener, place));
            set.push(Stmt::Store(Subject::Own, place, Term::flag(false)));
        }
        open.expiry =
            Some(Expiry { time, passed: expired.map_or(Passed::Known(false), Passed::Flag) });
        let expire = self.expire(open, deadline, time, expired);
        if self.cursor(opener) == Cursor::ROOT && deadline.reminders.is_empty() {
            self.lone_timers.insert(self.timers.len());
        }
        report.push_all(Test::all(is_armed).then(vec![self.timer(open, expire, time)]));
        self.while_open(open, Entry::NextTimer, report);
        set
    }

    /// Whether each timer is alone, or ends every branch. One that it goes on to set is not due yet.
    pub(super) fn fires_one_timer(&self) -> bool {
        let Some(&fire) = self.machine.entries.get(&Entry::FireTimer) else { return false };
        let [Stmt::OnTimer(timers)] = &self.machine.functions[fire].body[..] else { return false };
        (0..timers.len()).all(|number| {
            let first = match first_effect(&timers[number]) {
                Some(&Stmt::Call(label, _)) => first_effect(&self.machine.functions[label].body),
                first => first,
            };
            self.lone_timers.contains(&number)
                || matches!(first, Some(Stmt::Clear(lanes)) if lanes.start == 1)
        })
    }

    /// Reminders without an id are numbered by their lead, so that a snapshot outlasts a change to
    /// their order, and most changes to their times.
    fn reminder_names(&self, deadline: &Deadline) -> Vec<String> {
        let (mut names, mut unnamed) = (Vec::new(), Vec::new());
        for (position, Reminder { id, lead, .. }) in deadline.reminders.iter().enumerate() {
            names.push(id.as_ref().map_or_default(|id| format!("reminder {id}")));
            let (millis, source) = match &lead.amount.operand {
                Operand::Literal(Value::Integer(amount)) => (amount * i128::from(lead.unit), None),
                operand => (0, self.workflow.operand_name(operand, &[])),
            };
            unnamed.push_all(id.is_none().then_some((millis, source, position)));
        }
        unnamed.order_by(Ord::cmp);
        for (number, (.., position)) in (1..).zip(unnamed) {
            names[position] = format!("unnamed reminder {number}");
        }
        names
    }

    /// The flag that keeps a deadline from firing in the call that sets it.
    fn just_set(&mut self, open: &mut OpenWait<'m>) -> SlotId {
        let cursor = self.cursor(open.opener);
        let is_first = !self.shared_slots.contains_key(&(cursor, SlotKind::JustSet, 0));
        let slot = self.remember(open, SlotKind::JustSet, None);
        let forget = Stmt::Slot(slot, Update::To(Term::flag(false)));
        self.ageing.push_all(is_first.then(|| match cursor {
            Cursor::Lane(_) => forget,
            Cursor::Item(items) => Stmt::EachItem(items, vec![forget]),
        }));
        slot
    }

    /// Numbers a timer that runs `label`, and gives the statement that reports it.
    fn timer(&mut self, open: &OpenWait<'m>, label: Label, time: SlotId) -> Stmt<'m> {
        let check = open.occurrence.map(|steps| Stmt::Call(steps.check, CallKind::Enter));
        self.timers
            .push([Stmt::Call(label, CallKind::Enter)].into_iter().chain(check).collect_vec());
        Stmt::Timer(self.timers.len() - 1, Some(time))
    }

    fn require(&mut self, id: ActivityId, at: Label, place: &'m Place) -> Option<Stmt<'m>> {
        place.index.map(|_| Stmt::Require(place, self.site(id, at)))
    }

    /// The steps for when the deadline has passed.
    fn expire(
        &mut self,
        open: &mut OpenWait<'m>,
        deadline: &'m Deadline,
        time: SlotId,
        expired: Option<SlotId>,
    ) -> Label {
        let id = open.id;
        let first = self.function_beside(open.opener, Name::new(id, "expire"));
        let mut at = first;
        self.step(&mut at, Name::new(id, "expire"), |_, _| {
            vec![Stmt::Observe(Observation::Expired(id))]
        });
        if let Some(handler) = &deadline.handler {
            self.step(&mut at, Name::new(id, "deadline handler"), |this, at| {
                open.live.push(this.parked(at));
                vec![this.host(id, at, Request::Method(handler), false)]
            });
        }

        self.machine.functions[at].name = Name::new(id, "deadline outputs");
        let expiry_time = Term { source: Source::Slot(time), ty: Type::DateTime };
        let outputs = [(&deadline.expired, Term::flag(true)), (&deadline.expiry_time, expiry_time)];
        let (mut body, mut stores) = (Vec::new(), Vec::new());
        for (place, value) in outputs {
            let Some(place) = place else { continue };
            body.push_all(self.require(id, at, place));
            stores.push(Stmt::Store(Subject::Own, place, value));
        }
        open.live.extend_from_slice(&self.machine.functions[at].parked);
        body.append(&mut stores);
        body.push_all(match expired {
            Some(expired) => vec![
                Stmt::Slot(expired, Update::To(Term::flag(true))),
                Stmt::Set(self.cursor(at), open.state),
                Stmt::Return,
            ],
            None => self.finish(
                open,
                Ending::Waited(None, Some(Expiry { time, passed: Passed::Known(true) })),
                Going::Tail,
            ),
        });
        self.define(at, body);
        first
    }
}

fn first_effect<'b, 'm>(block: &'b [Stmt<'m>]) -> Option<&'b Stmt<'m>> {
    block.iter().find(|stmt| !matches!(stmt, Stmt::Observe(_)))
}
