//! The vector code that steps the active tiles.

use super::edges::Tiling;
use super::reach::{LaneSet, Outline};
use super::stand_in::StandIn;
use super::tile::{SIDE, Tile};
use super::{Link, TileNumbers};
use crate::kernel::circuit::{Circuit, Line, SHORT_CIRCUIT, Step, Sweep, unrolled};
use crate::kernel::simd::{Cpu, Lanes, Vector, compiled_once};

/// Advances the `active` tiles.
pub(super) struct AdvanceTiles<'a> {
    pub tiling: &'a Tiling,
    pub numbers: &'a TileNumbers,
    pub phases: Phases<'a>,
    /// The number of the first tile in `links`, and in the phase that is written.
    pub first: usize,
    pub links: &'a mut [Link],
    pub active: &'a [u32],
    pub generations: u32,
    /// Whether the last of them ends a round.
    pub ends_round: bool,
}

/// The cells that a step reads, and those that it writes over.
pub(super) enum Phases<'a> {
    /// All of both, which change roles after each generation.
    Whole(&'a mut [Tile], &'a mut [Tile]),
    /// One thread's share of a single generation.
    Share(&'a [Tile], &'a mut [Tile]),
}

impl Step for AdvanceTiles<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, C: Circuit<V>>(self, cpu: Cpu<V>, circuit: &C) {
        let Self { tiling, numbers, mut phases, first, links, active, generations, ends_round } =
            self;
        let mut stand_in = None;
        for left in (0..generations).rev() {
            let (from, to) = match &mut phases {
                Phases::Whole(from, to) => (&**from, &mut **to),
                Phases::Share(from, to) => (*from, &mut **to),
            };
            let finds_changes = ends_round && left == 0;
            for &number in active {
                let (own, index) = (&from[number as usize], number as usize - first);
                let (link, next) = (&mut links[index], &mut to[index]);
                let (around, written) = if link.is_irregular {
                    let it = stand_in.get_or_insert_with(StandIn::empty);
                    it.fill(cpu, *tiling, from, own, link);
                    if !tiling.has_plain_seams() {
                        it.add_across_seams(*tiling, from, numbers, link);
                    }
                    link.lanes = LaneSet::MAX >> ((SIDE - tiling.size(link.key).rows) / 8);
                    let own = &it.tiles[StandIn::MIDDLE];
                    (Around { own, tiles: &it.tiles, numbers: &StandIn::AROUND }, &mut it.next)
                } else {
                    (Around { own, tiles: from, numbers: &link.around }, &mut *next)
                };
                let mut changes = step(cpu, circuit, around, link.lanes, written, finds_changes);
                if link.is_irregular
                    && let Some(it) = &mut stand_in
                {
                    changes = it.write_to(cpu, next, tiling.size(link.key), finds_changes);
                }
                if finds_changes {
                    link.reach = changes.reach();
                    link.reach |= core::mem::take(&mut link.edited);
                }
            }
            if let Phases::Whole(from, to) = &mut phases {
                core::mem::swap(from, to);
            }
        }
    }
}

/// A tile, and where to find its neighbours.
#[derive(Clone, Copy)]
struct Around<'a> {
    own: &'a Tile,
    tiles: &'a [Tile],
    numbers: &'a [u32; 8],
}

impl<'a> Around<'a> {
    #[inline(always)]
    fn tile(self, direction: usize) -> &'a Tile {
        &self.tiles[self.numbers[direction] as usize]
    }

    /// One line of each of three neighbours, from west to east.
    #[inline(always)]
    fn lines(self, first: usize, line: usize) -> [&'a Lanes; 3] {
        [&self.tile(first).0[line], &self.tile(first + 1).0[line], &self.tile(first + 2).0[line]]
    }
}

