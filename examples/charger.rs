//! Drives `workflows/charger.xml` through a full cell, a silent sensor, the time limit and faults.

use charger::{Activity, Event, Instance};
use workflow_runtime::{Error, Time};

mod charger {
    workflow_runtime::include_workflow!("workflows/charger.xml");
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Power {
    #[default]
    Off,
    Charging,
    Cut,
}

#[derive(Default)]
struct Board {
    millis: u64,
    power: Power,
}

impl charger::Host for Board {
    type Error = !;

    fn enable_charger(&mut self) -> Result<(), !> {
        self.power = Power::Charging;
        Ok(())
    }

    fn disable_charger(&mut self) -> Result<(), !> {
        self.power = Power::Off;
        Ok(())
    }

    fn cut_power(&mut self) -> Result<(), !> {
        self.power = Power::Cut;
        Ok(())
    }

    fn now(&mut self) -> Time {
        Time::from_millis(self.millis)
    }
}

/// What happens to the charger next.
#[derive(Clone, Copy)]
enum Step {
    Raise(Event),
    Pass(u64),
}

use Step::{Pass, Raise};

const INSERT: Step = Raise(Event::CellInserted);
const FAULT: Step = Raise(Event::HwFault);

fn sample(millivolts: u16) -> Step {
    Raise(Event::AdcSample { millivolts })
}

fn stories() -> [(&'static str, Vec<Step>); 7] {
    let half_an_hour = [Pass(40), sample(3_900)].repeat(45_000);
    [
        ("a full cell", vec![INSERT, Pass(49), sample(4_100), Pass(49), sample(4_200)]),
        ("a silent sensor", vec![INSERT, sample(3_900), Pass(50)]),
        ("the time limit", [&[INSERT], &half_an_hour[..half_an_hour.len() - 1]].concat()),
        ("a fault while idle", vec![FAULT]),
        ("a fault while charging", vec![INSERT, sample(3_900), FAULT]),
        ("a fault while latched", vec![FAULT, FAULT]),
        ("a reset after a fault", vec![INSERT, FAULT, Raise(Event::HwReset), INSERT]),
    ]
}

fn play(steps: &[Step]) -> Result<(Power, Vec<Activity>), Error<!>> {
    let (mut charger, mut board) = (Instance::new(charger::Input {}), Board::default());
    charger.run(&mut board)?;
    for &step in steps {
        match step {
            Raise(event) => charger.raise(event, &mut board)?,
            Pass(millis) => {
                board.millis += millis;
                charger.run(&mut board)?;
            }
        }
    }
    Ok((board.power, charger.active().collect()))
}

fn main() -> Result<(), Error<!>> {
    for (story, steps) in stories() {
        let (power, active) = play(&steps)?;
        println!("after {story}: power {power:?}, at {active:?}");
    }
    println!("an instance has {} bytes", size_of::<Instance>());
    Ok(())
}

#[test]
fn each_story_ends_as_the_definition_says() {
    let expected = [
        (Power::Off, vec![Activity::Idle]),
        (Power::Cut, vec![Activity::Latched]),
        (Power::Off, vec![Activity::Idle]),
        (Power::Cut, vec![Activity::Latched]),
        (Power::Cut, vec![Activity::Latched]),
        (Power::Cut, vec![Activity::Latched]),
        (Power::Charging, vec![Activity::Measure, Activity::TimeLimit]),
    ];
    assert_eq!(stories().map(|(_, steps)| play(&steps).unwrap()), expected);
}

#[test]
fn the_instance_is_no_larger_than_a_hand_written_one() {
    #[allow(dead_code)]
    enum State {
        Idle,
        Charging { next_sample: Time, limit: Time },
        Latched,
    }
    assert!(size_of::<Instance>() <= size_of::<State>());
}
