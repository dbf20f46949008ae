//! One thread's counts of objects.
//!
//! A census is slow, and the same few clusters turn up again and again. So the objects in each
//! shape of cluster are found once and cached.

use alloc::{string::String, vec::Vec};

use hashbrown::HashMap;

use super::general_path::MAX_MEMORY;
use super::totals::{MAX_SAMPLES, ObjectTotal};
use crate::analysis::budget::Budget;
use crate::analysis::census::{self, Census, Depth};
use crate::analysis::runner::World;
use crate::base::error::Error;
use crate::base::fallible;
use crate::base::geometry::{Point, Rect, set_bits};
use crate::model::grid::Grid;
use crate::model::rule::Rule;

/// The cache is emptied when its shapes have this many rows in all, which is about 10 MiB. The
/// figure was chosen for that memory, not for speed.
const MAX_CACHED_ROWS: usize = 1 << 19;

pub(super) struct ObjectCounter {
    /// It starts at generation 0, since shapes are added only in even generations.
    world: World,
    pub totals: Vec<ObjectTotal>,
    /// Each apgcode's index in `totals`.
    indices: HashMap<String, usize>,
    /// The indices of the objects in each shape.
    shapes: HashMap<Vec<u64>, Vec<usize>>,
    cached_rows: usize,
    /// The objects of the present soup. They are counted only once the soup is known to have
    /// settled.
    pending: Vec<usize>,
    /// The counts of `totals` at the last call of [`save_counts`](Self::save_counts).
    saved_counts: Vec<u64>,
}

impl ObjectCounter {
    pub fn new(rule: Rule) -> Self {
        let (totals, indices, shapes, pending) = Default::default();
        let world = World::new(Grid::Plane, rule, 0);
        Self { world, totals, indices, shapes, cached_rows: 0, pending, saved_counts: Vec::new() }
    }

    /// Adds the objects in a cluster to those of the present soup. The cluster must repeat, and is
    /// given as a word for each row. Returns `false` if one of its objects has no apgcode.
    #[inline]
    pub fn add_shape(&mut self, rows: &[u64], budget: &mut Budget<'_>) -> Result<bool, Error> {
        let Some(objects) = self.shapes.get(rows) else { return self.add_new_shape(rows, budget) };
        objects.iter().try_for_each(|&object| fallible::push(&mut self.pending, object))?;
        Ok(true)
    }

    /// [`add_shape`](Self::add_shape) for a shape that is not in the cache. Rotating or reflecting
    /// it by a symmetry of the rule does not change its objects, so only one orientation of each
    /// shape needs a census.
    #[cold]
    fn add_new_shape(&mut self, rows: &[u64], budget: &mut Budget<'_>) -> Result<bool, Error> {
        let (least, start) = (self.canonical_shape(rows)?, self.pending.len());
        let is_known = if least == rows {
            self.add_by_census(rows, budget)?
        } else {
            self.add_shape(&least, budget)?
        };
        if !is_known {
            self.pending.truncate(start);
            return Ok(false);
        }
        if self.cached_rows >= MAX_CACHED_ROWS {
            self.shapes.clear();
            self.cached_rows = 0;
        }
        self.cached_rows += rows.len();
        let objects = fallible::copy(&self.pending[start..])?;
        fallible::insert(&mut self.shapes, fallible::copy(rows)?, objects)?;
        Ok(true)
    }

    /// The least of the shape's orientations under the rule's symmetries.
    fn canonical_shape(&self, rows: &[u64]) -> Result<Vec<u64>, Error> {
        let (cells, mut least) = (cells_of(rows)?, fallible::copy(rows)?);
        for isometry in self.world.rule.symmetries() {
            let turned = || cells.iter().map(|&cell| isometry.apply(cell));
            // Turning hexagons can make a shape wider.
            let Some(Rect { x: left, y: top, cols: ..=64, rows }) = Rect::around(turned()) else {
                continue;
            };
            let mut shape = fallible::filled(0, rows as usize)?;
            turned().for_each(|(x, y)| shape[(y - top) as usize] |= 1 << (x - left));
            least = least.min(shape);
        }
        Ok(least)
    }

    fn add_by_census(&mut self, rows: &[u64], budget: &mut Budget<'_>) -> Result<bool, Error> {
        let cells = cells_of(rows)?;

        let keep_going = &mut budget.for_inner_work(u64::MAX);
        let budget = &mut Budget::new(MAX_MEMORY, keep_going);
        self.add_census(&census::of_listed(&cells, self.world, Depth::Thorough, budget)?)
    }

    /// Adds the objects of a census that have an apgcode, and returns whether all of them do.
    pub fn add_census(&mut self, census: &Census) -> Result<bool, Error> {
        let apgcodes = || census.objects().iter().map(|object| object.apgcode());
        apgcodes().flatten().try_for_each(|apgcode| self.add_code(apgcode))?;
        Ok(apgcodes().all(|apgcode| apgcode.is_some()))
    }

    /// Adds one object to those of the present soup.
    pub fn add_code(&mut self, apgcode: &str) -> Result<(), Error> {
        let index = self.index_of(apgcode)?;
        fallible::push(&mut self.pending, index)
    }

    fn index_of(&mut self, apgcode: &str) -> Result<usize, Error> {
        if let Some(&index) = self.indices.get(apgcode) {
            return Ok(index);
        }
        let (index, samples) = (self.totals.len(), fallible::with_capacity(MAX_SAMPLES)?);
        let total = ObjectTotal::new(fallible::concat(&[apgcode])?, 0, samples);
        fallible::push(&mut self.totals, total)?;
        fallible::insert(&mut self.indices, fallible::concat(&[apgcode])?, index)?;
        Ok(index)
    }

    pub fn discard_pending(&mut self) {
        self.pending.clear();
    }

    /// Counts the pending objects as those of soup number `soup`. Soups must come in rising order.
    pub fn count_pending(&mut self, soup: u64) {
        for index in self.pending.drain(..) {
            let total = &mut self.totals[index];
            total.count += 1;
            if total.samples.len() < MAX_SAMPLES && total.samples.last() != Some(&soup) {
                total.samples.push(soup);
            }
        }
    }

    pub fn save_counts(&mut self) -> Result<(), Error> {
        self.saved_counts = fallible::collect(self.totals.iter().map(|total| total.count))?;
        Ok(())
    }

    /// Goes back to the saved counts, which are those of the soups before number `first`.
    pub fn restore_counts(&mut self, first: u64) {
        for (index, total) in self.totals.iter_mut().enumerate() {
            total.count = self.saved_counts.get(index).copied().unwrap_or(0);
            total.samples.retain(|&soup| soup < first);
        }
    }
}

fn cells_of(rows: &[u64]) -> Result<Vec<Point>, Error> {
    fallible::collect(
        (0..).zip(rows).flat_map(|(y, &row)| set_bits(row).map(move |x| (x.into(), y))),
    )
}
