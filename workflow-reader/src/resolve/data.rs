//! The declared data of a workflow, by name.

use workflow_core::diagnostic::{Code, Diagnostic, Report, Span};
use workflow_core::map::{Map, Set};
use workflow_core::model::{
    ActivityId, Attribute, AttributeId, DataObject, LocalizedText, ObjectId, Origin, Type,
};
use workflow_core::table::Table;

use super::reference::{CONTEXTS, RUNTIME};
use super::{literal, types};
use crate::definition::{self, Definition, Text};

pub(super) const INSTANCE_ID: &str = "processInstanceID";
pub(super) const ENACTING_USER: &str = "enactingUser";
const RUNTIME_ATTRIBUTES: [(&str, Type); 3] =
    [(INSTANCE_ID, Type::INT64), (ENACTING_USER, Type::String), ("enactmentTime", Type::DateTime)];

pub(super) struct Data<'a> {
    pub objects: Table<ObjectId, DataObject>,
    pub attributes: Table<AttributeId, Attribute>,
    /// The run-time information, once any of it is read.
    pub runtime: Option<ObjectId>,
    /// The loop-begins of the loops whose count a reference has used.
    pub counted_loops: Set<ActivityId>,
    object_names: Map<&'a str, (Span, ObjectId)>,
    /// An attribute whose type is unknown has a name, but no id.
    attribute_names: Table<ObjectId, Map<&'a str, (Span, Option<AttributeId>)>>,
    /// Whether declarations may have been lost to errors.
    has_gaps: bool,
}

impl<'a> Data<'a> {
    pub(super) fn new(definition: &'a Definition<'a>, report: &mut Report) -> Self {
        let mut data = Self {
            objects: Table::default(),
            attributes: Table::default(),
            runtime: None,
            counted_loops: Set::new(),
            object_names: Map::new(),
            attribute_names: Table::default(),
            has_gaps: definition.gaps.data,
        };
        for object in &definition.objects {
            data.declare_object(object, report);
        }
        data.check_enactment(definition, report);
        data
    }

    fn declare_object(&mut self, object: &definition::DataObject<'a>, report: &mut Report) {
        let name = object.name;
        let clash = match self.object_names.get(name.value) {
            Some(&(first, _)) => Some(duplicate_name("data object", name, first)),
            None if CONTEXTS.contains(&name.value) => {
                let message = format!("`{name}` is the name of a built-in data object");
                Some(Diagnostic::new(Code::DuplicateName, name.span, message))
            }
            None => None,
        };
        if let Some(clash) = clash {
            self.has_gaps = true;
            return report.push(clash);
        }
        let id = self.add_object(DataObject {
            name: name.value.to_owned(),
            display_name: object.display_name.clone(),
            description: object.description.clone(),
            is_list: object.is_list,
            attributes: Vec::new(),
        });
        self.object_names.or_insert(name.value, (name.span, id));
        for attribute in &object.attributes {
            self.declare_attribute(id, attribute, object.starts_blank, report);
        }
    }

    fn declare_attribute(
        &mut self,
        object: ObjectId,
        attribute: &definition::Attribute<'a>,
        starts_blank: bool,
        report: &mut Report,
    ) {
        let name = attribute.name;
        if let Some(&(first, _)) = self.attribute_names[object].get(name.value) {
            self.has_gaps = true;
            return report.push(duplicate_name("attribute", name, first));
        }
        let id = types::named(attribute.ty, report).map(|ty| {
            let blank = if starts_blank { Origin::Initial(ty.zero()) } else { Origin::Unset };
            self.add_attribute(Attribute {
                object,
                name: name.value.to_owned(),
                display_name: attribute.display_name.clone(),
                ty,
                origin: origin(attribute, ty, report).unwrap_or(blank),
                is_output: attribute.is_output,
                span: name.span,
            })
        });
        self.attribute_names[object].or_insert(name.value, (name.span, id));
    }

    fn add_object(&mut self, object: DataObject) -> ObjectId {
        self.attribute_names.push(Map::new());
        self.objects.push(object)
    }

    fn add_attribute(&mut self, attribute: Attribute) -> AttributeId {
        let object = attribute.object;
        let id = self.attributes.push(attribute);
        self.objects[object].attributes.push(id);
        id
    }

    fn check_enactment(&self, definition: &Definition<'_>, report: &mut Report) {
        let mut filled = Set::new();
        for target in &definition.enacted {
            let object = self.object(target.object, report);
            let Some(id) = object.and_then(|it| self.attribute(it, target.attribute, report))
            else {
                continue;
            };
            if !filled.insert(id) {
                let message = format!("`{target}` is the target of two enactment mappings");
                report.push(Diagnostic::new(Code::DuplicateMapping, target.span(), message));
            } else if self.attributes[id].origin != Origin::Input && !self.has_gaps {
                let message =
                    format!("`{target}` is filled at enactment, but is not required there");
                let error = Diagnostic::new(Code::InvalidMapping, target.span(), message);
                report.push(error.label(self.attributes[id].span, "declared here"));
            }
        }
    }

    pub(super) fn has_object(&self, name: &str) -> bool {
        self.object_names.get(name).is_some()
    }

    /// A declared data object.
    pub(super) fn object(&self, name: Text<'_>, report: &mut Report) -> Option<ObjectId> {
        self.object_names.get(name.value).map(|&(_, id)| id).or_else(|| {
            let contexts = CONTEXTS
                .into_iter()
                .filter(|_| name.value.to_ascii_lowercase().starts_with("cont"));
            let known = self.object_names.keys().copied().chain(contexts);
            self.unknown(format!("unknown data object `{name}`"), name, known, report)
        })
    }

