//! Two reviewers work in parallel, and the first rejection closes the other's task.

use reviewers::{Event, Input, Instance};
use workflow_runtime::{Error, Task};

mod reviewers {
    workflow_runtime::include_workflow!("workflows/reviewers.xml");
}

#[derive(Default)]
struct Journal {
    tasks: i64,
    log: Vec<String>,
}

impl reviewers::Host for Journal {
    type Error = !;

    fn create_task(&mut self, task: Task<'_>) -> Result<i64, !> {
        self.tasks += 1;
        self.log.push(format!("task {}: {}", self.tasks, task.subject));
        Ok(self.tasks)
    }

    fn close_task(&mut self, task: i64) -> Result<(), !> {
        self.log.push(format!("task {task} closed"));
        Ok(())
    }

    fn publish(&mut self, title: &str) -> Result<(), !> {
        self.log.push(format!("published {title}"));
        Ok(())
    }

    fn decline(&mut self, title: &str) -> Result<(), !> {
        self.log.push(format!("declined {title}"));
        Ok(())
    }
}

fn review(verdicts: impl IntoIterator<Item = Event>) -> Result<Vec<String>, Error<!>> {
    let mut journal = Journal::default();
    let mut paper = Instance::new(Input {
        paper_title: "On Joins".into(),
        paper_first: "north".into(),
        paper_second: "south".into(),
    });
    paper.run(&mut journal)?;
    for verdict in verdicts {
        paper.raise(verdict, &mut journal)?;
    }
    Ok(journal.log)
}

fn main() -> Result<(), Error<!>> {
    let approval = |key: &str| Event::ReviewApproved { key: key.into() };
    println!("both approve: {:#?}", review([approval("south"), approval("north")])?);
    println!("south rejects: {:#?}", review([Event::ReviewRejected { key: "south".into() }])?);
    Ok(())
}

#[test]
fn the_first_rejection_closes_the_other_task() {
    let log = review([Event::ReviewRejected { key: "south".into() }]).unwrap();
    assert_eq!(log[2..], ["task 2 closed", "task 1 closed", "declined On Joins"]);
}

#[test]
fn each_reviewer_approves_once() {
    let approval = |key: &str| Event::ReviewApproved { key: key.into() };
    let log = review([approval("south"), approval("north")]).unwrap();
    assert_eq!(log[2..], ["task 2 closed", "task 1 closed", "published On Joins"]);
    assert_eq!(review([approval("south"), approval("south")]), Err(Error::NotAwaited));
}
