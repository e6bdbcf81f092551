//! Event waits and deadlines.

use super::condition::{Fact, comparison};
use super::data::{Access, Type};
use super::graph::Work;
use super::{Feature, Writer, element, section};

impl Writer<'_> {
    pub(super) fn event_wait(&mut self) -> Work {
        if !self.uses(Feature::Deadlines, 15) {
            return Work { element: "event-wait-activity", ..self.wait() };
        }
        let mut facts = Vec::new();
        let content = element("event-wait", self.deadline(true, &mut facts));
        Work { facts, way_back: Some(String::new()), ..Work::new("event-wait-activity", content) }
    }

    /// A wait at which a branch always rests.
    pub(super) fn plain_wait(&mut self) -> Work {
        let events = element("events", self.event(false).0);
        Work::new("event-wait-activity", element("event-wait", events))
    }

    /// An `event-wait`, for the caller to put into an activity.
    pub(super) fn wait(&mut self) -> Work {
        let mut work = Work::default();
        let events = self.repeat(1..=2, |it, _| {
            let is_repeated = it.uses(Feature::Lists, 20);
            if !is_repeated {
                work.way_back = Some(String::new());
            }
            let (event, name) = it.event(is_repeated);
            let name = format!("\"{name}\"");
            let test = comparison("Context_Event.fullyQualifiedEventType", "==", &name);
            work.facts.push(Fact::Test(test));
            event
        });
        let values = [
            ("event-type", "fullyQualifiedEventType", "STRING"),
            ("output-data", "outputData", "INT64"),
            ("raised-by", "raisedByUserName", "STRING"),
            ("time-raised", "timeRaised", "DATETIME"),
        ];
        let (output, name, ty) = self.pick(&values);
        let output = self.sometimes(Feature::AllTypes, 30, |it| {
            work.facts.push(Fact::Value(format!("Context_Event.{name}"), ty));
            element("event-output-mappings", it.place(ty, Access::Write).as_element(output))
        });
        let deadline = self.optional_deadline(&mut work.facts);
        let head = format!(r#"event-wait wait-on-all-events="{}""#, self.chance(35));
        Work { content: element(&head, element("events", events) + &output + &deadline), ..work }
    }

    /// An event and its name. There are few kinds, so that waits compete for them.
    pub(super) fn event(&mut self, is_repeated: bool) -> (String, String) {
        let ty: Type = match self.rng.u8(..100) {
            ..10 if self.has(Feature::AllTypes) => "STRING",
            10..25 => self.integer_type(),
            _ => "INT64",
        };
        let key = if is_repeated {
            let list = self.list();
            self.attribute(list, ty, Access::Read).as_element("event-match-attribute")
                + &element("multiple-occurring-event", element("list-wdo-name", list))
        } else {
            self.maybe(50, |it| {
                let own = if ty == "INT64" && it.chance(30) { "INT32" } else { ty };
                it.source(own).as_element("event-match-attribute")
            })
        };
        let field = self.maybe(30, |it| {
            let ty = it.any_type();
            element(&format!(r#"event-field name="{ty}""#), it.place(ty, Access::Write).xml())
        });
        let kind = self.pick(&["A", "B"]);
        let head = format!(r#"event event-class="{ty}" event-type="{kind}""#);
        (element(&head, key + &field), format!("{ty}.{kind}"))
    }

    pub(super) fn optional_deadline(&mut self, facts: &mut Vec<Fact>) -> String {
        self.sometimes(Feature::Deadlines, 40, |it| {
            let completes = it.chance(60);
            it.deadline(completes, facts)
        })
    }

    fn deadline(&mut self, completes: bool, facts: &mut Vec<Fact>) -> String {
        facts.push(Fact::Value("Context_Deadline.deadlineExpired".into(), "BOOLEAN"));
        let duration = match self.uses(Feature::AllTypes, 10) {
            true => element("mapped-duration", self.source("DATETIME").xml()),
            false => self.duration("mapped-duration", 3),
        };
        let handler = self.maybe(if completes { 40 } else { 100 }, |it| {
            let head = format!(r#"deadline-handler method-name="{}""#, it.fresh("late"));
            element(&head, it.parameters())
        });
        let mut outputs =
            self.maybe(40, |it| it.place("BOOLEAN", Access::Write).as_element("duration-expired"));
        outputs += &self.sometimes(Feature::AllTypes, 15, |it| {
            facts.push(Fact::Value("Context_Deadline.expiryTime".into(), "DATETIME"));
            it.place("DATETIME", Access::Write).as_element("deadline-expiry-time")
        });
        let reminders = self.sometimes(Feature::Notifications, 35, |it| {
            it.repeat(1..=2, |it, _| {
                let lead = element("delivery-time", it.duration("mapped-delivery-time", 1));
                element("reminder", lead + &it.notification())
            })
        });
        let content = element("duration", duration)
            + &handler
            + &section("deadline-output-mappings", outputs)
            + &section("reminders", reminders);
        element(&format!(r#"deadline complete-activity="{completes}""#), content)
    }

    /// A literal one is `least` seconds, or one more.
    fn duration(&mut self, mapped: &str, least: u32) -> String {
        let seconds = least + self.rng.u32(..2);
        match self.rng.u8(..3) {
            0 => element("seconds", seconds.to_string()),
            1 => element("milliseconds", (seconds * 1000).to_string()),
            _ => {
                let unit = if self.chance(30) { r#" unit="milliseconds""# } else { "" };
                let ty = self.integer_type();
                element(&format!("{mapped}{unit}"), self.place(ty, Access::Read).xml())
            }
        }
    }
}