    /// A declared data object that has to be a list.
    pub(super) fn list(&self, name: Text<'_>, report: &mut Report) -> Option<ObjectId> {
        let id = self.object(name, report)?;
        if self.objects[id].is_list {
            return Some(id);
        }
        let error =
            Diagnostic::new(Code::ListMismatch, name.span, format!("`{name}` is not a list"));
        let &(declaration, _) = self.object_names.get(name.value)?;
        self.fail(error.label(declaration, "declared here"), report)
    }

    /// The list with this name, if there is one.
    pub(super) fn find_list(&self, name: &str) -> Option<ObjectId> {
        self.object_names.get(name).map(|&(_, id)| id).filter(|&id| self.objects[id].is_list)
    }

    pub(super) fn attribute(
        &self,
        object: ObjectId,
        name: Text<'_>,
        report: &mut Report,
    ) -> Option<AttributeId> {
        let names = &self.attribute_names[object];
        if let Some(&(_, id)) = names.get(name.value) {
            return id;
        }
        let message = format!("`{}` has no attribute `{name}`", self.objects[object].name);
        self.unknown(message, name, names.keys().copied(), report)
    }

    /// An attribute of the run-time information, which becomes an input by being read.
    pub(super) fn runtime_attribute(
        &mut self,
        name: Text<'_>,
        report: &mut Report,
    ) -> Option<AttributeId> {
        match RUNTIME_ATTRIBUTES.iter().find(|(known, _)| *known == name.value) {
            Some(&(known, ty)) => Some(self.require_runtime(known, ty, name.span)),
            None => no_such_value(RUNTIME, name, RUNTIME_ATTRIBUTES.map(|(name, _)| name), report),
        }
    }

    pub(super) fn require_runtime(
        &mut self,
        name: &'static str,
        ty: Type,
        span: Span,
    ) -> AttributeId {
        let object = self.runtime.unwrap_or_else(|| {
            self.add_object(DataObject {
                name: RUNTIME.to_owned(),
                display_name: LocalizedText::default(),
                description: LocalizedText::default(),
                is_list: false,
                attributes: Vec::new(),
            })
        });
        self.runtime = Some(object);
        if let Some(&(_, Some(id))) = self.attribute_names[object].get(name) {
            return id;
        }
        let id = self.add_attribute(Attribute {
            object,
            name: name.to_owned(),
            display_name: LocalizedText::default(),
            ty,
            origin: Origin::Input,
            is_output: false,
            span,
        });
        self.attribute_names[object].or_insert(name, (span, Some(id)));
        id
    }

    /// An attribute as a condition spells it.
    pub(super) fn path(&self, id: AttributeId) -> String {
        let attribute = &self.attributes[id];
        format!("{}.{}", self.objects[attribute.object].name, attribute.name)
    }

    /// Reports a misuse of the data, unless an error in the declarations may be the cause.
    pub(super) fn fail<T>(&self, error: Diagnostic, report: &mut Report) -> Option<T> {
        if self.has_gaps {
            report.add_consequence();
            return None;
        }
        report.fail(error)
    }

    fn unknown<'k, T>(
        &self,
        message: String,
        name: Text<'_>,
        known: impl Iterator<Item = &'k str>,
        report: &mut Report,
    ) -> Option<T> {
        let error = Diagnostic::new(Code::UnknownData, name.span, message);
        if self.has_gaps {
            self.fail(error, report)
        } else {
            report.unknown(error, name.value, known)
        }
    }
}

/// Where an attribute's first value comes from, if the attribute itself says so.
fn origin(attribute: &definition::Attribute<'_>, ty: Type, report: &mut Report) -> Option<Origin> {
    let is_given = |text: &Text<'_>| ty == Type::String || !text.value.trim_ascii().is_empty();
    let (constant, initial) =
        (attribute.constant.filter(is_given), attribute.initial.filter(is_given));
    if let Some(constant) = constant {
        if attribute.is_input || initial.is_some_and(|initial| !initial.value.is_empty()) {
            let other = if attribute.is_input {
                "is required at enactment"
            } else {
                "has an initial value"
            };
            let message = format!("`{}` is a constant, but also {other}", attribute.name);
            report.push(Diagnostic::new(Code::ReadOnlyTarget, constant.span, message));
            return attribute.is_input.then_some(Origin::Input);
        }
        return literal::value(constant, ty, report).map(Origin::Constant);
    }
    let initial = initial.and_then(|initial| literal::value(initial, ty, report));
    if attribute.is_input { Some(Origin::Input) } else { initial.map(Origin::Initial) }
}

pub(super) fn duplicate_name(what: &str, name: Text<'_>, first: Span) -> Diagnostic {
    Diagnostic::new(
        Code::DuplicateName,
        name.span,
        format!("the {what} `{name}` is declared twice"),
    )
    .label(first, "first declared here")
}

/// Reports an attribute that a built-in data object does not have.
pub(super) fn no_such_value<'k, T>(
    context: &str,
    name: Text<'_>,
    known: impl IntoIterator<Item = &'k str>,
    report: &mut Report,
) -> Option<T> {
    let message = format!("`{context}` has no attribute `{name}`");
    report.unknown(Diagnostic::new(Code::UnknownData, name.span, message), name.value, known)
}
