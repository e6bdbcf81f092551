//! A short notation for definitions, one activity a line:
//!
//! ```text
//! id words... -> target if x > 1 and y == 2, other cancel
//! ```
//!
//! `start` and `end` are known by their ids, and `start` leads to the first line unless it has
//! one. Several transitions split and join by XOR. A transition's id is `source.position`.
//!
//! | Word | Meaning |
//! |---|---|
//! | `fork`, `join` | an AND split, an AND join |
//! | `set:x`, `get:x`, `call` | an automatic activity that stores or passes an attribute |
//! | `fill:Found` | an automatic activity that fills a list; `Given` is an input and `Found` starts empty |
//! | `on:A`, `on:A:x`, `all`, `timeout`, `overdue` | a wait for `E.A`, with a field stored in `x` |
//! | `name:text` | a wait that stores the name of its event |
//! | `ask:x` | a decision whose answers `yes` and `no` store 1 and 0 in `x`; `ask:x:yes` only one |
//! | `while:end (...)`, `do:end (...)`, `closes:begin` | a loop, with its condition |
//! | `interrupt`, `interrupt:u` | the target of an interrupt of its own, or of one that all share with `u` as its key |

use std::fmt::Write;

use workflow_compiler::diagnostic::{Code, Level};
use workflow_compiler::{Checked, Grouping, Options, Source, check};

const INPUT: &str = "<required-at-enactment>true</required-at-enactment>";
const ONE: &str = "<initial-value>1</initial-value>";
const ATTRIBUTES: [(&str, &str, &str); 15] = [
    ("x", "INT32", INPUT),
    ("y", "INT32", INPUT),
    ("z", "INT32", INPUT),
    ("byte", "UINT8", INPUT),
    ("real", "DOUBLE", INPUT),
    ("sum", "MONEY", INPUT),
    ("text", "STRING", INPUT),
    ("word", "STRING", INPUT),
    ("day", "DATE", INPUT),
    ("time", "DATETIME", INPUT),
    ("flag", "BOOLEAN", INPUT),
    ("zero", "INT32", "<initial-value>0</initial-value>"),
    ("u", "INT32", ""),
    ("v", "INT32", ""),
    ("note", "STRING", ""),
];

pub fn compile(sketch: &str) -> Checked {
    compile_with(sketch, &[])
}

pub fn compile_with(sketch: &str, levels: &[(Code, Level)]) -> Checked {
    let options = Options { levels: levels.iter().copied().collect(), ..Options::default() };
    check([Source::memory("sketch.xml", xml(sketch))], Grouping::Separate, &options)
}

pub fn codes(checked: &Checked) -> Vec<Code> {
    checked.diagnostics.iter().map(|diagnostic| diagnostic.code).collect()
}

