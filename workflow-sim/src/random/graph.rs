//! Activities and transitions, nested into blocks.

use super::condition::{Fact, comparison, condition};
use super::{Feature, Writer, element, section};

const MAX_DEPTH: usize = 3;

/// An activity, apart from its place in the graph.
#[derive(Clone, Default)]
pub struct Work {
    pub element: &'static str,
    pub content: String,
    pub facts: Vec<Fact>,
    /// The condition under which a transition may lead back from here without spinning; empty
    /// where the activity always rests.
    pub way_back: Option<String>,
    pub can_fail: bool,
}

pub struct Node {
    work: Work,
    joins_branches: bool,
    forks: bool,
}

pub struct Edge {
    from: usize,
    to: usize,
    condition: String,
    cancels: bool,
}

#[derive(Default)]
pub struct Scope {
    is_loop: bool,
    /// The list that the loop runs over.
    list: Option<&'static str>,
    /// The activities that a transition can go back to.
    earlier: Vec<usize>,
    /// The jumps ahead that have no target yet.
    jumps: Vec<usize>,
}

/// The transitions that lead to the next activity.
#[derive(Default)]
struct Open {
    edges: Vec<usize>,
    are_branches: bool,
}

impl Work {
    pub fn new(element: &'static str, content: String) -> Self {
        Self { element, content, ..Self::default() }
    }
}

