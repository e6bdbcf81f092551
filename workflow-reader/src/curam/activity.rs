//! Reads an activity of any kind.

use workflow_core::diagnostic::{Code, Diagnostic, Span};
use workflow_core::lean::LeanIterator;
use workflow_core::model::Gate;

use super::value::localized;
use super::{Reader, schema, validate};
use crate::definition::{Activity, Mapping, Subflow, Wait, Work};
use crate::xml::Element;

const WRAPPED: &[&str] = &["manual-activity", "decision-activity"];

impl<'a> Reader<'_> {
    pub(super) fn activity(&mut self, element: &'a Element<'a>) -> Option<Activity<'a>> {
        schema::ACTIVITIES.child_rule(element.name)?;
        let wrapped = match element.name {
            "parallel-activity" => element.children.iter().find(|it| WRAPPED.contains(&it.name)),
            _ => None,
        };
        // A parallel activity has each common part on itself or on the activity that it wraps.
        let mut part = |name| match (element.child(name), wrapped.and_then(|it| it.child(name))) {
            (Some(outer), Some(inner)) if matches!(name, "join" | "split" | "notification") => {
                self.damage.gaps.graph = true;
                self.fail(validate::duplicate(element, outer, inner))
            }
            (outer, inner) => outer.or(inner),
        };
        let (name, description) = (part("name"), part("description"));
        let (join, split, notification) = (part("join"), part("split"), part("notification"));
        let listed = split.into_iter().flat_map(|split| split.all("transition-id"));
        Some(Activity {
            id: element.word("id")?,
            name: localized(name),
            description: localized(description),
            category: element
                .word("category")
                .or_else(|| wrapped?.word("category"))
                .map(|it| it.value),
            join: join.and_then(gate),
            split: split.and_then(gate),
            order: listed.filter_map(|entry| entry.word("idref")).collect_vec(),
            notification: self.intact(notification).map(|it| self.notification(it)),
            work: self.work(element).unwrap_or_else(|| Work::Unreadable {
                may_wait: element.name != "automatic-activity",
            }),
        })
    }

    fn work(&mut self, element: &'a Element<'a>) -> Option<Work<'a>> {
        let partner = || element.child("block-endpoint-ref")?.word("activity-id");
        Some(match element.name {
            "start-process-activity" => Work::Start,
            "end-process-activity" => Work::End,
            "route-activity" => Work::Route,
            "loop-begin-activity" => Work::LoopBegin {
                end: partner()?,
                tests_first: element.child("loop-type")?.has_keyword("name", "while"),
                condition: self.condition_in(element),
            },
            "loop-end-activity" => Work::LoopEnd { begin: partner()? },
            _ if self.damage.touches(element) => return None,
            "automatic-activity" => Work::Call(Box::new(self.call(element.child("bpo-mapping")?)?)),
            "subflow-activity" => Work::Subflow(Box::new(self.subflow(element)?)),
            "parallel-activity" => {
                let wrapped = self.choice(element, WRAPPED)?;
                let each = element.word_in("list-wdo-name");
                Work::Wait(Box::new(Wait { each, ..self.wait(wrapped)? }))
            }
            _ => Work::Wait(Box::new(self.wait(element)?)),
        })
    }

    fn subflow(&mut self, element: &'a Element<'a>) -> Option<Subflow<'a>> {
        let subflow = element.child("subflow")?;
        let mappings =
            |wrapper| element.all_in(wrapper, "mapping").filter_map(mapping).collect_vec();
        let is_synchronous = subflow.flag("synchronous");
        if let Some(output) = element.all_in("output-mappings", "mapping").next()
            && !is_synchronous
        {
            let message = "an asynchronous subflow cannot have output mappings";
            let error = Diagnostic::new(Code::InvalidMapping, output.span, message);
            return self
                .fail(error.note("the parent goes on without waiting for the child's results"));
        }
        Some(Subflow {
            child: subflow.word("workflow-process")?,
            is_synchronous,
            inputs: mappings("input-mappings"),
            outputs: mappings("output-mappings"),
        })
    }
}

fn gate(element: &Element<'_>) -> Option<(Gate, Span)> {
    let word = element.word("type")?;
    let gates = [("none", Gate::None), ("xor", Gate::Xor), ("and", Gate::And)];
    let (_, gate) = gates.iter().find(|(name, _)| word.value.eq_ignore_ascii_case(name))?;
    Some((*gate, word.span))
}

fn mapping<'a>(element: &'a Element<'a>) -> Option<Mapping<'a>> {
    Some(Mapping {
        from: element.child("source-attribute")?.reference()?,
        to: element.child("target-attribute")?.reference()?,
    })
}
