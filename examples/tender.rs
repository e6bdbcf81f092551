//! A parent with a parallel activity, and a child process with a decision.

use tender::{BidsItem, Event, Input, Instance, RulingAnswer};
use workflow_runtime::{Error, Task};

mod tender {
    workflow_runtime::include_workflow!("workflows/tender.xml", subflows("workflows/award.xml"));
}

/// One host serves the parent and the child.
#[derive(Default)]
struct Council {
    tasks: i64,
}

impl tender::Host for Council {
    type Error = !;

    fn create_task(&mut self, task: Task<'_>) -> Result<i64, !> {
        self.tasks += 1;
        println!("task {}: {}", self.tasks, task.subject);
        if let Some(question) = task.question {
            println!("  it asks: {}", question.text);
        }
        Ok(self.tasks)
    }

    fn assign_task(&mut self, task: i64, target: &str) -> Result<bool, !> {
        println!("task {task} goes to {target}");
        Ok(true)
    }

    fn close_task(&mut self, task: i64) -> Result<(), !> {
        println!("task {task} is closed");
        Ok(())
    }

    fn sign_contract(&mut self, title: &str) -> Result<(), !> {
        println!("the contract for {title} is signed");
        Ok(())
    }
}

fn hold(answer: RulingAnswer) -> Result<Instance, Error<!>> {
    let bids = ["Stone", "Steel"].map(|bidder| BidsItem { bidder: bidder.into(), score: None });
    let mut tender = Instance::new(Input { tender_title: "the bridge".into(), bids: bids.into() });
    let council = &mut Council::default();
    tender.run(council)?;
    tender.raise(Event::BidScored { key: 2, score: 80 }, council)?;
    tender.raise(Event::BidScored { key: 1, score: 65 }, council)?;
    tender.raise(Event::RulingDecided { key: 3, answer }, council)?;
    Ok(tender)
}

fn main() -> Result<(), Error<!>> {
    let tender = hold(RulingAnswer::Award)?;
    println!("{:?}\n{:?}", tender.bids(), tender.output());
    Ok(())
}

#[test]
fn the_scores_and_the_ruling_reach_the_parent() {
    for (answer, awarded) in [(RulingAnswer::Award, true), (RulingAnswer::Withdraw, false)] {
        let tender = hold(answer).unwrap();
        assert_eq!(
            tender.bids().iter().map(|bid| bid.score).collect::<Vec<_>>(),
            [Some(65), Some(80)]
        );
        assert_eq!(tender.output(), Some(tender::Output { tender_awarded: Some(awarded) }));
    }
}
