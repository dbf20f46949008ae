//! The vector code: generations of the active tiles, and their populations.

use super::sides::Sides;
use super::tile::Tile;
use super::{Around, Link, ROUND};
use crate::kernel::circuit::{Circuit, Line, Step, Sweep};
use crate::kernel::simd::{Cpu, Kernel, Lanes, Vector, compiled_once};

/// Advances the `active` tiles, from the first of `phases` to the other and back.
pub(super) struct AdvanceTiles<'a, S> {
    pub sides: S,
    pub phases: [&'a mut [Tile]; 2],
    pub links: &'a mut [Link],
    pub active: &'a [u32],
    pub generations: u32,
    /// Whether the last of them ends a round.
    pub ends_round: bool,
}

impl<S: Sides> Step for AdvanceTiles<'_, S> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, C: Circuit<V>>(self, cpu: Cpu<V>, circuit: &C) {
        let Self { sides, phases: [mut from, mut to], links, active, generations, ends_round } =
            self;
        for left in (0..generations).rev() {
            for &number in active {
                let (link, next) = (&mut links[number as usize], &mut to[number as usize]);
                let mut around = [&from[number as usize]; 9];
                for (tile, &neighbour) in around.iter_mut().zip(&link.around) {
                    *tile = &from[neighbour as usize];
                }
                let widths = Widths::of(sides, link.key.0);
                if ends_round && left == 0 {
                    let changes = step::<V, S>(cpu, circuit, around, widths, next);
                    link.reach =
                        reach(cpu, &changes, widths.own) | core::mem::take(&mut link.edited);
                } else {
                    step::<V, S>(cpu, circuit, around, widths, next);
                }
            }
            (from, to) = (to, from);
        }
    }
}

/// The widths in cells of a tile and of its western neighbour, which tell where they meet.
#[derive(Clone, Copy)]
struct Widths {
    west: u32,
    own: u32,
}

impl Widths {
    #[inline(always)]
    fn of(sides: impl Sides, i: i64) -> Self {
        // Beyond a dead edge is the missing tile, which is empty at any width.
        Self { west: sides.width(sides.beside(i, -1).unwrap_or(i)), own: sides.width(i) }
    }
}

/// A set of cells in a tile, such as those that changed, in just enough detail to tell which
/// neighbouring tiles lie within `ROUND` cells of them.
#[derive(Clone, Copy)]
struct Outline {
    /// Lane 0 has the columns of those in the top `ROUND` rows.
    top: Lanes,
    /// The last lane has the columns of those in the bottom `ROUND` rows.
    bottom: Lanes,
}

/// Between them, `top` and `bottom` cover every line.
const _: () = assert!(ROUND >= 4 && ROUND <= 8);

impl Outline {
    const NONE: Self = Self { top: Lanes::ZERO, bottom: Lanes::ZERO };

    #[inline(always)]
    fn add<V: Vector>(&mut self, cpu: Cpu<V>, line: usize, part: usize, cells: V) {
        if line < ROUND as usize {
            let top = cpu.load(&self.top, part).or(cells);
            cpu.store(&mut self.top, part, top);
        }
        if line >= 8 - ROUND as usize {
            let bottom = cpu.load(&self.bottom, part).or(cells);
            cpu.store(&mut self.bottom, part, bottom);
        }
    }
}

/// Writes the next state of the middle tile over its state before this one, and tells how the two
/// differ. That costs nothing where the answer is not used.
#[inline(always)]
fn step<V: Vector, S: Sides>(
    cpu: Cpu<V>,
    circuit: &impl Circuit<V>,
    around: [&Tile; 9],
    widths: Widths,
    next: &mut Tile,
) -> Outline {
    let [nw, n, ne, w, own, e, sw, s, se] = around;
    let mut changes = Outline::NONE;
    for part in 0..cpu.parts() {
        let above = row::<V, S>(
            widths,
            cpu.previous_lanes_in(&nw.0[7], &w.0[7], part),
            cpu.previous_lanes_in(&n.0[7], &own.0[7], part),
            cpu.previous_lanes_in(&ne.0[7], &e.0[7], part),
        );
        let mut sweep =
            Sweep { before: above, own: line::<V, S>(cpu, widths, [w, own, e], 0, part) };
        for i in [0, 2, 4, 6] {
            let further = if i < 6 {
                line::<V, S>(cpu, widths, [w, own, e], i + 2, part)
            } else {
                row::<V, S>(
                    widths,
                    cpu.next_lanes_in(&w.0[0], &sw.0[0], part),
                    cpu.next_lanes_in(&own.0[0], &s.0[0], part),
                    cpu.next_lanes_in(&e.0[0], &se.0[0], part),
                )
            };
            let [[mut upper], [mut lower]] = sweep.southward_twice(
                circuit,
                [line::<V, S>(cpu, widths, [w, own, e], i + 1, part), further],
            );
            if !S::ALL_WHOLE {
                let in_use = cpu.splat(u64::MAX >> (u64::BITS - widths.own));
                (upper, lower) = (upper.and(in_use), lower.and(in_use));
            }
            changes.add(cpu, i, part, upper.xor(cpu.load(&next.0[i], part)));
            changes.add(cpu, i + 1, part, lower.xor(cpu.load(&next.0[i + 1], part)));
            cpu.store_all(&mut next.0[i..], part, [upper, lower]);
        }
    }
    changes
}

