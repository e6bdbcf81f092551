//! smlang's ordered guards, with each call as the transition's action.

use crate::choice::{Event, Input, Steps};
use crate::peers::on_smlang;
use crate::tally::Tally;

smlang::statemachine! {
    temporary_context: &mut Tally,
    derive_events: [Clone, Copy],
    transitions: {
        *Reading + Read(u32) [is_low] / low = Done,
        Reading + Read(u32) [is_medium] / medium = Done,
        Reading + Read(u32) [is_high] / high = Done,
        Reading + Read(u32) / extreme = Done,
    },
}

pub struct Context {
    value: u32,
}

impl StateMachineContext for Context {
    #[inline]
    fn is_low(&self, _: &mut Tally, value: &u32) -> Result<bool, ()> {
        Ok(*value < 250)
    }

    #[inline]
    fn is_medium(&self, _: &mut Tally, value: &u32) -> Result<bool, ()> {
        Ok(*value < 500)
    }

    #[inline]
    fn is_high(&self, _: &mut Tally, value: &u32) -> Result<bool, ()> {
        Ok(*value < 750)
    }

    #[inline]
    fn low(&mut self, host: &mut Tally, value: u32) -> Result<(), ()> {
        self.value = value;
        host.low();
        Ok(())
    }

    #[inline]
    fn medium(&mut self, host: &mut Tally, value: u32) -> Result<(), ()> {
        self.value = value;
        host.medium();
        Ok(())
    }

    #[inline]
    fn high(&mut self, host: &mut Tally, value: u32) -> Result<(), ()> {
        self.value = value;
        host.high();
        Ok(())
    }

    #[inline]
    fn extreme(&mut self, host: &mut Tally, value: u32) -> Result<(), ()> {
        self.value = value;
        host.extreme();
        Ok(())
    }
}

pub fn translate(event: &Event) -> Events {
    match *event {
        Event::SensorRead { value } => Events::Read(value),
    }
}

on_smlang!(|_, _| Context { value: 0 }, complete: States::Done);
