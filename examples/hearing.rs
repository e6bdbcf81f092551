//! Takes one case through `workflows/hearing.xml`, and prints what happens.

use workflow_runtime::{Error, Observation, Task};

mod hearing {
    workflow_runtime::include_workflow!("workflows/hearing.xml");
}

struct Office;

fn say(text: impl std::fmt::Display) -> Result<(), !> {
    println!("    {text}");
    Ok(())
}

impl hearing::Host for Office {
    type Error = !;

    fn notify_parties(&mut self) -> Result<(), !> {
        say("the parties are notified")
    }

    fn gather_evidence(&mut self) -> Result<(), !> {
        say("the evidence is gathered")
    }

    fn create_task(&mut self, task: Task<'_>) -> Result<i64, !> {
        say(format_args!("new task: {} ({})", task.subject, task.subject.localized("de")))?;
        Ok(1)
    }

    fn assign_task(&mut self, task: i64, target: &str) -> Result<bool, !> {
        say(format_args!("task {task} goes to {target}"))?;
        Ok(true)
    }

    fn close_task(&mut self, task: i64) -> Result<(), !> {
        say(format_args!("task {task} is closed"))
    }

    fn call_duty_judge(&mut self) -> Result<(), !> {
        say("the duty judge is called")
    }

    fn book_room(&mut self, case_id: i64) -> Result<(), !> {
        say(format_args!("a room is booked for case {case_id}"))
    }

    fn arrange_video_call(&mut self) -> Result<(), !> {
        say("a video call is arranged")
    }

    fn close_file(&mut self) -> Result<(), !> {
        say("the file is closed")
    }

    fn observe(&mut self, observation: Observation<'_, !>) {
        println!("{observation}");
    }
}

fn main() -> Result<(), Error<!>> {
    let mut case = hearing::Instance::new(hearing::Input { case_id: 7, case_urgency: 3 });
    case.run(&mut Office)?;
    case.for_each_awaited(|event| println!("\nwaiting for {event}\n"));

    // With urgency 3, transitions 2, 3 and 4 are eligible. Only the first of them is followed.
    case.raise(hearing::Event::HearingScheduled { key: 7 }, &mut Office)?;
    println!("\ncomplete: {}", case.is_complete());
    Ok(())
}
