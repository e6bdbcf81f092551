//! Unset reads in the data that passes between a parent and its child, lists included.

use workflow_compiler::diagnostic::{Code, Style};
use workflow_compiler::{Grouping, Options, Source, check};

/// A process with one activity, and `a` and `b` in both the plain `D` and the list `L`.
fn process(name: &str, origin: &str, activity: &str) -> String {
    let attribute = |name, origin| {
        format!(
            "<attribute><attribute-name>{name}</attribute-name><type>INT32</type>{origin}</attribute>"
        )
    };
    format!(
        "<workflow-process><name>{name}</name><wdos>\
         <wdo><wdo-name>D</wdo-name><attributes>{0}{1}</attributes></wdo>\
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
    messages_with(process("Child", "", "<route-activity id='it'/>"), inputs, outputs)
}

fn messages_with(child: String, inputs: &[(&str, &str)], outputs: &[(&str, &str)]) -> Vec<String> {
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
        Source::memory("child.xml", child).subflow(),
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

#[test]
fn what_a_parent_passes_in_replaces_an_initial_value() {
    let guard = "idref='e'><condition><expression data-item-lhs='D.a' operation='>' \
                 data-item-rhs='0'/></condition></transition>";
    let child = process("Child", "<initial-value>0</initial-value>", "<route-activity id='it'/>");
    let is_warned = |inputs| {
        messages_with(child.replace("idref='e'/>", guard), inputs, &[("D.b", "D.b")])
            .contains(&"`D.b` can be read before it has a value".to_owned())
    };
    assert!(is_warned(&[("D.a", "D.a")]));
    assert!(!is_warned(&[]));
}

#[test]
fn a_process_in_which_nothing_has_a_first_value_is_checked() {
    let read = "<automatic-activity id='it'><bpo-mapping method-name='show'><formal-parameters>\
        <formal-parameter><base-type><wdo-attribute wdo-name='D' name='a'/></base-type></formal-parameter>\
        </formal-parameters></bpo-mapping></automatic-activity>";
    let file = Source::memory("alone.xml", process("Alone", "", read));
    let checked = check([file], Grouping::Separate, &Options::default());
    assert_eq!(crate::sketch::codes(&checked), [Code::UnsetRead]);
}
