//! Seeded random definitions that are valid and nest every feature.
//!
//! Each call on an instance of one comes to an end: loops are counted, and a cycle passes either a
//! wait or a method whose boolean result must be true for another round.
//!
//! ```
//! use workflow_compiler::{Grouping, Options, check};
//! use workflow_sim::random::{Recipe, sources};
//!
//! let files = Recipe::default().definitions(7);
//! assert!(!check(sources(&files), Grouping::Separate, &Options::default()).has_errors());
//! ```

mod call;
mod condition;
mod data;
mod graph;
mod people;
mod wait;

use fastrand::Rng;
use workflow_compiler::Source;

use self::data::Attribute;
use self::graph::{Edge, Node, Scope};

/// A part of the language that a definition may use. Calls, conditions and XOR splits always occur.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    /// Types other than `BOOLEAN`, `INT32` and `INT64`.
    AllTypes,
    /// Attributes that start without a value, and splits that can have no eligible transition.
    Faults,
    /// Transitions for a failed method.
    Recovery,
    /// List data.
    Lists,
    /// AND splits.
    Forks,
    /// `while` and `do-while` loops.
    Loops,
    /// Transitions that jump ahead or back, and machines without an end.
    Jumps,
    /// Event waits.
    Events,
    /// Deadlines, and with notifications, reminders.
    Deadlines,
    /// Manual activities and decisions, and with lists, parallel ones.
    Tasks,
    /// Notifications.
    Notifications,
    /// Child processes.
    Subflows,
    /// Cancelling transitions and interrupts.
    Cancelling,
}

impl Feature {
    /// Every feature.
    pub const ALL: [Self; 13] = [
        Self::AllTypes,
        Self::Faults,
        Self::Recovery,
        Self::Lists,
        Self::Forks,
        Self::Loops,
        Self::Jumps,
        Self::Events,
        Self::Deadlines,
        Self::Tasks,
        Self::Notifications,
        Self::Subflows,
        Self::Cancelling,
    ];
}

/// What kind of definitions to make.
#[derive(Clone, Debug)]
pub struct Recipe {
    /// Roughly how many activities the main definition has.
    pub size: usize,
    /// What it may use.
    pub features: Vec<Feature>,
}

impl Default for Recipe {
    fn default() -> Self {
        Self { size: 12, features: Feature::ALL.into() }
    }
}

impl Recipe {
    /// The XML of a definition, followed by that of its children.
    pub fn definitions(&self, seed: u64) -> Vec<String> {
        let mut children = Vec::new();
        let main = Writer::new(&self.features, Rng::with_seed(seed), "Main", &mut children);
        let (main, _) = main.definition(self.size);
        [main].into_iter().chain(children.into_iter().map(|child| child.xml)).collect()
    }
}

/// The result of [`Recipe::definitions`] as input for the compiler.
pub fn sources(definitions: &[impl AsRef<str>]) -> Vec<Source> {
    let source = |(position, xml): (usize, &str)| {
        let source = Source::memory(format!("{position}.xml"), xml);
        if position == 0 { source } else { source.subflow() }
    };
    definitions.iter().map(AsRef::as_ref).enumerate().map(source).collect()
}

#[derive(Clone)]
struct Child {
    name: String,
    xml: String,
    attributes: Vec<Attribute>,
}

/// Writes one definition. Attributes are declared as they are needed.
struct Writer<'a> {
    features: &'a [Feature],
    rng: Rng,
    name: String,
    children: &'a mut Vec<Child>,
    attributes: Vec<Attribute>,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    /// The blocks around the current activity, outermost first.
    scopes: Vec<Scope>,
    /// The list of the current parallel activity.
    parallel: Option<&'static str>,
    /// Whether the current activity has created its task.
    has_task: bool,
    /// The attributes that the current activity stores to, which it may do only once each.
    written: Vec<String>,
    names: usize,
}

impl<'a> Writer<'a> {
    fn new(features: &'a [Feature], rng: Rng, name: &str, children: &'a mut Vec<Child>) -> Self {
        Self {
            features,
            rng,
            name: name.to_owned(),
            children,
            attributes: Vec::new(),
            nodes: Vec::new(),
            edges: Vec::new(),
            scopes: vec![Scope::default()],
            parallel: None,
            has_task: false,
            written: Vec::new(),
            names: 0,
        }
    }

    fn definition(mut self, size: usize) -> (String, Vec<Attribute>) {
        let failure = self.sometimes(Feature::Tasks, 40, |it| {
            it.has_task = true;
            element("failure-allocation-strategy", it.allocation())
        });
        self.has_task = false;
        let graph = self.graph(size);
        let (name, data) = (element("name", &self.name), self.declarations());
        (element("workflow-process", [name, failure, data, graph].join("\n")), self.attributes)
    }

    fn has(&self, feature: Feature) -> bool {
        self.features.contains(&feature)
    }

    fn chance(&mut self, percent: u8) -> bool {
        self.rng.u8(..100) < percent
    }

    fn uses(&mut self, feature: Feature, percent: u8) -> bool {
        self.has(feature) && self.chance(percent)
    }

    fn maybe(&mut self, percent: u8, write: impl FnOnce(&mut Self) -> String) -> String {
        if self.chance(percent) { write(self) } else { String::new() }
    }

    fn sometimes(
        &mut self,
        feature: Feature,
        percent: u8,
        write: impl FnOnce(&mut Self) -> String,
    ) -> String {
        if self.has(feature) { self.maybe(percent, write) } else { String::new() }
    }

    fn repeat(
        &mut self,
        count: std::ops::RangeInclusive<usize>,
        mut write: impl FnMut(&mut Self, usize) -> String,
    ) -> String {
        (0..self.rng.usize(count)).map(|position| write(self, position)).collect()
    }

    fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.rng.usize(..options.len())].clone()
    }

    /// A name that no other definition of the family has.
    fn fresh(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}{}", self.name, self.names)
    }
}

/// `head` is the element's name, followed by any attributes.
fn element(head: &str, content: impl AsRef<str>) -> String {
    let name = head.split(' ').next().unwrap_or(head);
    format!("<{head}>{}</{name}>", content.as_ref())
}

/// An element that is left out if it would be empty.
fn section(head: &str, content: String) -> String {
    if content.is_empty() { content } else { element(head, content) }
}
