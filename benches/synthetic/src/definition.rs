//! Spells a graph as XML.

use std::collections::HashMap;

use crate::each;

/// Activities and transitions. Splits and joins are XOR unless the activity is a gate.
#[derive(Default)]
pub struct Definition {
    activities: Vec<Activity>,
    transitions: Vec<String>,
    outgoing: HashMap<String, Vec<usize>>,
    incoming: HashMap<String, usize>,
}

struct Activity {
    kind: &'static str,
    id: String,
    body: String,
    join: &'static str,
    split: &'static str,
}

impl Definition {
    pub fn start(&mut self, first: &str) {
        self.add("start-process", "start", String::new());
        self.connect("start", first, "");
    }

    /// An automatic activity that calls the method named as it is.
    pub fn call(&mut self, id: &str) {
        self.add("automatic", id, format!(r#"<bpo-mapping method-name="{id}"/>"#));
    }

    /// A wait for events of the class `SIGNAL`, each of which has these fields.
    pub fn wait(&mut self, id: &str, kinds: &[&str], fields: &str) {
        let events = each(kinds, |kind| {
            format!(r#"<event event-class="SIGNAL" event-type="{kind}">{fields}</event>"#)
        });
        self.add("event-wait", id, format!("<event-wait><events>{events}</events></event-wait>"));
    }

    pub fn and_gates(&mut self, split: &str, join: &str) {
        self.add("route", split, String::new()).split = "and";
        self.add("route", join, String::new()).join = "and";
    }

    pub fn connect(&mut self, from: &str, to: &str, condition: &str) {
        let id = self.transitions.len();
        let ends = format!(r#"from-activity-idref="{from}" to-activity-idref="{to}""#);
        self.transitions.push(format!("<transition id=\"{id}\" {ends}>{condition}</transition>\n"));
        self.outgoing.entry(from.to_owned()).or_default().push(id);
        *self.incoming.entry(to.to_owned()).or_default() += 1;
    }

    pub fn to_xml(&self, data: &str) -> String {
        let activities = each(&self.activities, |activity| self.spell(activity));
        let transitions = self.transitions.concat();
        format!(
            "<workflow-process>\n<name>Synthetic</name>{data}\n<activities>\n{activities}</activities>\n\
             <transitions>\n{transitions}</transitions>\n</workflow-process>\n"
        )
    }

    fn add(&mut self, kind: &'static str, id: &str, body: String) -> &mut Activity {
        self.activities.push_mut(Activity {
            kind,
            id: id.to_owned(),
            body,
            join: "xor",
            split: "xor",
        })
    }

    fn spell(&self, Activity { kind, id, body, join, split }: &Activity) -> String {
        let join = match self.incoming.get(id) {
            Some(2..) => format!(r#"<join type="{join}"/>"#),
            _ => String::new(),
        };
        let split = match self.outgoing.get(id) {
            Some(outgoing) if outgoing.len() > 1 => {
                let list = each(outgoing, |id| format!(r#"<transition-id idref="{id}"/>"#));
                format!(r#"<split type="{split}">{list}</split>"#)
            }
            _ => String::new(),
        };
        format!("<{kind}-activity id=\"{id}\">{join}{split}{body}</{kind}-activity>\n")
    }
}

pub fn condition(left: &str, operation: &str, right: &str) -> String {
    let operands = format!("data-item-lhs='{left}' data-item-rhs='{right}'");
    format!("<condition><expression {operands} operation='{operation}'/></condition>")
}

/// The condition that the wait was ended by the event of this type.
pub fn released_by(kind: &str) -> String {
    condition("Context_Event.fullyQualifiedEventType", "==", &format!("\"SIGNAL.{kind}\""))
}
