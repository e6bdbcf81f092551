//! The reader for Cúram's format: the only part of the compiler that knows its element names.
//!
//! The tree is first checked against [`schema`]. The functions that then read it return `None`
//! without a word for a required part that is missing, because that has been reported.

mod activity;
mod call;
mod condition;
mod people;
#[cfg(test)]
mod published;
mod schema;
mod validate;
mod value;
mod wait;

use workflow_core::diagnostic::{Code, Diagnostic, FileId, Report, Span, one_of};
use workflow_core::lean::LeanIterator;

use crate::definition::{Attribute, DataObject, Definition, Interrupt, Transition};
use crate::limits;
use crate::xml::{self, Element};
use validate::Damage;
use value::localized;

/// Reads a definition, or as much of it as its errors leave.
pub(crate) fn read<'a>(root: &'a Element<'a>, report: &mut Report) -> Option<Definition<'a>> {
    if root.name != schema::ROOT {
        let error = Diagnostic::new(Code::NotAWorkflow, root.span, foreign_root(root.name));
        return report.unknown(error, root.name, [schema::ROOT]);
    }
    if let Some(excess) =
        root.child("activities").and_then(|all| all.children.get(limits::ACTIVITIES))
    {
        return report.fail(too_many_activities(excess.span));
    }
    let damage = validate::validate(root, report);
    if report.is_flooded(root.span.file) {
        return None;
    }
    Reader { report, damage }.process(root)
}

/// Counts the activities of a file that an unoptimised macro would take seconds to parse.
pub(crate) fn check_size(text: &str, file: FileId) -> Result<(), Box<Diagnostic>> {
    const LARGE: usize = 6 << 20;
    let excess =
        (text.len() > LARGE).then(|| xml::skim(text, file, "activities", limits::ACTIVITIES));
    excess.flatten().map_or(Ok(()), |name| Err(Box::new(too_many_activities(name))))
}

fn too_many_activities(first_excess: Span) -> Diagnostic {
    let message = format!("the definition has more than {} activities", limits::ACTIVITIES);
    Diagnostic::new(Code::LimitExceeded, first_excess, message)
}

fn foreign_root(name: &str) -> String {
    let what = match name.rsplit(':').next() {
        Some("definitions") => "a BPMN file".to_owned(),
        Some("scxml") => "an SCXML file".to_owned(),
        _ => format!("an XML file with the root `<{name}>`"),
    };
    format!("this is {what}, not a Cúram workflow definition")
}

struct Reader<'r> {
    report: &'r mut Report,
    damage: Damage,
}

