//! Reads calls of methods, and allocation strategies.

use workflow_core::diagnostic::{Code, Diagnostic};
use workflow_core::lean::{LeanIterator, LeanVec};

use super::Reader;
use crate::definition::{Allocation, Call, Mapping, Reference, Struct, Text, Tree};
use crate::xml::Element;

const SHAPES: &[&str] = &["base-type", "struct"];

impl<'a> Reader<'_> {
    pub(super) fn call(&mut self, element: &'a Element<'a>) -> Option<Call<'a>> {
        let result = element.child("return").filter(|_| element.name == "bpo-mapping");
        Some(Call {
            interface: element.word("interface-name").map(|name| name.value),
            method: element.word("method-name")?,
            result: result.and_then(|result| self.tree_in(result)),
            arguments: self.arguments(element)?,
        })
    }

    fn arguments(&mut self, holder: &'a Element<'a>) -> Option<Vec<Tree<'a>>> {
        let parameters = holder.all_in("formal-parameters", "formal-parameter").zip(0..);
        let mut parameters = parameters
            .map(|(it, position)| (it.count("index").unwrap_or(position), it))
            .collect_vec();
        parameters.order_by_key(|&(index, _)| index);
        let mut arguments = Vec::new();
        for (&(index, parameter), expected) in parameters.iter().zip(0..) {
            if index != expected {
                let span = parameter.word("index").map_or(parameter.span, |index| index.span);
                let message = if index < expected {
                    format!("two parameters have the index {index}")
                } else {
                    format!("there is a parameter {index}, but no parameter {expected}")
                };
                let error = Diagnostic::new(Code::InvalidMapping, span, message);
                return self.fail(error.note("parameters are numbered from 0, without a gap"));
            }
            let shape = self.choice(parameter, SHAPES)?;
            if shape.name == "base-type" && shape.mapped().is_none() {
                let message =
                    format!("parameter {index} needs a `<wdo-attribute>` to take its value from");
                return self.fail(Diagnostic::new(Code::MissingElement, shape.span, message));
            }
            arguments.push(self.tree(shape));
        }
        Some(arguments)
    }

    fn tree_in(&mut self, holder: &'a Element<'a>) -> Option<Tree<'a>> {
        self.optional_choice(holder, SHAPES).map(|shape| self.tree(shape))
    }

    fn tree(&mut self, shape: &'a Element<'a>) -> Tree<'a> {
        let (ty, span) = (shape.word("type"), shape.span);
        if shape.name == "base-type" {
            return Tree::Leaf { ty, data: shape.mapped(), span };
        }
        let fields =
            shape.all("field").filter_map(|it| Some((it.word("name")?, self.tree_in(it)?)));
        Tree::Struct(Struct { ty, fields: fields.collect_vec(), span })
    }

    pub(super) fn allocation_in(&mut self, holder: &'a Element<'a>) -> Option<Allocation<'a>> {
        let element = holder.child("allocation-strategy")?;
        let (kind, name) = (element.word("type")?, element.word("identifier")?);
        let own = match kind.value.to_ascii_lowercase().as_str() {
            "target" => None,
            "function" => Some("function-mappings"),
            "rule" => Some("ruleset-mappings"),
            _ => Some("cer-set-mappings"),
        };
        let all = ["function-mappings", "ruleset-mappings", "cer-set-mappings"];
        let mut foreign =
            all.iter().filter(|&&it| Some(it) != own).filter_map(|it| element.child(it));
        if let Some(foreign) = foreign.find(|it| it.children.iter().any(|child| !child.is_blank()))
        {
            let message = format!("a strategy of type `{kind}` cannot have `<{}>`", foreign.name);
            return self.fail(Diagnostic::new(Code::InvalidMapping, foreign.span, message));
        }

        let Some(own) = own else { return Some(Allocation::Target(name.value)) };
        let inputs = |mapping, class| {
            element.all_in(own, mapping).filter_map(|it| rule_input(it, class)).collect_vec()
        };
        Some(match (own, element.child(own)) {
            ("function-mappings", mappings) => {
                let arguments = mappings.map_or(Some(Vec::new()), |it| self.arguments(it))?;
                let (interface, method) = match name.value.rsplit_once('.') {
                    Some((interface, method)) => (Some(interface), Text { value: method, ..name }),
                    None => (None, name),
                };
                Allocation::Function(Box::new(Call { interface, method, arguments, result: None }))
            }
            ("ruleset-mappings", _) => {
                Allocation::Rules { name, class: None, inputs: inputs("rdo-mapping", "rdo-name") }
            }
            (_, mappings) => Allocation::Rules {
                name,
                class: mappings.and_then(|it| it.word("primary-class")).map(|class| class.value),
                inputs: inputs("cer-class-mapping", "cer-class-name"),
            },
        })
    }
}

fn rule_input<'a>(mapping: &'a Element<'a>, class: &str) -> Option<Mapping<'a>> {
    let target = mapping.child("target-attribute")?;
    Some(Mapping {
        from: mapping.child("source-attribute")?.reference()?,
        to: Reference { object: target.word(class)?, attribute: target.word("name")? },
    })
}
