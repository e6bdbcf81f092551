//! Rings, most with so many states that they are numbered.

use std::fmt::Write;

const WAITS: usize = 520;

/// What most events of the ring lead to.
#[derive(Clone, Copy, PartialEq)]
pub enum Steps {
    /// At most one call, so that `raise` has a table of routes, and code for the exceptions.
    Short,
    /// Two calls, so that `raise` has a function for each wait.
    Long,
}

const DATA: &str = "<wdos><wdo><wdo-name>In</wdo-name><attributes>\
    <attribute><attribute-name>usual</attribute-name><type>UINT8</type>\
    <initial-value>0</initial-value></attribute>\
    <attribute><attribute-name>odd</attribute-name><type>UINT8</type></attribute>\
    </attributes></wdo></wdos>";

#[derive(Default)]
struct Ring {
    activities: String,
    transitions: String,
    count: usize,
}

pub fn ring(steps: Steps, interrupts: &str) -> String {
    let mut ring = Ring::default();
    ring.connect("start", "w124", None);
    for n in 0..WAITS {
        let (wait, step, next) =
            (format!("w{n}"), format!("s{n}"), format!("w{}", (n + 1) % WAITS));
        let mut exits = vec![("ON", step.clone())];
        if steps == Steps::Short {
            let back = (n + WAITS - 1) % WAITS;
            // Some steps are on two routes, and one event is too rare for a column.
            exits.push(("BACK", if n % 4 == 0 { format!("s{back}") } else { format!("w{back}") }));
            exits.extend((n % 25 == 0).then(|| ("SKIP", next.clone())));
        }
        ring.wait(&wait, if n % 7 == 3 { "odd" } else { "usual" }, &exits);
        ring.call(&step, [None, Some("usual"), Some("odd")][n % 3]);
        if steps == Steps::Long || n % 5 == 2 {
            let second = format!("t{n}");
            ring.call(&second, None);
            ring.connect(&step, &second, None);
            ring.connect(&second, &next, None);
        } else {
            ring.connect(&step, &next, None);
        }
    }
    ring.finish(interrupts)
}

/// Few enough waits that `raise` goes on directly with `async` too, but as many deliveries as
/// would make a table without it.
pub fn dense() -> String {
    const KINDS: [&str; 9] = ["A", "B", "C", "D", "E", "F", "G", "H", "I"];
    const WAITS: usize = 30;
    let mut ring = Ring::default();
    ring.connect("start", "w0", None);
    for n in 0..WAITS {
        let exits = KINDS.map(|kind| (kind, format!("s{n}{kind}")));
        ring.wait(&format!("w{n}"), "usual", &exits);
        for (distance, (_, step)) in exits.iter().enumerate() {
            ring.call(step, None);
            ring.connect(step, &format!("w{}", (n + distance) % WAITS), None);
        }
    }
    ring.finish("")
}

/// Parallel blocks in a circle. Their lanes are packed, so the same bits mean another state in each.
pub fn blocks(count: usize) -> String {
    let mut ring = Ring::default();
    ring.connect("start", "fork0", None);
    for n in 0..count {
        let (fork, join) = (format!("fork{n}"), format!("join{n}"));
        let mut split = String::new();
        for (position, kind) in ["A", "B", "C", "D"].into_iter().enumerate().skip(n % 2) {
            let steps = Vec::from_iter((0..=(n + position) % 3).map(|k| format!("s{n}{kind}{k}")));
            write!(split, "<transition-id idref='{}'/>", ring.count).unwrap();
            ring.connect(&fork, &format!("w{n}{kind}"), None);
            ring.wait(&format!("w{n}{kind}"), "usual", &[(kind, steps[0].clone())]);
            for (step, next) in steps.iter().zip(steps[1..].iter().chain([&join])) {
                ring.call(step, None);
                ring.connect(step, next, None);
            }
        }
        write!(
            ring.activities,
            "<route-activity id='{fork}'><join type='xor'/><split type='and'>{split}</split>\
             </route-activity><route-activity id='{join}'><join type='and'/></route-activity>"
        )
        .unwrap();
        ring.connect(&join, &format!("fork{}", (n + 1) % count), None);
    }
    ring.finish("")
}

impl Ring {
    fn finish(self, interrupts: &str) -> String {
        let Ring { activities, transitions, .. } = self;
        format!(
            "<workflow-process><name>Large</name>{DATA}<activities>\
         <start-process-activity id='start'/>{activities}</activities>\
         <transitions>{transitions}</transitions>{interrupts}</workflow-process>"
        )
    }

    /// A wait whose events each lead to an activity. `ON` stores its field in `attribute`.
    fn wait(&mut self, id: &str, attribute: &str, exits: &[(&str, String)]) {
        let (mut events, mut split) = (String::new(), String::new());
        for (position, (kind, target)) in exits.iter().enumerate() {
            let field = format!("<event-field name='value'>{}</event-field>", reference(attribute));
            let field = if *kind == "ON" { &field } else { "" };
            write!(events, "<event event-class='GO' event-type='{kind}'>{field}</event>").unwrap();
            write!(split, "<transition-id idref='{}'/>", self.count).unwrap();
            self.connect(id, target, (position + 1 < exits.len()).then_some(kind));
        }
        write!(
            self.activities,
            "<event-wait-activity id='{id}'><join type='xor'/><split type='xor'>{split}</split>\
             <event-wait><events>{events}</events></event-wait></event-wait-activity>"
        )
        .unwrap();
    }

    fn call(&mut self, id: &str, argument: Option<&str>) {
        let parameters = argument.map_or_default(|attribute| {
            format!(
                "<formal-parameters><formal-parameter index='0'><base-type>{}</base-type>\
                 </formal-parameter></formal-parameters>",
                reference(attribute)
            )
        });
        write!(
            self.activities,
            "<automatic-activity id='{id}'><join type='xor'/>\
             <bpo-mapping method-name='{}'>{parameters}</bpo-mapping></automatic-activity>",
            argument.unwrap_or("step")
        )
        .unwrap();
    }

    fn connect(&mut self, from: &str, to: &str, event: Option<&str>) {
        let condition = event.map_or_default(|kind| {
            format!(
                "<condition><expression data-item-lhs='Context_Event.fullyQualifiedEventType' \
                 operation='==' data-item-rhs='\"GO.{kind}\"'/></condition>"
            )
        });
        write!(
            self.transitions,
            "<transition id='{}' from-activity-idref='{from}' to-activity-idref='{to}'>\
             {condition}</transition>",
            self.count
        )
        .unwrap();
        self.count += 1;
    }
}

fn reference(attribute: &str) -> String {
    format!("<wdo-attribute wdo-name='In' name='{attribute}'/>")
}