fn xml(sketch: &str) -> String {
    let mut lines: Vec<_> = sketch.lines().map(str::to_owned).collect();
    if !lines[0].starts_with("start ") {
        lines.insert(0, format!("start -> {}", lines[0].split(' ').next().unwrap()));
    }
    if sketch.split([' ', ',', '\n']).any(|word| word == "end") && !sketch.contains("\nend") {
        lines.push("end".to_owned());
    }

    let (mut activities, mut transitions, mut interrupts) = <(String, String, String)>::default();
    for line in &lines {
        let (head, arms) = line.split_once(" -> ").unwrap_or((line, ""));
        let id = head.split(' ').next().unwrap();
        let mut listed = String::new();
        for (arm, position) in arms.split_terminator(", ").zip(1..) {
            let (target, test) = arm.split_once(" if ").unwrap_or((arm, ""));
            let (to, cancels) = (target.trim_end_matches(" cancel"), target.ends_with(" cancel"));
            write!(listed, "<transition-id idref='{id}.{position}'/>").unwrap();
            writeln!(
                transitions,
                "<transition id='{id}.{position}' from-activity-idref='{id}' \
                 to-activity-idref='{to}' cancel-block='{cancels}'>{}</transition>",
                condition(test),
            )
            .unwrap();
        }
        if let Some((_, key)) = head.split_once(" interrupt") {
            let key = key.strip_prefix(':');
            let key = key.map(|it| format!("<event-match-attribute wdo-name='D' name='{it}'/>"));
            let kind = if key.is_some() { "KEYED" } else { id };
            let key = key.unwrap_or_default();
            let event = format!("<event event-class='I' event-type='{kind}'>{key}</event>");
            writeln!(interrupts, "<interrupt to-activity-idref='{id}'>{event}</interrupt>")
                .unwrap();
        }
        activities += &activity(head, &listed);
    }

    let attribute = |(name, ty, origin)| {
        format!(
            "<attribute><attribute-name>{name}</attribute-name><type>{ty}</type>{origin}</attribute>"
        )
    };
    let object = |name, is_list, attributes: String| {
        format!(
            "<wdo is-list-wdo='{is_list}'><wdo-name>{name}</wdo-name><attributes>{attributes}</attributes></wdo>"
        )
    };
    let objects = [
        object("D", false, ATTRIBUTES.map(attribute).concat()),
        object(
            "Given",
            true,
            [("n", "INT32", INPUT), ("one", "INT32", ONE)].map(attribute).concat(),
        ),
        object("Found", true, attribute(("n", "INT32", ""))),
    ];
    format!(
        "<workflow-process><name>Sketch</name>\n<activities>\n{activities}</activities>\n\
         <transitions>\n{transitions}</transitions>\n<interrupts>\n{interrupts}</interrupts>\n\
         <wdos>{}</wdos></workflow-process>",
        objects.concat(),
    )
}

fn activity(head: &str, listed: &str) -> String {
    let (head, test) = head.trim_end_matches(')').split_once(" (").unwrap_or((head, ""));
    let words: Vec<Vec<_>> = head.split(' ').map(|word| word.split(':').collect()).collect();
    let id = words[0][0];
    let has = |flag| words[1..].iter().any(|word| word[0] == flag);
    let mut tag = match id {
        "start" => "start-process",
        "end" => "end-process",
        _ => "route",
    };
    let (mut body, mut events, mut deadline, mut call) =
        <(String, String, String, String)>::default();
    for word in &words[1..] {
        let endpoint = |other| format!("<block-endpoint-ref activity-id='{other}'/>");
        let (kind, part, text) = match word[..] {
            ["call"] => ("automatic", &mut call, String::new()),
            ["set", name] => {
                let value = format!("<base-type>{}</base-type>", reference(name));
                ("automatic", &mut call, format!("<return>{value}</return>"))
            }
            ["fill", list] => {
                let item = format!(
                    "<field name='n'><base-type><wdo-attribute wdo-name='{list}' name='n'/></base-type></field>"
                );
                let items =
                    format!("<struct><field name='dtls'><struct>{item}</struct></field></struct>");
                ("automatic", &mut call, format!("<return>{items}</return>"))
            }
            ["get", name] => {
                let value = format!("<base-type>{}</base-type>", reference(name));
                let parameter = format!("<formal-parameter>{value}</formal-parameter>");
                (
                    "automatic",
                    &mut call,
                    format!("<formal-parameters>{parameter}</formal-parameters>"),
                )
            }
            ["on", event, ref stored @ ..] => {
                let field =
                    |to: &&str| format!("<event-field name='{to}'>{}</event-field>", reference(to));
                let fields: String = stored.iter().map(field).collect();
                let event = format!("<event event-class='E' event-type='{event}'>{fields}</event>");
                ("event-wait", &mut events, event)
            }
            [kind @ ("timeout" | "overdue")] => {
                let (ends, due) = (kind == "timeout", "<duration><seconds>1</seconds></duration>");
                (
                    "event-wait",
                    &mut deadline,
                    format!("<deadline complete-activity='{ends}'>{due}</deadline>"),
                )
            }
            ["name", to] => {
                let mapping = format!("<event-type wdo-name='D' name='{to}'/>");
                (
                    "event-wait",
                    &mut deadline,
                    format!("<event-output-mappings>{mapping}</event-output-mappings>"),
                )
            }
            ["ask", name, ref only @ ..] => ("decision", &mut body, question(name, only)),
            [kind @ ("while" | "do"), end] => {
                let kind = if kind == "do" { "do-while" } else { kind };
                let text =
                    format!("<loop-type name='{kind}'/>{}{}", condition(test), endpoint(end));
                ("loop-begin", &mut body, text)
            }
            ["closes", begin] => ("loop-end", &mut body, endpoint(begin)),
            ["fork" | "join" | "all"] | ["interrupt", ..] => continue,
            _ => panic!("unknown word {word:?}"),
        };
        tag = kind;
        *part += &text;
    }

    let gate = |flag| if has(flag) { "and" } else { "xor" };
    if id != "start" {
        body += &format!("<join type='{}'/>", gate("join"));
    }
    if !listed.is_empty() {
        body += &format!("<split type='{}'>{listed}</split>", gate("fork"));
    }
    body += &match tag {
        "automatic" => format!("<bpo-mapping method-name='{id}'>{call}</bpo-mapping>"),
        "event-wait" => format!(
            "<event-wait wait-on-all-events='{}'><events>{events}</events>{deadline}</event-wait>",
            has("all"),
        ),
        _ => String::new(),
    };
    format!("<{tag}-activity id='{id}'>{body}</{tag}-activity>\n")
}

