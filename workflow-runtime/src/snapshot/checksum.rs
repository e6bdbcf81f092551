//! A checksum over what a snapshot says, whatever its format and the order of its fields.

use core::fmt::{self, Write};

use crate::Value;

/// 32-bit FNV-1a.
#[derive(Clone, Copy, PartialEq)]
pub struct Checksum(pub u32);

impl Checksum {
    pub const EMPTY: Self = Self(0x811c_9dc5);

    fn add(self, bytes: &[u8]) -> Self {
        Self(
            bytes
                .iter()
                .fold(self.0, |sum, &byte| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193)),
        )
    }

    pub fn of(value: Value<'_>) -> Self {
        let mut sum = Self::EMPTY;
        // Writing to a checksum cannot fail.
        let _ = match value {
            Value::Float(value) => write!(sum, "{}", value.to_bits()),
            Value::Double(value) => write!(sum, "{}", value.to_bits()),
            #[cfg(feature = "dates")]
            Value::DateTime(moment) => write!(sum, "{moment:.9}"),
            value => write!(sum, "{value}"),
        };
        sum
    }

    /// With the next item of a list.
    pub fn then(self, item: Self) -> Self {
        self.add(&item.0.to_le_bytes())
    }

    /// With one more field of a record.
    pub fn with(self, name: &str, value: Self) -> Self {
        Self(self.0.wrapping_add(value.add(name.as_bytes()).0))
    }
}

impl Write for Checksum {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        *self = self.add(text.as_bytes());
        Ok(())
    }
}