/// Writes the next state of a tile over its state before this one, and if it `finds_changes`, tells
/// how the two differ. A part that has none of `lanes` is left alone.
#[inline(always)]
fn step<V: Vector, C: Circuit<V>>(
    cpu: Cpu<V>,
    circuit: &C,
    around: Around<'_>,
    mut lanes: LaneSet,
    next: &mut Tile,
    finds_changes: bool,
) -> Outline {
    const PAIRS: usize = 4;
    let (mut changes, lanes_in_part) = (Outline::default(), Lanes::COUNT / cpu.parts());
    while lanes != 0 {
        let part = lanes.trailing_zeros() as usize / lanes_in_part;
        lanes &= (u32::MAX << ((part + 1) * lanes_in_part)) as LaneSet;
        let mut pass = Pass::start(cpu, around, part, finds_changes);
        // The compiler would leave this a loop, whose upkeep is a third of a short circuit's step.
        if const { C::GATES <= SHORT_CIRCUIT } {
            unrolled!(for pair in 0..PAIRS {
                pass.step_two_lines(circuit, 2 * pair, next);
            });
        } else {
            for pair in 0..PAIRS {
                pass.step_two_lines(circuit, 2 * pair, next);
            }
        }
        if finds_changes {
            changes.add(cpu, part, pass.changes, SIDE);
        }
    }
    changes
}

/// A step of one part of a tile, which goes down its lines.
struct Pass<'a, V> {
    cpu: Cpu<V>,
    around: Around<'a>,
    /// The tile to the west, the tile itself and the one to the east.
    level: [&'a Tile; 3],
    part: usize,
    sweep: Sweep<V, 1>,
    finds_changes: bool,
    /// The columns that have changed in the upper four lines, and in the lower four.
    changes: [V; 2],
}

impl<'a, V: Vector> Pass<'a, V> {
    #[inline(always)]
    fn start(cpu: Cpu<V>, around: Around<'a>, part: usize, finds_changes: bool) -> Self {
        let level @ [w, own, e] = [around.tile(3), around.own, around.tile(4)];
        let last = [&w.0[7], &own.0[7], &e.0[7]];
        let north = if part == 0 { around.lines(0, 7) } else { last };
        let above = row(
            cpu.previous_lanes_in(north[0], last[0], part),
            cpu.previous_lanes_in(north[1], last[1], part),
            cpu.previous_lanes_in(north[2], last[2], part),
        );
        let sweep = Sweep { before: above, own: line(cpu, level, 0, part) };
        Self { cpu, around, level, part, sweep, finds_changes, changes: [cpu.splat(0); 2] }
    }

    /// Writes the next state of lines `i` and `i + 1`.
    #[inline(always)]
    fn step_two_lines(&mut self, circuit: &impl Circuit<V>, i: usize, next: &mut Tile) {
        let Self { cpu, level, part, .. } = *self;
        let further = if i < 6 { line(cpu, level, i + 2, part) } else { self.line_below() };
        let [[upper], [lower]] =
            self.sweep.southward_twice(circuit, [line(cpu, level, i + 1, part), further]);
        if self.finds_changes {
            let (old_upper, old_lower) =
                (cpu.load(&next.0[i], part), cpu.load(&next.0[i + 1], part));
            self.changes[i / 4] =
                self.changes[i / 4].or(upper.xor(old_upper)).or(lower.xor(old_lower));
        }
        cpu.store(&mut next.0[i], part, upper);
        cpu.store(&mut next.0[i + 1], part, lower);
    }

    /// The rows below those of the last line.
    #[inline(always)]
    fn line_below(&self) -> [Line<V>; 1] {
        let Self { cpu, around, level: [w, own, e], part, .. } = *self;
        compiled_once!(cpu, {
            let first = [&w.0[0], &own.0[0], &e.0[0]];
            let south = if part + 1 == cpu.parts() { around.lines(5, 0) } else { first };
            row(
                cpu.next_lanes_in(first[0], south[0], part),
                cpu.next_lanes_in(first[1], south[1], part),
                cpu.next_lanes_in(first[2], south[2], part),
            )
        })
    }
}

#[inline(always)]
fn line<V: Vector>(cpu: Cpu<V>, [w, own, e]: [&Tile; 3], i: usize, part: usize) -> [Line<V>; 1] {
    row(cpu.load(&w.0[i], part), cpu.load(&own.0[i], part), cpu.load(&e.0[i], part))
}

#[inline(always)]
fn row<V: Vector>(west: V, own: V, east: V) -> [Line<V>; 1] {
    compiled_once!(Cpu::of(own), { [Line::new(own.previous_bits(west), own, own.next_bits(east))] })
}
