//! `docs/diagnostics.md` has each code, and its examples, messages and fixes are true.
//!
//! Run with `UPDATE_MANUAL=1` to write the current messages into the page.

use std::collections::BTreeMap;
use std::fs;

use workflow_compiler::diagnostic::{Code, Level, Style};
use workflow_compiler::{Capacity, Checked, Grouping, Options, Source, check};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/diagnostics.md");

const CASE: &str = r#"<wdo><wdo-name>Case</wdo-name><attributes>
<attribute><attribute-name>id</attribute-name><type>INT64</type><required-at-enactment>true</required-at-enactment></attribute>
<attribute><attribute-name>amount</attribute-name><type>INT32</type><required-at-enactment>true</required-at-enactment></attribute>
<attribute><attribute-name>name</attribute-name><type>STRING</type></attribute>
<attribute><attribute-name>fee</attribute-name><type>INT32</type></attribute>
<attribute><attribute-name>limit</attribute-name><type>INT32</type><constant-value>100</constant-value></attribute>
</attributes></wdo>"#;

#[test]
fn each_code_has_a_section_whose_example_gives_its_message_and_whose_fix_gives_none() {
    let page = fs::read_to_string(PAGE).unwrap().replace("\r\n", "\n");
    let mut sections: Vec<String> = page.split("\n## ").map(str::to_owned).collect();
    let mut faults = Vec::new();
    for &code in Code::ALL {
        let Some(section) = sections.iter_mut().find(|it| it.lines().next() == Some(code.name()))
        else {
            faults.push(format!("`{code}` has no section"));
            continue;
        };
        let example = block(section, "xml").or(block(section, "rust")).unwrap();
        let wrong = compile(example, code);
        let message = wrong.render(Style::Plain);
        if wrong.diagnostics.iter().map(|it| it.code).ne([code]) {
            faults.push(format!("the example of `{code}` gives:\n{message}"));
        }
        let fixed = compile(&patch(example, block(section, "diff").unwrap()), code);
        if !fixed.diagnostics.is_empty() {
            faults.push(format!("the fix of `{code}` gives:\n{}", fixed.render(Style::Plain)));
        }
        let shown = format!("```text\n{}```", block(section, "text").unwrap());
        *section = section.replace(&shown, &format!("```text\n{}\n```", message.trim_end()));
    }

    let current = sections.join("\n## ");
    if std::env::var_os("UPDATE_MANUAL").is_some() {
        fs::write(PAGE, current).unwrap();
    } else if let Some((old, new)) = page.lines().zip(current.lines()).find(|(old, new)| old != new)
    {
        faults.push(format!("a message has changed; run with UPDATE_MANUAL=1\n-{old}\n+{new}"));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// The lines of the first code block in a language.
fn block<'a>(section: &'a str, language: &str) -> Option<&'a str> {
    let (_, rest) = section.split_once(&format!("```{language}\n"))?;
    Some(rest.split_once("```")?.0)
}

/// Applies a diff, whose hunks are separated by empty lines.
fn patch(example: &str, diff: &str) -> String {
    diff.split("\n\n").fold(example.to_owned(), |text, hunk| {
        let side = |other: char| -> String {
            let lines = hunk.lines().filter(|line| !line.starts_with(other));
            lines.map(|line| format!("{}\n", &line[1..])).collect()
        };
        assert!(text.contains(&side('+')), "this does not apply:\n{hunk}");
        text.replacen(&side('+'), &side('-'), 1)
    })
}

fn compile(example: &str, code: Code) -> Checked {
    let options = Options {
        capacity: (code == Code::CapacityExceeded).then_some(Capacity { string: 8, list: 8 }),
        levels: (code == Code::NotBlockStructured)
            .then_some((code, Level::Warning))
            .into_iter()
            .collect(),
        ..Options::default()
    };
    if let Some(call) = example.strip_prefix("include_workflow!") {
        let path = call.split('"').nth(1).unwrap();
        return check(
            [Source::file(format!("../{path}")).named(path)],
            Grouping::Separate,
            &options,
        );
    }
    let mut parts = example.split("<!-- ");
    let main = Source::memory("example.xml", complete("Example", parts.next().unwrap()));
    let children = parts.map(|part| {
        let (file, fragment) = part.split_once(" -->\n").unwrap();
        let source = Source::memory(file, complete("Review", fragment));
        if code == Code::DuplicateProcess { source } else { source.subflow() }
    });
    check([main].into_iter().chain(children), Grouping::Separate, &options)
}

/// Adds what the page says that its examples leave out.
fn complete(name: &str, fragment: &str) -> String {
    if fragment.starts_with("<?xml") {
        return fragment.to_owned();
    }
    let mut elements: Vec<String> = Vec::new();
    for line in fragment.lines().filter(|line| !line.is_empty()) {
        match elements.last_mut() {
            Some(open) if line.starts_with(' ') || line.starts_with("</") => {
                *open += &format!("\n{line}");
            }
            _ => elements.push(line.to_owned()),
        }
    }
    let mut parts = BTreeMap::<_, Vec<_>>::new();
    for element in elements {
        let kinds = ["workflow-process", "wdo", "transition", "interrupt"];
        let kind = kinds.into_iter().find(|kind| element[1..].starts_with(kind));
        parts.entry(kind.unwrap_or("activity")).or_default().push(element);
    }
    let mut take = |kind| parts.remove(kind).unwrap_or_default();
    let (mut data, mut activities, mut transitions) =
        (take("wdo"), take("activity"), take("transition"));

    data.extend(fragment.contains("Case").then(|| CASE.to_owned()));
    activities.insert(0, r#"<start-process-activity id="start"/>"#.to_owned());
    activities.push(
        r#"<end-process-activity id="end"><join type="xor"/></end-process-activity>"#.to_owned(),
    );
    let ids: Vec<_> = activities.iter().map(|it| it.split('"').nth(1).unwrap_or("")).collect();
    for [id, to] in ids.array_windows() {
        let from = format!(r#"from-activity-idref="{id}""#);
        if !transitions.iter().any(|transition| transition.contains(&from)) {
            transitions
                .push(format!(r#"<transition id="{id}-{to}" {from} to-activity-idref="{to}"/>"#));
        }
    }

    let root = take("workflow-process").pop().unwrap_or("<workflow-process>".to_owned());
    let sections = [
        ("activities", activities),
        ("transitions", transitions),
        ("interrupts", take("interrupt")),
        ("wdos", data),
    ];
    let sections = sections.map(|(tag, children)| match children.join("\n") {
        children if children.is_empty() => children,
        children => format!("<{tag}>\n{children}\n</{tag}>\n"),
    });
    format!("{root}\n<name>{name}</name>\n{}</workflow-process>\n", sections.concat())
}
