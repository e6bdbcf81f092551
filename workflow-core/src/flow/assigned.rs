//! Proves that attributes have values where they are read.
//!
//! An attribute never loses its value, so it has one wherever each path has written it, has read
//! it without failing, or has found that it is not nothing.

use super::walk::postorder;
use super::{Effect, StepId, Steps};
use crate::diagnostic::Span;
use crate::lean::{LeanIterator, LeanVec};
use crate::map::Map;
use crate::model::{AttributeId, Formula, InterruptId, Operand, Origin, Place, Workflow};
use crate::table::Table;

/// One bit for each of the attributes that are followed together.
type Bits = u128;

/// How many times a step may be visited, in all. What is left then is not proved.
const BUDGET: usize = 8_000_000;

/// The reads of a workflow that cannot fail for want of a value.
pub struct Assigned {
    from_the_start: Table<AttributeId, bool>,
    proved: Map<(Span, AttributeId), bool>,
}

impl Assigned {
    pub fn of(workflow: &Workflow) -> Self {
        let from_the_start = workflow.attributes.map(|attribute| attribute.origin != Origin::Unset);
        let mut proved = Map::new();
        if from_the_start.values().any(|is_set| !is_set) {
            let steps = Steps::of(workflow);
            let uses = steps.all.iter().filter_map(|(id, step)| match step.effect {
                Effect::Read(place) | Effect::Probe(place) if starts_unset(workflow, &place) => {
                    Some((id, place))
                }
                _ => None,
            });
            let uses = uses.collect_vec();
            // One reference can be read at several steps, as the condition of a loop is.
            for (_, place) in &uses {
                proved.insert((place.span, place.attribute), true);
            }
            for (_, place) in steps.unproved(&uses) {
                proved.insert((place.span, place.attribute), false);
            }
        }
        Self { from_the_start, proved }
    }

    /// Whether this reference to a plain attribute finds a value on every run.
    pub fn is_set(&self, place: &Place) -> bool {
        let key = (place.span, place.attribute);
        place.index.is_none()
            && (self.from_the_start[place.attribute] || self.proved.get(&key) == Some(&true))
    }
}

/// Whether a place is a plain attribute that has no value at first.
pub fn starts_unset(workflow: &Workflow, place: &Place) -> bool {
    place.index.is_none() && workflow.attributes[place.attribute].origin == Origin::Unset
}

/// The key of an interrupt, if that cannot fire until the key has been given a value.
pub fn unset_key(workflow: &Workflow, interrupt: InterruptId) -> Option<Place> {
    match workflow.interrupts[interrupt].key.as_ref()?.operand {
        Operand::Place(place) if starts_unset(workflow, &place) => Some(place),
        _ => None,
    }
}

impl Effect<'_> {
    /// The attribute that has a value once this has happened.
    pub fn assures(&self) -> Option<AttributeId> {
        match self {
            Self::Read(place)
            | Self::Found(place)
            | Self::Write(place, _)
            | Self::Test { test: Formula::IsNothing(place), holds: false, .. } => {
                Some(place.attribute)
            }
            _ => None,
        }
    }
}

impl Steps<'_> {
    /// Those of `uses` whose attribute is not proved to have a value before their step.
    pub fn unproved(&self, uses: &[(StepId, Place)]) -> Vec<(StepId, Place)> {
        let mut uses = uses.to_vec();
        uses.order_by_key(|(_, place)| place.attribute);
        let by_attribute = uses.chunk_by(|a, b| a.1.attribute == b.1.attribute).collect_vec();

        let mut seen = self.all.filled(false);
        let mut order = postorder(self.start, &mut seen, |id| self.all[id].after.iter().copied());
        order.reverse();

        // Where each attribute is given a value, by its position among those in question.
        let mut assuring = vec![Vec::new(); by_attribute.len()];
        for (id, step) in self.all.iter() {
            if let Some(attribute) = step.effect.assures()
                && let Ok(position) =
                    by_attribute.binary_search_by_key(&attribute, |uses| uses[0].1.attribute)
            {
                assuring[position].push(id);
            }
        }

        let mut budget = BUDGET;
        let mut unproved = Vec::new();
        let size = Bits::BITS as usize;
        for (batch, assuring) in by_attribute.chunks(size).zip(assuring.chunks(size)) {
            let after = self.propagate(&order, assuring, &mut budget);
            for (bit, uses) in batch.iter().enumerate() {
                unproved.push_all(uses.iter().copied().filter(|&(step, _)| {
                    after.as_ref().is_none_or(|after| self.before(step, after) & 1 << bit == 0)
                }));
            }
        }
        unproved
    }

    /// The attributes that have a value after each step, unless the budget runs out.
    fn propagate(
        &self,
        order: &[StepId],
        assuring: &[Vec<StepId>],
        budget: &mut usize,
    ) -> Option<Table<StepId, Bits>> {
        *budget = budget.checked_sub(order.len())?;
        let mut assured = self.all.filled::<Bits>(0);
        for (bit, steps) in assuring.iter().enumerate() {
            for &step in steps {
                assured[step] = 1 << bit;
            }
        }
        let mut after = self.all.filled(Bits::MAX);
        loop {
            *budget = budget.checked_sub(order.len())?;
            let mut changed = false;
            for &step in order {
                let bits = self.before(step, &after) | assured[step];
                changed |= std::mem::replace(&mut after[step], bits) != bits;
            }
            if !changed {
                return Some(after);
            }
        }
    }

    fn before(&self, id: StepId, after: &Table<StepId, Bits>) -> Bits {
        let step = &self.all[id];
        match (&step.effect, step.before.as_slice()) {
            (_, &[only]) => after[only],
            _ if id == self.start => 0,
            (Effect::Join, all) => all.iter().fold(0, |bits, &from| bits | after[from]),
            (_, any) => any.iter().fold(Bits::MAX, |bits, &from| bits & after[from]),
        }
    }
}
