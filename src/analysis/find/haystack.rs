//! The cells that are searched, as a hash table of words of 64 cells. Empty words are left out.

use super::Occurrence;
use super::template::{Template, Variant, Variants, key};
use crate::analysis::budget::Budget;
use crate::base::error::Error;
use crate::base::fallible::counted::{CountedMap, CountedVec};
use crate::base::geometry::{Point, Rect, set_bits};
use crate::model::grid::topology::{Axis, Topology};

pub(super) struct Haystack {
    /// Its seams have no twist or shift. The `seams` module handles the grids that do.
    topology: Topology,
    /// Bit i of the word at (w, y) is cell (64w + i, y).
    words: CountedMap<Point, u64>,
}

impl Haystack {
    pub fn new(
        topology: Topology,
        cells: &mut dyn Iterator<Item = Point>,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Error> {
        let mut words = budget.memory.map();
        let mut cells = cells.map(|(x, y)| ((x >> 6, y), 1 << (x & 63))).peekable();
        while let Some((place, mut bits)) = cells.next() {
            while let Some((_, bit)) = cells.next_if(|&(next, _)| next == place) {
                bits |= bit;
            }
            budget.spend(1)?;
            *words.get_or_insert(place, 0)? |= bits;
        }
        Ok(Self { topology, words })
    }

    /// The occurrences of the variants, in no particular order.
    pub fn find(
        &self,
        variants: &Variants,
        budget: &mut Budget<'_>,
    ) -> Result<CountedVec<Occurrence>, Error> {
        let mut found = budget.memory.vec();
        self.for_each_match(variants, budget, &mut |occurrence, _| found.push(occurrence))?;
        Ok(found)
    }

    pub fn for_each_match(
        &self,
        variants: &Variants,
        budget: &mut Budget<'_>,
        report: &mut dyn FnMut(Occurrence, &Template) -> Result<(), Error>,
    ) -> Result<(), Error> {
        for (&(word, y), &bits) in self.words.iter() {
            budget.spend(1)?;
            // A template's first cell has no live neighbour before it in reading order.
            let earlier = [(-1, -1), (0, -1), (1, -1), (-1, 0)];
            let firsts = earlier
                .into_iter()
                .fold(bits, |firsts, offset| firsts & !self.read((64 * word, y), offset));
            for bit in set_bits(firsts) {
                let first = (64 * word + i64::from(bit), y);
                let key = key(self.read(first, (-1, 0)), self.read(first, (-1, 1)));
                for &Variant { ref template, orientation, phase } in variants.with_key(key) {
                    if let Some(bounding_box) = self.try_at(first, template, budget)? {
                        report(Occurrence { bounding_box, orientation, phase }, template)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// The template's box, if it matches with its first cell at `first`.
    fn try_at(
        &self,
        first: Point,
        template: &Template,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Rect>, Error> {
        let bounds = template.bounds;
        // A longer needle would use some cells of a torus twice.
        if !self.topology.x.has_room(bounds.cols) || !self.topology.y.has_room(bounds.rows) {
            return Ok(None);
        }
        for test in template.tests.iter() {
            budget.spend(1)?;
            if self.read(first, (test.dx, test.dy)) & test.mask != test.alive {
                return Ok(None);
            }
        }
        let corner = self.topology.resolve((first.0 + bounds.x, first.1));
        Ok(corner.map(|(x, y)| Rect { x, y, ..bounds }))
    }

    /// The 64 cells in a row that start (`dx`, `dy`) from (`x`, `y`). They may lie beyond an edge,
    /// or beyond the range of coordinates.
    fn read(&self, (x, y): Point, (dx, dy): Point) -> u64 {
        let Some(y) = y.checked_add(dy).and_then(|y| self.topology.y.resolve(y)) else { return 0 };
        match self.topology.x {
            Axis::Unbounded | Axis::Walled(_) => self.stored(i128::from(x) + i128::from(dx), y),
            Axis::Wrapped(len) => {
                let len = i128::from(len);
                let start = (i128::from(x) + i128::from(dx)).rem_euclid(len);
                let mut bits = self.stored(start, y);
                let mut seam = len - start;
                while seam < 64 {
                    bits |= self.stored(0, y) << seam;
                    seam += len;
                }
                bits
            }
        }
    }

    /// The 64 cells from (`x`, `y`) to the right, with those off the grid dead.
    fn stored(&self, x: i128, y: i64) -> u64 {
        let word = |index: i64| self.words.get(&(index, y)).copied().unwrap_or(0);
        match ((x >> 6) as i64, x & 63) {
            (index, 0) => word(index),
            (index, shift) => word(index) >> shift | word(index + 1) << (64 - shift),
        }
    }
}
