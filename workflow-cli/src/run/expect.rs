//! The `expect` commands.

use std::collections::BTreeSet;

use workflow_sim::{Site, Status};

use super::console::Problem;
use super::form::{self, Form};
use super::session::Session;
use super::step::Expectation;
use super::{data, methods, narrate};
use crate::notation::list;
use crate::terminal::count;

impl Session<'_> {
    pub fn expect(&mut self, expectation: Expectation) -> Result<(), Problem> {
        let status = self.instance.status();
        let holds = match expectation {
            Expectation::Complete => status == Status::Complete,
            Expectation::Aborted => status == Status::Aborted,
            Expectation::Waiting(activities) => self.are(&activities, &self.instance.waiting())?,
            Expectation::Parked(activities) => {
                self.is_failure_expected = self.are(&activities, &self.instance.parked())?;
                self.is_failure_expected
            }
            Expectation::Called(methods) => return self.expect_calls(&methods),
            Expectation::Data(assignments) => return self.expect_data(&assignments),
        };
        holds.ok_or_else(|| unexpected(&format!("the process is {}", self.state())))
    }

    /// Whether the names or ids are those of exactly these activities.
    fn are(&self, names: &[String], sites: &BTreeSet<Site>) -> Result<bool, String> {
        let program = self.host.program;
        let spellings = |site: Site| {
            let id = &program.workflows[site.workflow].graph.nodes[site.activity].id;
            [narrate::activity(program, site), id.clone()]
        };
        let all = program.workflows.iter().flat_map(|(workflow, it)| {
            it.graph.nodes.ids().map(move |activity| Site { workflow, activity })
        });
        let known: BTreeSet<_> = all.flat_map(spellings).collect();
        if let Some(name) = names.iter().find(|&name| !known.contains(name)) {
            return Err(form::unknown("activity", name, known.iter().map(String::as_str)));
        }
        let actual: Vec<_> = sites.iter().copied().map(spellings).collect();
        Ok(names.iter().all(|name| actual.iter().any(|site| site.contains(name)))
            && actual.iter().all(|site| names.iter().any(|name| site.contains(name))))
    }

    fn expect_calls(&mut self, names: &[String]) -> Result<(), Problem> {
        let program = self.host.program;
        let expected = names.iter().map(|name| methods::named(program, name));
        let expected = expected.collect::<Result<Vec<_>, _>>()?;
        let calls = std::mem::take(&mut self.host.calls);
        if calls.len() == expected.len()
            && calls.iter().zip(expected).all(|(call, meant)| meant.contains(call))
        {
            Ok(())
        } else if calls.is_empty() {
            Err(unexpected("nothing was called"))
        } else {
            let calls = list(calls.iter().map(|&call| methods::name(program, call)));
            Err(unexpected(&format!("the calls were {calls}")))
        }
    }

    fn expect_data(&self, assignments: &[String]) -> Result<(), Problem> {
        let mut form = Form::default();
        form.fill(&data::slots(self.workflow), assignments)?;
        let data = self.instance.data();
        for (id, object) in self.workflow.objects.iter() {
            let (name, length) = (&object.name, data.list(id).len());
            if form.emptied.contains(name) && form.lengths[name] != length {
                return Err(unexpected(&format!("`{name}` has {}", count(length, "item"))));
            }
        }
        let entries = data::entries(self.workflow, data);
        for (name, expected) in &form.values {
            match entries.iter().find(|(known, _)| known == name).and_then(|&(_, it)| it) {
                Some(actual) if actual == expected => {}
                Some(actual) => return Err(unexpected(&format!("`{name}` is {actual}"))),
                None => return Err(unexpected(&format!("`{name}` has no value"))),
            }
        }
        Ok(())
    }
}

fn unexpected(fact: &str) -> Problem {
    Problem::Unexpected(format!("not as expected: {fact}"))
}