impl Writer<'_> {
    pub(super) fn graph(&mut self, size: usize) -> String {
        let start = self.node(Open::default(), Work::new("start-process-activity", String::new()));
        self.scopes[0].earlier.clear();
        let open = self.split(start, size / 3);
        let open = self.sequence(open, size.saturating_sub(self.nodes.len()));
        let interrupts =
            self.sometimes(Feature::Cancelling, 35, |it| it.repeat(1..=2, Self::interrupt));
        if self.name == "Main" && self.has(Feature::Events) && self.uses(Feature::Jumps, 15) {
            self.never_end(open);
        } else {
            let open = self.gather(open);
            self.node(open, Work::new("end-process-activity", String::new()));
        }
        let activities = (0..self.nodes.len()).map(|node| self.activity_xml(node));
        let transitions = self.edges.iter().enumerate().map(|(id, edge)| {
            let Edge { from, to, cancels, .. } = edge;
            let ends = format!(r#"from-activity-idref="a{from}" to-activity-idref="a{to}""#);
            let head = format!(r#"transition id="t{id}" {ends} cancel-block="{cancels}""#);
            format!("\n{}", element(&head, &edge.condition))
        });
        element("activities", String::from_iter(activities))
            + &element("transitions", String::from_iter(transitions))
            + &section("interrupts", interrupts)
    }

    pub(super) fn is_in_loop(&self) -> bool {
        self.scopes.iter().any(|scope| scope.is_loop)
    }

    pub(super) fn looped_list(&self) -> Option<&'static str> {
        self.scopes.iter().rfind(|scope| scope.is_loop)?.list
    }

    fn interrupt(&mut self, _: usize) -> String {
        let earlier = self.scopes[0].earlier.clone();
        let target = if !earlier.is_empty() && self.chance(40) {
            self.pick(&earlier)
        } else {
            let work = self.work();
            let handler = self.node(Open::default(), work);
            let onward = self.edge(handler, String::new());
            self.scopes[0].jumps.push(onward);
            handler
        };
        element(&format!(r#"interrupt to-activity-idref="a{target}""#), self.event(false).0)
    }

    /// Ends in a cycle, or in two that run side by side.
    fn never_end(&mut self, open: Open) {
        let open = self.gather(open);
        let last = self.route(open);
        let forks = self.uses(Feature::Forks, 60);
        self.nodes[last].forks = forks;
        for _ in 0..=usize::from(forks) {
            self.scopes.extend(forks.then(Scope::default));
            let (open, work) = (self.onward(last, String::new()), self.plain_wait());
            let wait = self.node(open, work);
            let open = self.onward(wait, String::new());
            let open = self.sequence(open, 1);
            for edge in self.single(open).edges {
                self.edges[edge].to = wait;
            }
            self.scopes.truncate(1);
        }
        for edge in std::mem::take(&mut self.scope().jumps) {
            self.edges[edge].to = last;
        }
    }

    fn sequence(&mut self, mut open: Open, size: usize) -> Open {
        let goal = self.nodes.len() + size;
        while self.nodes.len() < goal {
            let room = goal - self.nodes.len();
            let node =
                if self.scopes.len() <= MAX_DEPTH && room > 1 && self.uses(Feature::Loops, 15) {
                    self.repetition(open, room / 2)
                } else {
                    let work = self.work();
                    self.node(open, work)
                };
            open = self.split(node, goal.saturating_sub(self.nodes.len() + 1));
        }
        open
    }

    /// Adds a loop, and returns its loop-end.
    fn repetition(&mut self, open: Open, size: usize) -> usize {
        let begin = self.node(open, Work::new("loop-begin-activity", String::new()));
        let list = self.uses(Feature::Lists, 50).then(|| self.list());
        self.scopes.push(Scope { is_loop: true, list, ..Scope::default() });
        let bound = match list {
            Some(list) if !self.uses(Feature::Faults, 15) => format!("{list}.size()"),
            _ => self.rng.u8(1..4).to_string(),
        };
        let mut tests = vec![comparison("Context_Loop.loopCount", "<", &bound)];
        tests.extend(self.chance(20).then(|| self.test(&[])));
        let open = self.split(begin, size);
        let open = self.sequence(open, size.div_ceil(2));
        let open = self.gather(open);
        let end = self.node(open, Work::new("loop-end-activity", String::new()));
        self.scopes.pop();

        let kind = format!(r#"<loop-type name="{}"/>"#, self.pick(&["while", "do-while"]));
        let partner = |node| format!(r#"<block-endpoint-ref activity-id="a{node}"/>"#);
        self.nodes[begin].work.content += &(kind + &condition(&tests) + &partner(end));
        self.nodes[end].work.content += &partner(begin);
        end
    }

    /// Adds the transitions out of `node`, and the block that they open.
    fn split(&mut self, node: usize, room: usize) -> Open {
        let work = self.nodes[node].work.clone();
        let forks = room > 0 && self.scopes.len() <= MAX_DEPTH && self.uses(Feature::Forks, 35);
        let arms = match self.rng.u8(..100) {
            _ if forks => self.rng.usize(2..4),
            ..55 => 1,
            55..85 => 2,
            _ => 3,
        };
        self.nodes[node].forks = forks;
        let recovery = (work.can_fail && arms > 1 && self.uses(Feature::Recovery, 50))
            .then(|| self.rng.usize(..arms - 1));
        let mut all = Open { edges: Vec::new(), are_branches: forks };
        for arm in 0..arms {
            let is_last = arm == arms - 1;
            let is_open =
                if is_last { !self.uses(Feature::Faults, 10) } else { forks && self.chance(60) };
            let condition = match recovery == Some(arm) {
                true => {
                    let failed = comparison("Context_Error.exceptionOccurred", "==", "true");
                    let more = self.chance(30).then(|| self.test(&[]));
                    condition(&Vec::from_iter([failed].into_iter().chain(more)))
                }
                false if is_open => String::new(),
                false => self.condition(&work.facts),
            };
            let open = self.onward(node, condition);
            if arms == 1 {
                return open;
            }
            if !forks && !is_last && self.jump(open.edges[0], &work) {
                continue;
            }
            self.scopes.extend(forks.then(Scope::default));
            let size = self
                .rng
                .usize(usize::from(forks && arm > 0)..=room.div_ceil(arms).max(forks.into()));
            let open = self.sequence(open, size);
            let open = if forks { self.single(open) } else { self.join(open) };
            self.scopes.truncate(self.scopes.len() - usize::from(forks));
            all.edges.extend(open.edges);
        }
        all
    }

    /// Perhaps lets an edge go back or ahead, within its block or out of it.
    fn jump(&mut self, edge: usize, work: &Work) -> bool {
        let own = self.scopes.len() - 1;
        let cancels = own > 0 && self.uses(Feature::Cancelling, 40);
        if !cancels && !self.uses(Feature::Jumps, 35) {
            return false;
        }
        let scope = if cancels { self.rng.usize(..own) } else { own };
        self.edges[edge].cancels = cancels;
        let earlier = self.scopes[scope].earlier.clone();
        match &work.way_back {
            Some(condition) if !earlier.is_empty() && self.uses(Feature::Jumps, 60) => {
                self.edges[edge].to = self.pick(&earlier);
                if !condition.is_empty() {
                    self.edges[edge].condition.clone_from(condition);
                }
            }
            _ => self.scopes[scope].jumps.push(edge),
        }
        true
    }

    /// Closes an open parallel block.
    fn join(&mut self, open: Open) -> Open {
        if !open.are_branches {
            return open;
        }
        let join = self.route(open);
        self.onward(join, String::new())
    }

    /// Takes in the block's jumps that still have no target.
    fn gather(&mut self, open: Open) -> Open {
        let jumps = std::mem::take(&mut self.scope().jumps);
        let mut open = if jumps.is_empty() { open } else { self.join(open) };
        open.edges.extend(jumps);
        open
    }

    /// The one transition by which a branch ends.
    fn single(&mut self, open: Open) -> Open {
        let open = self.gather(open);
        if open.edges.len() == 1 {
            return open;
        }
        let last = self.route(open);
        self.onward(last, String::new())
    }

    fn route(&mut self, open: Open) -> usize {
        self.node(open, Work::new("route-activity", String::new()))
    }

    fn node(&mut self, mut open: Open, mut work: Work) -> usize {
        let node = self.nodes.len();
        if self.chance(40) {
            let jumps = std::mem::take(&mut self.scope().jumps).into_iter();
            let (taken, left): (Vec<_>, _) =
                jumps.partition(|&jump| !open.are_branches || self.edges[jump].cancels);
            open.edges.extend(taken);
            self.scope().jumps = left;
        }
        for edge in open.edges {
            self.edges[edge].to = node;
        }
        if !open.are_branches {
            self.scope().earlier.push(node);
        }
        work.content += &self.sometimes(Feature::Notifications, 12, Self::notification);
        (self.parallel, self.has_task) = (None, false);
        self.written.clear();
        self.nodes.push(Node { work, joins_branches: open.are_branches, forks: false });
        node
    }

    fn edge(&mut self, from: usize, condition: String) -> usize {
        self.edges.push(Edge { from, to: from, condition, cancels: false });
        self.edges.len() - 1
    }

    fn onward(&mut self, from: usize, condition: String) -> Open {
        Open { edges: vec![self.edge(from, condition)], are_branches: false }
    }

    fn scope(&mut self) -> &mut Scope {
        self.scopes.last_mut().expect("the process is a scope")
    }

    fn activity_xml(&self, node: usize) -> String {
        let Node { work, joins_branches, forks } = &self.nodes[node];
        let gate = |name, is_and: bool, count: usize, content| match count {
            0 | 1 => String::new(),
            _ => element(
                &format!(r#"{name} type="{}""#, if is_and { "and" } else { "xor" }),
                content,
            ),
        };
        let incoming = self.edges.iter().filter(|edge| edge.to == node && !edge.cancels);
        let outgoing = self.edges.iter().enumerate().filter(|(_, edge)| edge.from == node);
        let outgoing =
            Vec::from_iter(outgoing.map(|(id, _)| format!(r#"<transition-id idref="t{id}"/>"#)));
        let content = gate("join", *joins_branches, incoming.count(), String::new())
            + &gate("split", *forks, outgoing.len(), outgoing.concat())
            + &work.content;
        format!("\n{}", element(&format!(r#"{} id="a{node}""#, work.element), content))
    }
}
