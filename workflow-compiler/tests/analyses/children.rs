//! Unset reads in the data that passes between a parent and its child, lists included.

use workflow_compiler::diagnostic::Style;
use workflow_compiler::{Grouping, Options, Source, check};

/// A process with one activity, the plain attribute `D.a` and the list `L` of `a` and `b`.
fn process(name: &str, origin: &str, activity: &str) -> String {
    let attribute = |name, origin| {
        format!(
            "<attribute><attribute-name>{name}</attribute-name><type>INT32</type>{origin}</attribute>"
        )
    };
    format!(
        "<workflow-process><name>{name}</name><wdos>\
         <wdo><wdo-name>D</wdo-name><attributes>{0}</attributes></wdo>\
         <wdo is-list-wdo='true'><wdo-name>L</wdo-name><attributes>{0}{1}</attributes></wdo></wdos>\
         <activities><start-process-activity id='s'/>{activity}<end-process-activity id='e'/></activities>\
         <transitions><transition id='1' from-activity-idref='s' to-activity-idref='it'/>\
         <transition id='2' from-activity-idref='it' to-activity-idref='e'/></transitions>\
         </workflow-process>",
        attribute("a", origin),
        attribute("b", ""),
    )
}

/// The messages for a parent with these mappings, each from and to an attribute such as `D.a`.
fn messages(inputs: &[(&str, &str)], outputs: &[(&str, &str)]) -> Vec<String> {
    let mapping = |&(from, to): &(&str, &str)| {
        let [from, to] =
            [from, to].map(|path| format!("wdo-name='{}'", path.replace('.', "' name='")));
        format!("<mapping><source-attribute {from}/><target-attribute {to}/></mapping>")
    };
    let [inputs, outputs] =
        [inputs, outputs].map(|all| all.iter().map(mapping).collect::<String>());
    let subflow = format!(
        "<subflow-activity id='it'><subflow workflow-process='Child' synchronous='true'/>\
         <input-mappings>{inputs}</input-mappings><output-mappings>{outputs}</output-mappings>\
         </subflow-activity>"
    );
    let input = "<required-at-enactment>true</required-at-enactment>";
    let files = [
        Source::memory("parent.xml", process("Parent", input, &subflow)),
        Source::memory("child.xml", process("Child", "", "<route-activity id='it'/>")).subflow(),
    ];
    let checked = check(files, Grouping::Separate, &Options::default());
    assert!(!checked.has_errors(), "{}", checked.render(Style::Plain));
    checked.diagnostics.into_iter().map(|diagnostic| diagnostic.message).collect()
}

#[test]
fn an_output_that_the_child_never_gets() {
    assert_eq!(messages(&[], &[("D.a", "D.a")]), ["`D.a` can be read before it has a value"]);
    assert!(messages(&[("D.a", "D.a")], &[("D.a", "D.a")]).is_empty());
}

#[test]
fn an_attribute_that_the_items_of_a_list_never_get() {
    assert_eq!(messages(&[("L.b", "L.b")], &[]), ["`L.b` can be read before it has a value"]);
    assert!(messages(&[("L.a", "L.b")], &[]).is_empty());
}
