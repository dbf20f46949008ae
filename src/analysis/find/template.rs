//! One orientation and phase of a needle, as masks of bits.

use crate::analysis::budget::Budget;
use crate::analysis::sort::heapsort;
use crate::base::error::Error;
use crate::base::fallible::counted::{CountedVec, MemoryAccount};
use crate::base::geometry::{Orientation, Point, Rect, set_bits};

/// A test of 64 cells in a row, which start (`dx`, `dy`) from the template's first cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct WordTest {
    pub dx: i64,
    pub dy: i64,
    /// The cells that are tested.
    pub mask: u64,
    /// Those of them that must be alive. The others must be dead.
    pub alive: u64,
}

/// A variant's live cells and their dead border, in no particular place.
#[derive(PartialEq, Eq)]
pub(super) struct Template {
    /// The live cells' bounding box, counted from the first of them in reading order.
    pub bounds: Rect,
    /// See [`key`].
    key: usize,
    pub tests: CountedVec<WordTest>,
}

/// The number of different [`key`]s.
const KEYS: usize = 16;

/// Four bits for the neighbours that come after a cell in reading order: east, south-west, south
/// and south-east. `row` is the cell's row and `below` the next, each with the column to the cell's
/// left in bit 0.
pub(super) fn key(row: u64, below: u64) -> usize {
    (row >> 2 & 1 | (below & 7) << 1) as usize
}

impl Template {
    /// There must be cells, and their box must be small enough for differences not to overflow.
    fn new(
        cells: &[Point],
        orientation: Orientation,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Error> {
        budget.spend(9 * cells.len() as u64)?;
        let turned = cells.iter().map(|&cell| orientation.apply(cell));
        let first = turned.clone().min_by_key(|&(x, y)| (y, x)).expect("a needle has cells");
        let offsets = turned.map(|(x, y)| (x - first.0, y - first.1));
        let bounds = Rect::around(offsets.clone()).expect("a needle has cells");

        // Words start at the left column of the dead border, so a narrow needle has one test for
        // each row.
        let left = bounds.x - 1;
        let mut words = budget.memory.map();
        for (x, y) in offsets.clone() {
            for (col, dy) in
                (x - 1..=x + 1).flat_map(|col| (y - 1..=y + 1).map(move |dy| (col, dy)))
            {
                let dx = col - (col - left) % 64;
                let test = words.get_or_insert((dx, dy), WordTest { dx, dy, mask: 0, alive: 0 })?;
                test.mask |= 1 << (col - dx);
                test.alive |= u64::from((col, dy) == (x, y)) << (col - dx);
            }
        }
        let mut tests = budget.memory.collect(words.values().copied())?;
        // Most of a haystack is dead, so the tests with the most live cells fail soonest.
        let rank = |test: &WordTest| (test.alive.count_zeros(), test.dy, test.dx);
        heapsort(&mut tests, |a, b| rank(a) < rank(b));

        let near_first = |row: i64| {
            let near = offsets.clone().filter(|&(x, y)| y == row && x.abs() <= 1);
            near.fold(0, |bits, (x, _)| bits | 1 << (x + 1))
        };
        Ok(Self { bounds, key: key(near_first(0), near_first(1)), tests })
    }

    /// The live cells, with their box's top left at `corner`.
    pub fn cells_at(&self, (left, top): Point) -> impl Iterator<Item = Point> {
        self.tests.iter().flat_map(move |test| {
            let (x, y) = (left - self.bounds.x + test.dx, top + test.dy);
            set_bits(test.alive).map(move |bit| (x + i64::from(bit), y))
        })
    }
}

/// A template, with the least phase and the first orientation that give it.
pub(super) struct Variant {
    pub template: Template,
    pub orientation: Orientation,
    pub phase: u64,
}

/// The different variants of a needle, grouped by their templates' [`key`].
pub(super) struct Variants([CountedVec<Variant>; KEYS]);

impl Variants {
    pub fn new(memory: &MemoryAccount) -> Self {
        Self(core::array::from_fn(|_| memory.vec()))
    }

    /// Adds the cells in an orientation, unless an earlier variant is the same.
    pub fn add(
        &mut self,
        cells: &[Point],
        orientation: Orientation,
        phase: u64,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        let template = Template::new(cells, orientation, budget)?;
        let similar = &mut self.0[template.key];
        budget.spend(similar.len() as u64)?;
        if similar.iter().all(|variant| variant.template != template) {
            similar.push(Variant { template, orientation, phase })?;
        }
        Ok(())
    }

    /// The most columns or rows of any variant.
    pub fn span(&self) -> u64 {
        let boxes = self
            .0
            .iter()
            .flat_map(|variants| variants.iter())
            .map(|variant| variant.template.bounds);
        boxes.map(|bounds| bounds.cols.max(bounds.rows)).max().unwrap_or(0)
    }

    pub fn with_key(&self, key: usize) -> &[Variant] {
        &self.0[key]
    }
}
