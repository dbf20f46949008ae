//! Live cells as a packed list of runs.
//!
//! Runs are maximal and in row-major order. Each is a few variable-length numbers that lead on
//! from the end of the run before, so a soup takes two bytes a run, any pattern about as much as
//! its RLE, and moving the whole list changes no byte:
//!
//! ```text
//! in the same row:  dead cells skipped (never 0), length
//! in a new row:     0, rows down, columns across (zigzag, wrapping), length
//! ```

use alloc::{collections::TryReserveError, vec::Vec};
use core::slice;

use crate::base::error::Error;
use crate::base::fallible;
use crate::base::geometry::{Rect, Run};

/// The 0 and three numbers of 64 bits, at 7 bits a byte.
const MAX_ENTRY_BYTES: usize = 31;

#[derive(Clone, Default, PartialEq, Eq)]
pub struct RunList {
    bytes: Vec<u8>,
    first_cell: (i64, i64),
    bounds: Option<Rect>,
    population: u128,
}

impl RunList {
    /// Packs runs that may overlap and come in any order.
    pub fn from_unordered(mut runs: Vec<Run>) -> Result<Self, Error> {
        runs.sort_unstable_by_key(|run| (run.y, run.x));
        let mut builder = Builder::default();
        runs.into_iter().try_for_each(|run| builder.push(run))?;
        builder.finish()
    }

    pub fn try_clone(&self) -> Result<Self, Error> {
        Ok(Self { bytes: fallible::copy(&self.bytes)?, ..*self })
    }

    #[cfg(feature = "std")]
    pub fn memory(&self) -> usize {
        self.bytes.capacity()
    }

    pub fn population(&self) -> u128 {
        self.population
    }

    pub fn bounding_box(&self) -> Option<Rect> {
        self.bounds
    }

    /// Puts the bounding box's top left at (`x`, `y`). The caller has checked the range.
    pub fn move_to(&mut self, x: i64, y: i64) {
        if let Some(bounds) = &mut self.bounds {
            self.first_cell = (x.wrapping_add(self.first_cell.0.wrapping_sub(bounds.x)), y);
            (bounds.x, bounds.y) = (x, y);
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Run> + '_ {
        Runs { bytes: self.bytes.iter(), end: self.first_cell.0, y: self.first_cell.1 }
    }
}

struct Runs<'a> {
    bytes: slice::Iter<'a, u8>,
    /// Just past the run before.
    end: i64,
    y: i64,
}

impl Iterator for Runs<'_> {
    type Item = Run;

    #[inline(always)]
    fn next(&mut self) -> Option<Run> {
        let mut skip = take(&mut self.bytes)?;
        if skip == 0 {
            self.y = self.y.wrapping_add_unsigned(take(&mut self.bytes)?);
            let zigzag = take(&mut self.bytes)?;
            skip = (zigzag >> 1) ^ (zigzag & 1).wrapping_neg();
        }
        let (x, len) = (self.end.wrapping_add_unsigned(skip), take(&mut self.bytes)?);
        self.end = x.wrapping_add_unsigned(len);
        Some(Run { x, y: self.y, len })
    }
}

/// Makes a [`RunList`] from runs in row-major order, joining those that touch.
pub struct Builder {
    list: RunList,
    /// The latest run, whose length is not written yet since it may still grow.
    open: Run,
    left: i64,
    right: i64,
}

impl Default for Builder {
    fn default() -> Self {
        let open = Run { x: 0, y: 0, len: 0 };
        Self { list: RunList::default(), open, left: i64::MAX, right: i64::MIN }
    }
}

impl Builder {
    /// Adds a run of at least one cell.
    #[inline(always)]
    pub fn push(&mut self, run: Run) -> Result<(), TryReserveError> {
        self.list.bytes.try_reserve(MAX_ENTRY_BYTES)?;
        let ahead = run.x.wrapping_sub(self.open.x) as u64;
        if run.y != self.open.y || self.open.len == 0 {
            self.start_row(run);
        } else if ahead <= self.open.len {
            self.open.len = self.open.len.max(ahead + run.len);
        } else {
            self.close_run();
            put(&mut self.list.bytes, ahead - self.open.len);
            self.open = run;
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<RunList, Error> {
        if self.open.len > 0 {
            self.list.bytes.try_reserve(MAX_ENTRY_BYTES)?;
            self.close_row();
            let top_left = (self.left, self.list.first_cell.1);
            self.list.bounds = Some(Rect::spanning(top_left, (self.right, self.open.y)));
        }
        Ok(self.list)
    }

    fn start_row(&mut self, run: Run) {
        if self.open.len == 0 {
            self.list.first_cell = (run.x, run.y);
            self.open = Run { len: 0, ..run };
        } else {
            self.close_row();
        }
        let across = run.x.wrapping_sub(self.open.x).wrapping_sub_unsigned(self.open.len);
        for number in [0, run.y.abs_diff(self.open.y), ((across << 1) ^ (across >> 63)) as u64] {
            put(&mut self.list.bytes, number);
        }
        self.left = self.left.min(run.x);
        self.open = run;
    }

    fn close_row(&mut self) {
        self.close_run();
        self.right = self.right.max(self.open.x.wrapping_add_unsigned(self.open.len - 1));
    }

    #[inline(always)]
    fn close_run(&mut self) {
        put(&mut self.list.bytes, self.open.len);
        self.list.population += u128::from(self.open.len);
    }
}

/// Seven bits a byte, lowest first; the top bit says that more follow.
#[inline(always)]
fn put(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

#[inline(always)]
fn take(bytes: &mut slice::Iter<'_, u8>) -> Option<u64> {
    let mut byte = *bytes.next()?;
    let (mut number, mut shift) = (u64::from(byte & 0x7f), 0);
    while byte >= 0x80 {
        (byte, shift) = (*bytes.next()?, shift + 7);
        number |= u64::from(byte & 0x7f) << shift;
    }
    Some(number)
}
