//! The 32 × 32 squares at the bottom of the tree, and the vector code that steps four of them.

use crate::base::geometry::{SetOperation, set_bits};
use crate::engine::tiles::Tile;
use crate::kernel::circuit::{Circuit, Line, Program, Step, Sweep};
use crate::kernel::simd::{Backend, Cpu, Lanes, Vector};

/// A leaf is 2^`LEVEL` cells a side.
pub(super) const LEVEL: u32 = 5;
pub(super) const SIDE: usize = 1 << LEVEL;

/// Row y is `[y % 8][y / 8]`, so that four leaves make eight vectors in which each row lies in the
/// same lane as the next. Bit x of a row is column x.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Leaf(pub [[u32; 4]; 8]);

impl Leaf {
    pub const EMPTY: Self = Self([[0; 4]; 8]);

    pub fn from_rows(mut row: impl FnMut(usize) -> u32) -> Self {
        let mut leaf = Self::EMPTY;
        (0..SIDE).for_each(|y| *leaf.row_mut(y) = row(y));
        leaf
    }

    #[inline]
    pub fn row(&self, y: usize) -> u32 {
        self.0[y % 8][y / 8]
    }

    #[inline]
    pub fn row_mut(&mut self, y: usize) -> &mut u32 {
        &mut self.0[y % 8][y / 8]
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.as_flattened().iter().fold(0, |any, row| any | row) == 0
    }

    pub fn combined(&self, other: &Self, operation: SetOperation) -> Self {
        Self::from_rows(|y| operation.apply(self.row(y).into(), other.row(y).into()) as u32)
    }

    pub fn population(&self) -> u32 {
        self.0.as_flattened().iter().map(|row| row.count_ones()).sum()
    }

    pub fn cells(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..SIDE).flat_map(|y| set_bits(self.row(y).into()).map(move |x| (x as usize, y)))
    }

    /// The leaf whose top left is at (`x`, `y`) in the square that four leaves make.
    pub fn within([nw, ne, sw, se]: [&Self; 4], x: usize, y: usize) -> Self {
        Self::from_rows(|row| {
            let (west, east) = if y + row < SIDE { (nw, ne) } else { (sw, se) };
            let row = (y + row) % SIDE;
            ((u64::from(west.row(row)) | u64::from(east.row(row)) << SIDE) >> x) as u32
        })
    }
}

/// The square that four leaves make.
#[inline(always)]
pub(super) fn tile_of([nw, ne, sw, se]: [&Leaf; 4]) -> Tile {
    let mut tile = Tile::EMPTY;
    for (i, line) in tile.0.iter_mut().enumerate() {
        for lane in 0..4 {
            line.0[lane] = u64::from(nw.0[i][lane]) | u64::from(ne.0[i][lane]) << SIDE;
            line.0[lane + 4] = u64::from(sw.0[i][lane]) | u64::from(se.0[i][lane]) << SIDE;
        }
    }
    tile
}

/// Undoes [`tile_of`].
pub(super) fn leaves_of(tile: &Tile) -> [Leaf; 4] {
    let [mut nw, mut ne, mut sw, mut se] = [Leaf::EMPTY; 4];
    for (i, line) in tile.0.iter().enumerate() {
        for lane in 0..4 {
            let (upper, lower) = (line.0[lane], line.0[lane + 4]);
            (nw.0[i][lane], ne.0[i][lane]) = (upper as u32, (upper >> SIDE) as u32);
            (sw.0[i][lane], se.0[i][lane]) = (lower as u32, (lower >> SIDE) as u32);
        }
    }
    [nw, ne, sw, se]
}

/// The middle of four leaves, after up to 16 generations.
pub(super) struct Middle<'a> {
    pub leaves: [&'a Leaf; 4],
    pub generations: u32,
}

impl Step for Middle<'_> {
    type Output = Leaf;

    #[inline(always)]
    fn run<V: Vector, C: Circuit<V>>(self, cpu: Cpu<V>, circuit: &C) -> Leaf {
        let Tile(mut lines) = tile_of(self.leaves);
        advance(cpu, circuit, &mut lines, self.generations);
        middle_of(&lines)
    }
}

impl Middle<'_> {
    /// The same result under two rules that alternate, starting with the first.
    #[inline(never)]
    pub fn in_turns(self, programs: [&Program; 2], backend: Backend) -> Leaf {
        let Tile(mut lines) = tile_of(self.leaves);
        for generation in 0..self.generations as usize {
            programs[generation % 2].run(backend, Generation(&mut lines));
        }
        middle_of(&lines)
    }
}

/// One generation of [`advance`].
struct Generation<'a>(&'a mut [Lanes; 8]);

impl Step for Generation<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, C: Circuit<V>>(self, cpu: Cpu<V>, circuit: &C) {
        advance(cpu, circuit, self.0, 1);
    }
}

#[inline(always)]
fn middle_of(lines: &[Lanes; 8]) -> Leaf {
    let mut middle = Leaf::EMPTY;
    for (rows, line) in middle.0.iter_mut().zip(lines) {
        for (row, lane) in rows.iter_mut().zip(&line.0[2..6]) {
            *row = (lane >> (SIDE / 2)) as u32;
        }
    }
    middle
}

/// Steps 64 × 64 cells without knowing their surroundings. So after n generations, the outermost n
/// rows and columns are wrong.
#[inline(always)]
fn advance<V: Vector>(
    cpu: Cpu<V>,
    circuit: &impl Circuit<V>,
    lines: &mut [Lanes; 8],
    generations: u32,
) {
    for _ in 0..generations {
        let (top, bottom) = (cpu.previous_lanes(&lines[7]), cpu.next_lanes(&lines[0]));
        for part in 0..cpu.parts() {
            let before = add_across(cpu.load(&top, part));
            let mut sweep = Sweep { before, own: add_across(cpu.load(&lines[0], part)) };
            for i in 0..8 {
                let below = add_across(cpu.load(lines.get(i + 1).unwrap_or(&bottom), part));
                cpu.store_all(&mut lines[i..], part, sweep.southward(circuit, below));
            }
        }
    }
}

#[inline(always)]
fn add_across<V: Vector>(cells: V) -> [Line<V>; 1] {
    [Line::new(cells.shift_left(1), cells, cells.shift_right(1))]
}
