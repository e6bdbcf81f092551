//! Attributes, literals and references.

use super::{Feature, Writer, element, section};

pub type Type = &'static str;

pub const INTEGERS: [Type; 7] = ["INT8", "INT16", "INT32", "INT64", "UINT8", "UINT32", "UINT64"];
pub const FRACTIONS: [Type; 3] = ["FLOAT", "DOUBLE", "MONEY"];
const OTHERS: [Type; 6] = ["BOOLEAN", "STRING", "STRING", "CHAR", "DATE", "DATETIME"];
const BASIC: [Type; 3] = ["BOOLEAN", "INT32", "INT64"];

pub const PLAIN: &str = "Data";
/// The first is an input, and the second starts empty.
pub const LISTS: [&str; 2] = ["Given", "Found"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Unset,
    Input,
    Initial,
    Constant,
}

#[derive(Clone)]
pub struct Attribute {
    pub object: &'static str,
    pub name: String,
    pub ty: Type,
    pub origin: Origin,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
}

pub struct Reference {
    pub object: String,
    pub name: String,
}

impl Reference {
    pub fn new(object: impl Into<String>, name: impl Into<String>) -> Self {
        Self { object: object.into(), name: name.into() }
    }

    pub fn as_element(&self, element: &str) -> String {
        format!(r#"<{element} wdo-name="{}" name="{}"/>"#, self.object, self.name)
    }

    pub fn xml(&self) -> String {
        self.as_element("wdo-attribute")
    }

    pub fn operand(&self) -> String {
        format!("{}.{}", self.object, self.name)
    }
}

impl Writer<'_> {
    pub(super) fn any_type(&mut self) -> Type {
        if self.uses(Feature::AllTypes, 60) {
            self.pick(&[&INTEGERS[..], &FRACTIONS, &OTHERS].concat())
        } else {
            self.pick(&BASIC)
        }
    }

    pub(super) fn integer_type(&mut self) -> Type {
        if self.uses(Feature::AllTypes, 40) { self.pick(&INTEGERS) } else { self.pick(&BASIC[1..]) }
    }

    /// The type of a value that is passed as `ty`.
    pub(super) fn passed_as(&mut self, ty: Type) -> Type {
        match ty {
            _ if INTEGERS.contains(&ty) && self.uses(Feature::Faults, 25) => self.integer_type(),
            _ if FRACTIONS.contains(&ty) && self.chance(25) => "INT16",
            _ => ty,
        }
    }

    /// The type of an attribute that can store any `ty`.
    pub(super) fn storing(&mut self, ty: Type) -> Type {
        match ty {
            _ if !self.uses(Feature::AllTypes, 25) => ty,
            "INT8" | "UINT8" | "INT16" => self.pick(&["INT32", "FLOAT", "MONEY"]),
            "INT32" | "UINT32" => self.pick(&["INT64", "DOUBLE", "MONEY"]),
            "FLOAT" => "DOUBLE",
            _ => ty,
        }
    }

    /// Few different values, so that comparisons come out either way.
    pub(super) fn literal(&mut self, ty: Type) -> String {
        match ty {
            "BOOLEAN" => self.rng.bool().to_string(),
            "STRING" | "CHAR" => self.pick(&["a", "b", "é"]).to_owned(),
            "DATE" => format!("1970010{}", self.rng.u8(1..4)),
            "DATETIME" => format!("19700101T00000{}", self.rng.u8(..6)),
            _ if FRACTIONS.contains(&ty) => self.pick(&["0", "0.1", "1", "1.5", "-2"]).to_owned(),
            _ if ty.starts_with('I') && self.chance(10) => "-1".to_owned(),
            _ => self.rng.u8(..4).to_string(),
        }
    }

    /// An attribute of `object`, which is declared if need be.
    pub(super) fn attribute(&mut self, object: &'static str, ty: Type, to: Access) -> Reference {
        let is_free =
            |it: &Attribute| it.origin != Origin::Constant && !self.written.contains(&it.name);
        let fits = |it: &&Attribute| {
            (it.object, it.ty) == (object, ty) && (to == Access::Read || is_free(it))
        };
        let known = Vec::from_iter(self.attributes.iter().filter(fits).map(|it| it.name.clone()));
        let is_known = !known.is_empty() && self.chance(80);
        let name = if is_known { self.pick(&known) } else { self.declare(object, ty, to) };
        self.written.extend((to == Access::Write).then(|| name.clone()));
        Reference::new(object, name)
    }

