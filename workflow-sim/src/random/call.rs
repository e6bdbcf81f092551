//! Automatic activities and subflows.

use super::condition::{Fact, comparison, condition};
use super::data::{Access, Attribute, INTEGERS, LISTS, Origin, PLAIN, Reference, Type};
use super::graph::Work;
use super::{Child, Feature, Writer, element, section};

impl Writer<'_> {
    pub(super) fn work(&mut self) -> Work {
        match self.rng.u8(..100) {
            ..22 if self.has(Feature::Events) => self.event_wait(),
            22..45 if self.has(Feature::Tasks) => self.human_work(),
            // A name grows with each generation, so this allows grandchildren at most.
            45..53 if self.has(Feature::Subflows) && self.name.matches("Child").count() < 2 => {
                self.subflow()
            }
            53..60 => Work::new("route-activity", String::new()),
            _ => self.automatic(),
        }
    }

    fn automatic(&mut self) -> Work {
        let (mut name, mut parameters) = (self.fresh("do"), self.parameters());
        let (mut facts, mut way_back) = (Vec::new(), None);
        let result = match self.rng.u8(..100) {
            ..20 => String::new(),
            20..35 => {
                way_back = Some(condition(&[comparison("Context_Result.value", "==", "true")]));
                facts.push(Fact::Value("Context_Result.value".into(), "BOOLEAN"));
                value("BOOLEAN", &self.place("BOOLEAN", Access::Write))
            }
            35..55 => {
                let ty = self.any_type();
                facts.push(Fact::Value("Context_Result.value".into(), ty));
                value(ty, &self.destination(ty))
            }
            55..75 => {
                (name, parameters) = ("share".into(), parameter_list([self.structure()]));
                self.result_struct(&mut facts)
            }
            _ => self.result_struct(&mut facts),
        };
        let head = format!(r#"bpo-mapping method-name="{name}""#);
        let content = element(&head, parameters + &section("return", result));
        Work { facts, way_back, can_fail: true, ..Work::new("automatic-activity", content) }
    }

    pub(super) fn destination(&mut self, ty: Type) -> Reference {
        let ty = self.storing(ty);
        self.place(ty, Access::Write)
    }

    /// Different types, after which fields are named so that all uses of a struct agree.
    fn field_types(&mut self) -> Vec<Type> {
        let mut types = vec![self.any_type(), self.any_type()];
        types.dedup();
        types
    }

    fn result_struct(&mut self, facts: &mut Vec<Fact>) -> String {
        let mut fields = String::new();
        for ty in self.field_types() {
            let own = field(ty, value(ty, &self.place(ty, Access::Write)));
            let is_nested = fields.is_empty() && self.chance(25);
            let prefix = if is_nested { "inner:" } else { "" };
            facts.push(Fact::Value(format!("Context_Result.{prefix}{ty}"), ty));
            fields += &if is_nested { field("inner", element("struct", own)) } else { own };
        }
        if self.uses(Feature::Lists, 35) {
            facts.clear();
            fields += &field("items", element("struct", self.columns(Access::Write)));
        }
        element("struct", fields)
    }

    fn columns(&mut self, access: Access) -> String {
        let (list, types) = (self.list(), self.field_types().into_iter());
        types.map(|ty| field(ty, value(ty, &self.attribute(list, ty, access)))).collect()
    }

    pub(super) fn parameters(&mut self) -> String {
        let count = self.rng.usize(..3);
        parameter_list((0..count).map(|_| match self.chance(25) {
            true => self.structure(),
            false => {
                let ty = self.any_type();
                self.argument(ty)
            }
        }))
    }

    fn argument(&mut self, ty: Type) -> String {
        let own = self.passed_as(ty);
        value(ty, &self.source(own))
    }

    fn structure(&mut self) -> String {
        let mut fields: String =
            self.field_types().into_iter().map(|ty| field(ty, self.argument(ty))).collect();
        fields += &self.sometimes(Feature::Lists, 40, |it| {
            let columns = match it.chance(80) {
                true => it.columns(Access::Read),
                false => field("INT32", it.argument("INT32")),
            };
            field("rows", element(r#"struct type="test.Row""#, columns))
        });
        element(r#"struct type="test.Details""#, fields)
    }

    fn subflow(&mut self) -> Work {
        let child = match self.children.last().cloned() {
            Some(child) if self.chance(30) => child,
            _ => {
                let (name, size) = (self.fresh("Child"), self.rng.usize(2..6));
                let writer = Writer::new(self.features, self.rng.fork(), &name, self.children);
                let (xml, attributes) = writer.definition(size);
                let child = Child { name, xml, attributes };
                self.children.push(child.clone());
                child
            }
        };
        let is_synchronous = self.chance(80);
        let lists = LISTS.map(|_| self.has(Feature::Lists).then(|| self.list()));
        let (mut inputs, mut outputs) = (String::new(), String::new());
        for Attribute { object, name, ty, origin } in child.attributes {
            let theirs = Reference::new(object, name);
            let list = LISTS.iter().position(|list| *list == object).and_then(|it| lists[it]);
            let own_type = self.passed_as(ty);
            let is_optional = origin != Origin::Constant && object != LISTS[1];
            if origin == Origin::Input || is_optional && self.chance(30) {
                let own = match list {
                    Some(list) => self.attribute(list, own_type, Access::Read),
                    None => self.source(own_type),
                };
                inputs += &mapping(&own, &theirs);
            }
            if is_synchronous && self.chance(25) {
                let ty = if INTEGERS.contains(&ty) { own_type } else { self.storing(ty) };
                let own = match object {
                    PLAIN => self.place(ty, Access::Write),
                    _ => self.attribute(object, ty, Access::Write),
                };
                outputs += &mapping(&theirs, &own);
            }
        }
        let content = format!(
            r#"<subflow workflow-process="{}" synchronous="{is_synchronous}"/>{}{}"#,
            child.name,
            section("input-mappings", inputs),
            section("output-mappings", outputs),
        );
        Work::new("subflow-activity", content)
    }
}

fn value(ty: Type, reference: &Reference) -> String {
    element(&format!(r#"base-type type="{ty}""#), reference.xml())
}

fn field(name: &str, content: String) -> String {
    element(&format!(r#"field name="{name}""#), content)
}

fn parameter_list(parameters: impl IntoIterator<Item = String>) -> String {
    let parameters = parameters.into_iter().map(|it| element("formal-parameter", it));
    section("formal-parameters", parameters.collect())
}

fn mapping(from: &Reference, to: &Reference) -> String {
    element("mapping", from.as_element("source-attribute") + &to.as_element("target-attribute"))
}