fn question(name: &str, only: &[&str]) -> String {
    let answers = [("yes", 1), ("no", 0)].map(|(answer, value)| {
        let stored = format!("{}<selected-value>{value}</selected-value>", reference(name));
        let mapping = format!("<choice-output-mapping>{stored}</choice-output-mapping>");
        let mapping = if only.is_empty() || only == [answer] { &mapping } else { "" };
        format!("<answer name='{answer}'><answer-text>?</answer-text>{mapping}</answer>")
    });
    let message = "<message><message-text>?</message-text></message>";
    format!("<question>{message}<answers>{}</answers></question>", answers.concat())
}

fn reference(name: &str) -> String {
    format!("<wdo-attribute wdo-name='D' name='{name}'/>")
}

fn condition(test: &str) -> String {
    let mut expressions = String::new();
    let mut words = ["and"].into_iter().chain(test.split_whitespace());
    while let (Some(conjunction), Some(first), Some(second)) =
        (words.next(), words.next(), words.next())
    {
        let (form, right) = match first {
            "isNothing" => (format!("function='{first}'"), second),
            _ => {
                let (left, operation) = (operand(first), second.replace('<', "&lt;"));
                (format!("data-item-lhs='{left}' operation='{operation}'"), words.next().unwrap())
            }
        };
        let right = operand(right);
        expressions +=
            &format!("<expression conjunction='{conjunction}' {form} data-item-rhs='{right}'/>");
    }
    if test.is_empty() { expressions } else { format!("<condition>{expressions}</condition>") }
}

fn operand(word: &str) -> String {
    match word {
        "event" => "Context_Event.fullyQualifiedEventType".to_owned(),
        "data" => "Context_Event.outputData".to_owned(),
        "expired" => "Context_Deadline.deadlineExpired".to_owned(),
        "failed" => "Context_Error.exceptionOccurred".to_owned(),
        "result" => "Context_Result.value".to_owned(),
        "count" => "Context_Loop.loopCount".to_owned(),
        "yes" | "no" => format!("Context_Decision.{word}"),
        _ if ATTRIBUTES.iter().any(|&(name, ..)| name == word) => format!("D.{word}"),
        _ => word.to_owned(),
    }
}
