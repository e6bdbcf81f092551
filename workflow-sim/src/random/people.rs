//! Tasks, decisions, notifications and their allocation.

use super::condition::Fact;
use super::data::Access;
use super::graph::Work;
use super::{Feature, Writer, element, section};

impl Writer<'_> {
    pub(super) fn human_work(&mut self) -> Work {
        self.parallel = self.uses(Feature::Lists, 35).then(|| self.list());
        // Now and then, a task shows its own id.
        self.has_task = self.chance(30);
        let work = if self.chance(60) { self.manual() } else { self.decision() };
        let Some(list) = self.parallel else { return work };
        let content = element("list-wdo-name", list) + &element(work.element, work.content);
        Work::new("parallel-activity", content)
    }

    fn manual(&mut self) -> Work {
        let task = [
            self.maybe(60, Self::message),
            self.maybe(25, |it| element("actions", it.repeat(1..=2, |it, _| it.action("action")))),
            self.sometimes(Feature::AllTypes, 15, |it| {
                element("task-priority", element("mapped-priority", it.source("STRING").xml()))
            }),
            self.maybe(20, |_| element("allow-deadline-override", "true")),
            self.maybe(20, |_| element("allow-task-forwarding", "true")),
            self.maybe(10, |_| element("administration-sid", "ADMIN")),
            self.sometimes(Feature::AllTypes, 15, |it| {
                element("initial-comment", it.source("STRING").xml())
            }),
        ];
        let objects = self.maybe(20, |it| {
            element(r#"biz-object-association biz-object-type="BOT1""#, it.source("INT32").xml())
        });
        let task = section("task", task.concat()) + &section("biz-object-associations", objects);
        self.has_task = true;
        let allocation = self.maybe(70, Self::allocation);
        let wait = match self.chance(70) {
            true => self.wait(),
            false => Work { way_back: Some(String::new()), ..Work::default() },
        };
        Work { element: "manual-activity", content: task + &allocation + &wait.content, ..wait }
    }

    fn decision(&mut self) -> Work {
        let mut facts = Vec::new();
        let answers = if self.chance(30) {
            let ty = self.any_type();
            facts.push(Fact::Value("Context_Decision.value".into(), ty));
            element(
                &format!(r#"free-text type="{ty}""#),
                self.maybe(70, |it| it.destination(ty).xml()),
            )
        } else {
            let head = format!(r#"answers multiple-selection="{}""#, self.chance(40));
            let ty = self.any_type();
            let answers = self.repeat(1..=3, |it, position| {
                facts.push(Fact::Value(format!("Context_Decision.pick{position}"), "BOOLEAN"));
                it.written.clear();
                let output = it.maybe(60, |it| {
                    let values = ["selected-value", "not-selected-value"]
                        .map(|name| it.maybe(75, |it| element(name, it.literal(ty))));
                    let place = it.place(ty, Access::Write).xml();
                    element("choice-output-mapping", place + &values.concat())
                });
                let head = format!(r#"answer name="pick{position}""#);
                element(&head, element("answer-text", "Yes") + &output)
            });
            element(&head, answers)
        };
        let mut content = element("question", self.message() + &answers);
        content += &self.maybe(50, Self::message);
        content += &self.maybe(30, |it| element("decision-action", it.message()));
        content +=
            &self.maybe(20, |it| element("secondary-actions", it.action("secondary-action")));
        self.has_task = true;
        content += &self.maybe(60, Self::allocation);
        content += &self.optional_deadline(&mut facts);
        Work { facts, way_back: Some(String::new()), ..Work::new("decision-activity", content) }
    }

    pub(super) fn notification(&mut self) -> String {
        let parts = [
            element("subject", self.message()),
            self.maybe(30, |it| element("body", it.message())),
            self.maybe(50, Self::allocation),
            self.maybe(20, |it| element("actions", it.action("action"))),
        ];
        element(
            self.pick(&["notification", r#"notification delivery-mechanism="DM1""#]),
            parts.concat(),
        )
    }

    pub(super) fn allocation(&mut self) -> String {
        let (kind, inputs) = match self.rng.u8(..4) {
            0 => ("function", section("function-mappings", self.parameters())),
            1 => {
                let source = self.any_source().as_element("source-attribute");
                let mapping = source + r#"<target-attribute rdo-name="Facts" name="fact"/>"#;
                ("rule", element("ruleset-mappings", element("rdo-mapping", mapping)))
            }
            _ => ("target", String::new()),
        };
        let name = self.fresh("test.People.find");
        element(&format!(r#"allocation-strategy type="{kind}" identifier="{name}""#), inputs)
    }

    fn message(&mut self) -> String {
        let mut text = self.fresh("Text");
        let parameters = self.repeat(0..=1, |it, position| {
            text += &format!(" %{}", position + 1);
            it.any_source().xml()
        });
        element(
            "message",
            element("message-text", text) + &section("message-parameters", parameters),
        )
    }

    fn action(&mut self, name: &str) -> String {
        let link = if name == "action" && self.uses(Feature::Lists, 40) {
            let (list, ty) = (self.list(), self.any_type());
            element(r#"link-parameter name="item""#, self.attribute(list, ty, Access::Read).xml())
                + &element("multiple-occurring-action", element("list-wdo-name", list))
        } else {
            self.maybe(60, |it| element(r#"link-parameter name="id""#, it.any_source().xml()))
        };
        element(&format!(r#"{name} page-id="Page""#), self.message() + &link)
    }
}
