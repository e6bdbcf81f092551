//! The names in a definition, for programs that ask for them.

use core::fmt;

use crate::LocalizedText;
use crate::support::{u16_at, u32_at};

/// The name, version, activities and transitions of a workflow.
pub struct Definition {
    #[doc(hidden)]
    pub name: &'static str,
    #[doc(hidden)]
    pub version: u32,
    /// Behind a function, or LLVM walks all of them again for each step of the machine.
    #[doc(hidden)]
    pub names: fn() -> &'static Names,
    /// The source and the target of each transition, as little-endian 16-bit positions.
    #[doc(hidden)]
    pub transition_ends: &'static [u8],
    /// The names of the data that faults refer to by position.
    #[doc(hidden)]
    pub fault_subjects: &'static [&'static str],
}

#[doc(hidden)]
pub struct Names {
    pub activity_ids: Ids,
    /// Ends with the last activity that has a name.
    pub activity_names: &'static [&'static [(&'static str, &'static str)]],
    pub transition_ids: Ids,
}

/// Two literals cost the compiler far less than one for each id.
#[doc(hidden)]
pub struct Ids {
    /// Each id, with a space after it.
    pub text: &'static str,
    /// Where each begins and where the text ends, as little-endian 32-bit offsets.
    pub starts: &'static [u8],
}

impl Ids {
    pub(crate) const NONE: Self = Self { text: "", starts: &[] };

    fn get(&self, index: usize) -> Option<&'static str> {
        let (start, next) = (u32_at(self.starts, index)?, u32_at(self.starts, index + 1)?);
        self.text.get(start as usize..next.checked_sub(1)? as usize)
    }
}

impl Definition {
    /// The name of the process.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The version of the process; 1 where the definition gives none.
    pub const fn version(&self) -> u32 {
        self.version
    }

    /// The activities, in the declared order.
    pub fn activities(&'static self) -> impl Iterator<Item = ActivityRef> {
        let ids = &(self.names)().activity_ids;
        (0..=u16::MAX).map_while(|index| ids.get(index.into()).map(|_| self.activity(index)))
    }

    #[doc(hidden)]
    #[inline]
    pub const fn activity(&'static self, index: u16) -> ActivityRef {
        ActivityRef { definition: self, index }
    }

    #[doc(hidden)]
    #[inline]
    pub const fn transition(&'static self, index: usize) -> TransitionRef {
        TransitionRef { definition: self, index }
    }
}

impl fmt::Debug for Definition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} v{}", self.name.escape_debug(), self.version)
    }
}

/// An activity of any workflow. Each generated `Activity` converts to it and compares with it.
#[derive(Clone, Copy)]
pub struct ActivityRef {
    definition: &'static Definition,
    index: u16,
}

impl ActivityRef {
    /// The workflow that it belongs to.
    pub const fn definition(self) -> &'static Definition {
        self.definition
    }

    /// The id in the definition.
    pub fn id(self) -> &'static str {
        (self.definition.names)().activity_ids.get(usize::from(self.index)).unwrap_or_default()
    }

    /// The English name, or else the first, or else the id.
    pub fn name(self) -> &'static str {
        self.name_in("en")
    }

    /// The name for a locale such as `de_AT`, with the fallback of [`LocalizedText::get`].
    pub fn name_in(self, locale: &str) -> &'static str {
        match (self.definition.names)().activity_names.get(usize::from(self.index)) {
            None | Some([]) => self.id(),
            Some(translations) => LocalizedText::new(translations).get(locale),
        }
    }
}

impl PartialEq for ActivityRef {
    fn eq(&self, other: &Self) -> bool {
        core::ptr::eq(self.definition, other.definition) && self.index == other.index
    }
}

impl Eq for ActivityRef {}

impl fmt::Debug for ActivityRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.definition.name.escape_debug(), self.id().escape_debug())
    }
}

impl fmt::Display for ActivityRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A transition of any workflow.
#[derive(Clone, Copy)]
pub struct TransitionRef {
    definition: &'static Definition,
    index: usize,
}

impl TransitionRef {
    /// The id in the definition.
    pub fn id(self) -> &'static str {
        (self.definition.names)().transition_ids.get(self.index).unwrap_or_default()
    }

    /// The activity that it leaves.
    pub fn from(self) -> ActivityRef {
        self.end(0)
    }

    /// The activity that it leads to.
    pub fn to(self) -> ActivityRef {
        self.end(1)
    }

    fn end(self, which: usize) -> ActivityRef {
        let end = u16_at(self.definition.transition_ends, 2 * self.index + which);
        self.definition.activity(end.unwrap_or_default())
    }
}

impl fmt::Debug for TransitionRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.definition.name.escape_debug(), self.id().escape_debug())
    }
}
