//! Tables of little-endian numbers. One byte string costs the compiler far less than a literal for
//! each entry.

#[inline(always)]
pub fn u16_at(table: &[u8], index: usize) -> Option<u16> {
    table.as_chunks().0.get(index).copied().map(u16::from_le_bytes)
}

#[inline(always)]
pub fn u32_at(table: &[u8], index: usize) -> Option<u32> {
    table.as_chunks().0.get(index).copied().map(u32::from_le_bytes)
}

/// The two entries of a row, each read with `at`.
#[inline(always)]
pub fn pair<T>(at: fn(&[u8], usize) -> Option<T>, table: &[u8], row: usize) -> Option<(T, T)> {
    let second = at(table, 2 * row + 1)?;
    Some((at(table, 2 * row)?, second))
}