    fn declare(&mut self, object: &'static str, ty: Type, to: Access) -> String {
        let origin = match self.rng.u8(..100) {
            _ if object == LISTS[0] && self.attributes.iter().all(|it| it.object != object) => {
                Origin::Input
            }
            ..8 if to == Access::Read && object == PLAIN => Origin::Constant,
            8..16 if self.has(Feature::Faults) => Origin::Unset,
            ..50 if to == Access::Write && self.has(Feature::Faults) => Origin::Unset,
            50.. if object != LISTS[1] => Origin::Input,
            _ => Origin::Initial,
        };
        let name = format!("v{}", self.attributes.len());
        self.attributes.push(Attribute { object, name: name.clone(), ty, origin });
        name
    }

    /// A list, which is declared if need be.
    pub(super) fn list(&mut self) -> &'static str {
        let list = LISTS[usize::from(self.chance(25))];
        if self.attributes.iter().all(|it| it.object != list) {
            self.attribute(list, "INT32", Access::Write);
        }
        list
    }

    /// One value of the data, which may be in the item for this pass or occurrence.
    pub(super) fn place(&mut self, ty: Type, access: Access) -> Reference {
        let (list, index) = match (self.parallel, self.looped_list()) {
            (Some(list), _) if self.chance(60) => (list, "Context_Parallel.occurrenceCount"),
            (_, Some(list)) if self.chance(40) => (list, "Context_Loop.loopCount"),
            _ => return self.attribute(PLAIN, ty, access),
        };
        Reference { object: format!("{list}[{index}]"), ..self.attribute(list, ty, access) }
    }

    /// Anything of type `ty` that a mapping can read.
    pub(super) fn source(&mut self, ty: Type) -> Reference {
        let (object, name) = match ty {
            "INT32" if self.parallel.is_some() && self.chance(30) => {
                ("Parallel", "occurrenceCount")
            }
            "INT32" if self.is_in_loop() && self.chance(30) => ("Loop", "loopCount"),
            "INT64" if self.has_task && self.chance(40) => ("Task", "taskID"),
            "INT64" if self.chance(5) => ("RuntimeInformation", "processInstanceID"),
            "STRING" if self.chance(10) => ("RuntimeInformation", "enactingUser"),
            "DATETIME" if self.chance(20) => ("RuntimeInformation", "enactmentTime"),
            _ => return self.place(ty, Access::Read),
        };
        Reference::new(format!("Context_{object}"), name)
    }

    pub(super) fn any_source(&mut self) -> Reference {
        let ty = self.any_type();
        self.source(ty)
    }

    pub(super) fn declarations(&mut self) -> String {
        let objects = [PLAIN, LISTS[0], LISTS[1]].map(|object| {
            let own = self.attributes.clone().into_iter().filter(|it| it.object == object);
            let attributes = section("attributes", own.map(|it| self.declaration(&it)).collect());
            let name = if attributes.is_empty() { "" } else { object };
            let head = format!(r#"wdo is-list-wdo="{}""#, object != PLAIN);
            section(&head, section("wdo-name", name.to_owned()) + &attributes)
        });
        section("wdos", objects.concat())
    }

    fn declaration(&mut self, Attribute { name, ty, origin, .. }: &Attribute) -> String {
        let origin = match origin {
            Origin::Unset => String::new(),
            Origin::Input => element("required-at-enactment", "true"),
            Origin::Initial => element("initial-value", self.literal(ty)),
            Origin::Constant => element("constant-value", self.literal(ty)),
        };
        let output = self.maybe(10, |_| element("process-output", "true"));
        let parts = [element("attribute-name", name), element("type", ty), origin, output];
        format!("\n{}", element("attribute", parts.concat()))
    }
}