#[inline(always)]
fn line<V: Vector, S: Sides>(
    cpu: Cpu<V>,
    widths: Widths,
    [w, own, e]: [&Tile; 3],
    i: usize,
    part: usize,
) -> [Line<V>; 1] {
    row::<V, S>(widths, cpu.load(&w.0[i], part), cpu.load(&own.0[i], part), cpu.load(&e.0[i], part))
}

#[inline(always)]
fn row<V: Vector, S: Sides>(widths: Widths, west: V, own: V, east: V) -> [Line<V>; 1] {
    compiled_once!(Cpu::of(own), {
        if S::ALL_WHOLE {
            return [Line::new(own.previous_bits(west), own, own.next_bits(east))];
        }
        // What this leaves in the bits beyond a narrow tile's width reaches only those bits.
        let before = own.previous_bits(west.shift_left(u64::BITS - widths.west));
        [Line::new(before, own, own.shift_right(1).or(east.shift_left(widths.own - 1)))]
    })
}

/// The tiles that have a cell within `ROUND` of those in the outline of a tile that is `width` wide.
#[inline(always)]
fn reach<V: Vector>(cpu: Cpu<V>, outline: &Outline, width: u32) -> Around {
    compiled_once!(cpu, {
        const WEST: u64 = (1 << ROUND) - 1;
        let east_edge = WEST.reverse_bits() >> (u64::BITS - width);
        let Outline { top, bottom } = outline;
        let mut all = cpu.load(top, 0).or(cpu.load(bottom, 0));
        for part in 1..cpu.parts() {
            all = all.or(cpu.load(top, part)).or(cpu.load(bottom, part));
        }
        let across = |west: bool, any: bool, east: bool| {
            Around::from(west) | Around::from(any) << 1 | Around::from(east) << 2
        };
        let of_row = |row: u64| across(row & WEST != 0, row != 0, row & east_edge != 0);
        let (west, east) = (all.and(cpu.splat(WEST)), all.and(cpu.splat(east_edge)));
        let level = across(west.to_bits() != 0, all.to_bits() != 0, east.to_bits() != 0);
        of_row(top.0[0]) | level << 3 | of_row(bottom.0[Lanes::COUNT - 1]) << 6
    })
}

/// The tiles that have a cell within `ROUND` of a tile's live ones.
pub(super) struct TilesInReach<'a> {
    pub tile: &'a Tile,
    pub width: u32,
}

impl Kernel for TilesInReach<'_> {
    type Output = Around;

    #[inline(always)]
    fn run<V: Vector>(self, cpu: Cpu<V>) -> Around {
        let mut outline = Outline::NONE;
        for (line, cells) in self.tile.0.iter().enumerate() {
            for part in 0..cpu.parts() {
                outline.add(cpu, line, part, cpu.load(cells, part));
            }
        }
        reach(cpu, &outline, self.width)
    }
}

/// The live cells of some tiles. A kernel only so that the compiler may use the CPU's own bit count.
pub(super) struct CountTiles<'a> {
    pub tiles: &'a [Tile],
    pub numbers: &'a [u32],
}

impl Kernel for CountTiles<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<V: Vector>(self, _: Cpu<V>) -> u64 {
        let mut counts = [0u64; Lanes::COUNT];
        for &number in self.numbers {
            for line in &self.tiles[number as usize].0 {
                for (count, word) in counts.iter_mut().zip(line.0) {
                    *count += u64::from(word.count_ones());
                }
            }
            // Without this the compiler vectorises across tiles, with a gather for every word.
            core::hint::black_box(());
        }
        counts.iter().sum()
    }
}
