//! Keeps `workflow.xsd`, `docs/format.md` and the fullest fixture in step with the schema.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::{env, fs};

use super::schema::{Format, Kind, PROCESS, ROOT};

const XSD: &str = "../workflow.xsd";

const PROLOGUE: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<!--
  The workflow format, for completion and checking in an editor. The compiler checks much more.
  Made from the reader's own table: UPDATE_XSD=1 cargo test -p workflow-compiler published
-->
<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">
"#;

/// Every kind of element, by name.
fn kinds() -> BTreeMap<&'static str, &'static Kind> {
    let (mut kinds, mut pending) = (BTreeMap::new(), vec![&PROCESS]);
    while let Some(kind) = pending.pop() {
        if kinds.insert(kind.name, kind).is_none() {
            pending.extend(kind.child_rules().map(|rule| rule.kind));
        }
    }
    kinds
}

fn type_name(kind: &Kind) -> String {
    kind.name.to_lowercase().replace('_', "-")
}

/// The name of a format's simple type, which is declared in `declared` if it is not built in.
fn simple_type(format: Format, declared: &mut BTreeMap<String, String>) -> String {
    let keywords = match format {
        Format::Any | Format::Name => return "xs:string".to_owned(),
        Format::Count => {
            let members = r#"<xs:union memberTypes="xs:unsignedInt blank"/>"#;
            declared.insert("count".to_owned(), members.to_owned());
            return "count".to_owned();
        }
        Format::Boolean => &["true", "false"],
        Format::Keyword(keywords) => keywords,
    };
    // The enumeration is what an editor offers. The pattern accepts any letter case.
    let any_case = |c: char| match c {
        'a'..='z' | 'A'..='Z' => format!("[{}{}]", c.to_ascii_lowercase(), c.to_ascii_uppercase()),
        _ => c.to_string(),
    };
    let patterns: Vec<String> =
        keywords.iter().map(|it| it.chars().map(any_case).collect()).collect();
    let offered: Vec<_> =
        keywords.iter().map(|it| format!(r#"<xs:enumeration value="{it}"/>"#)).collect();
    let member = |facets| {
        format!(
            r#"      <xs:simpleType><xs:restriction base="xs:token">{facets}</xs:restriction></xs:simpleType>"#
        )
    };
    let (offered, accepted) = (
        member(offered.concat()),
        member(format!(r#"<xs:pattern value="{}"/>"#, patterns.join("|"))),
    );
    let name = format!("keyword-{}", keywords[0].to_lowercase());
    declared.insert(
        name.clone(),
        format!("<xs:union memberTypes=\"blank\">\n{offered}\n{accepted}\n    </xs:union>"),
    );
    name
}

fn complex_type(
    kind: &Kind,
    declared: &mut BTreeMap<String, String>,
) -> Result<String, std::fmt::Error> {
    let (name, mut attributes) = (type_name(kind), String::new());
    for rule in kind.attributes {
        let (ty, usage) = (
            simple_type(rule.format, declared),
            if rule.is_required { r#" use="required""# } else { "" },
        );
        writeln!(attributes, r#"    <xs:attribute name="{}" type="{ty}"{usage}/>"#, rule.name)?;
    }
    if let (Some(format), None) = (kind.text, kind.child_rules().next()) {
        let base = simple_type(format, declared);
        return Ok(format!(
            "  <xs:complexType name=\"{name}\"><xs:simpleContent><xs:extension base=\"{base}\">\n\
             {attributes}  </xs:extension></xs:simpleContent></xs:complexType>\n"
        ));
    }
    // XSD 1.0 can count children in any order only if none of them repeats.
    let repeats = kind.child_rules().any(|rule| rule.repeats);
    let (group, bounds) = match (repeats, kind.child_rules().any(|rule| rule.is_required)) {
        (true, true) => ("choice", r#" maxOccurs="unbounded""#),
        (true, false) => ("choice", r#" minOccurs="0" maxOccurs="unbounded""#),
        (false, _) => ("all", ""),
    };
    let mut children = String::new();
    for rule in kind.child_rules() {
        let bound = if repeats || rule.is_required { "" } else { r#" minOccurs="0""# };
        writeln!(
            children,
            r#"      <xs:element name="{}" type="{}"{bound}/>"#,
            rule.name,
            type_name(rule.kind)
        )?;
    }
    if !children.is_empty() {
        children = format!("    <xs:{group}{bounds}>\n{children}    </xs:{group}>\n");
    }
    let mixed = if kind.text.is_some() { r#" mixed="true""# } else { "" };
    Ok(format!(
        "  <xs:complexType name=\"{name}\"{mixed}>\n{children}{attributes}  </xs:complexType>\n"
    ))
}

fn xsd() -> Result<String, std::fmt::Error> {
    let blank = r#"<xs:restriction base="xs:token"><xs:length value="0"/></xs:restriction>"#;
    let mut declared = BTreeMap::from([("blank".to_owned(), blank.to_owned())]);
    let mut xsd =
        format!("{PROLOGUE}  <xs:element name=\"{ROOT}\" type=\"{}\"/>\n", type_name(&PROCESS));
    for kind in kinds().values() {
        xsd += &complex_type(kind, &mut declared)?;
    }
    for (name, content) in declared {
        writeln!(xsd, "  <xs:simpleType name=\"{name}\">\n    {content}\n  </xs:simpleType>")?;
    }
    Ok(xsd + "</xs:schema>\n")
}

/// The names of all elements, and those of all attributes.
fn names() -> (BTreeSet<&'static str>, BTreeSet<&'static str>) {
    let kinds = kinds();
    let elements = kinds.values().flat_map(|kind| kind.child_rules()).map(|rule| rule.name);
    let attributes = kinds.values().flat_map(|kind| kind.attributes).map(|rule| rule.name);
    (elements.collect(), attributes.collect())
}

#[test]
fn the_xsd_is_current() {
    let xsd = xsd().unwrap();
    if env::var_os("UPDATE_XSD").is_some() {
        fs::write(XSD, &xsd).unwrap();
    }
    let published = fs::read_to_string(XSD).unwrap();
    assert!(published.lines().eq(xsd.lines()), "run this test with UPDATE_XSD=1");
}

#[test]
fn the_manual_has_every_name() {
    let (manual, (elements, attributes)) =
        (fs::read_to_string("../docs/format.md").unwrap(), names());
    let spelt = elements
        .iter()
        .map(|it| format!("`{it}`"))
        .chain(attributes.iter().map(|it| format!("`@{it}`")));
    let missing: Vec<_> = spelt.filter(|name| !manual.contains(name)).collect();
    assert_eq!(missing, [""; 0]);
}

#[test]
fn the_fixture_has_every_name() {
    let (fixture, (elements, attributes)) = (
        fs::read_to_string("../workflow-compiler/tests/front/fixtures/everything.xml").unwrap(),
        names(),
    );
    let has_element =
        |name: &&str| [' ', '>', '/'].iter().any(|end| fixture.contains(&format!("<{name}{end}")));
    let has_attribute = |name: &&str| fixture.contains(&format!(" {name}="));
    let missing = elements
        .into_iter()
        .filter(|it| !has_element(it))
        .chain(attributes.into_iter().filter(|it| !has_attribute(it)));
    assert_eq!(missing.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_validator_has_a_bit_for_each_child() {
    assert!(kinds().values().all(|kind| kind.child_rules().count() <= u32::BITS as usize));
}