impl<'a> Reader<'_> {
    fn process(mut self, root: &'a Element<'a>) -> Option<Definition<'a>> {
        let activities = root.child("activities").map_or(&[][..], |all| &all.children);
        let enactment = || root.all_in("enactment-mappings", "mapping");
        let failure_allocation = self.intact(root.child("failure-allocation-strategy"));
        Some(Definition {
            name: root.word_in("name")?,
            version: root.count("process-version").unwrap_or(1),
            released: root.word("released").map(value::is_true),
            display_name: localized(root.child("process-display-name")),
            description: localized(root.child("description")),
            metadata: metadata(root),
            enacted: enactment()
                .filter_map(|it| it.child("target-attribute")?.reference())
                .collect_vec(),
            objects: root.all_in("wdos", "wdo").filter_map(data_object).collect_vec(),
            activities: activities.iter().filter_map(|it| self.activity(it)).collect_vec(),
            transitions: (root.all_in("transitions", "transition"))
                .filter_map(|it| self.transition(it))
                .collect_vec(),
            interrupts: root
                .all_in("interrupts", "interrupt")
                .filter_map(|it| self.interrupt(it))
                .collect_vec(),
            failure_allocation: failure_allocation.and_then(|it| self.allocation_in(it)),
            gaps: self.damage.gaps,
        })
    }

    fn transition(&mut self, element: &'a Element<'a>) -> Option<Transition<'a>> {
        Some(Transition {
            id: element.word("id")?,
            from: element.word("from-activity-idref")?,
            to: element.word("to-activity-idref")?,
            cancels: element.flag("cancel-block"),
            condition: self.condition_in(element),
        })
    }

    fn interrupt(&self, element: &'a Element<'a>) -> Option<Interrupt<'a>> {
        let event = self.intact(element.child("event")).and_then(wait::event);
        Some(Interrupt { to: element.word("to-activity-idref")?, event })
    }

    /// The element, unless reading it would only turn up the consequences of an error in it.
    fn intact(&self, element: Option<&'a Element<'a>>) -> Option<&'a Element<'a>> {
        element.filter(|element| !self.damage.touches(element))
    }

    /// The one of these children that `parent` has to have.
    fn choice(&mut self, parent: &'a Element<'a>, names: &[&str]) -> Option<&'a Element<'a>> {
        self.optional_choice(parent, names).or_else(|| {
            let tags = names.iter().map(|name| format!("<{name}>")).collect_vec();
            let message =
                format!("`<{}>` needs {}", parent.name, one_of(tags.iter().map(String::as_str)));
            self.fail(Diagnostic::new(Code::MissingElement, parent.span, message))
        })
    }

    /// The one of these children that `parent` may have. A blank one yields to another.
    fn optional_choice(
        &mut self,
        parent: &'a Element<'a>,
        names: &[&str],
    ) -> Option<&'a Element<'a>> {
        let mut chosen: Option<&Element<'_>> = None;
        for child in parent.children.iter().filter(|child| names.contains(&child.name)) {
            match chosen {
                Some(_) if child.is_blank() => {}
                Some(first) if !first.is_blank() => {
                    self.fail::<()>(validate::duplicate(parent, first, child));
                }
                _ => chosen = Some(child),
            }
        }
        chosen
    }

    fn fail<T>(&mut self, error: Diagnostic) -> Option<T> {
        self.damage.gaps.any = true;
        self.report.fail(error)
    }
}

fn data_object<'a>(element: &'a Element<'a>) -> Option<DataObject<'a>> {
    Some(DataObject {
        name: element.word_in("wdo-name")?,
        display_name: localized(element.child("display-name")),
        description: localized(element.child("description")),
        is_list: element.flag("is-list-wdo"),
        starts_blank: element.flag("initialize-attributes"),
        attributes: element.all_in("attributes", "attribute").filter_map(attribute).collect_vec(),
    })
}

fn attribute<'a>(element: &'a Element<'a>) -> Option<Attribute<'a>> {
    Some(Attribute {
        name: element.word_in("attribute-name")?,
        display_name: localized(element.child("display-name")),
        ty: element.word_in("type")?,
        is_input: element.flag_in("required-at-enactment"),
        is_output: element.flag_in("process-output"),
        // Cúram writes an empty element for an attribute that is no constant.
        constant: element.verbatim_in("constant-value").filter(|text| !text.value.is_empty()),
        initial: element.verbatim_in("initial-value"),
    })
}

fn metadata<'a>(root: &'a Element<'a>) -> Vec<(&'static str, String)> {
    let service = root.child("web-service");
    let settings = [
        ("Id", root.word("id")),
        ("Language version", root.word("language-version")),
        ("Released", root.word("released")),
        ("Category", root.word("category")),
        ("Created by", root.word("createdBy")),
        ("Created at", root.word("creationDate")),
        ("Documentation", root.word_in("documentation")),
        ("Web service", service.and_then(|service| service.word("expose"))),
        ("Callback service", service.and_then(|service| service.word_in("callback-service"))),
    ];
    let settings = settings
        .into_iter()
        .filter_map(|(label, text)| Some((label, value::collapse(text?.value))));
    let mappings = root.all_in("enactment-mappings", "mapping").filter_map(|mapping| {
        let (source, target) =
            (mapping.child("source-attribute")?, mapping.child("target-attribute")?);
        let owner = source.word("struct-name").map_or_default(|name| format!("{name}."));
        Some((
            "Enactment mapping",
            format!("{} from {owner}{}", target.reference()?, source.word("name")?),
        ))
    });
    settings.chain(mappings).collect_vec()
}
