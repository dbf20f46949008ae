//! Proving that a pattern is *groups* of cells that each come back, in place or elsewhere.
//!
//! A soup ends as still lifes and oscillators, and spaceships that fly away from them. As a whole
//! that repeats late or never, but each group does. Groups lie so far apart that nothing can cross
//! the gap in one period, at one cell a generation.
//!
//! ```text
//! given the cells now, and one period earlier:
//!     cut both into groups, along every straight gap of two periods or more
//!     if each group is now what it was, moved by a shift of its own:
//!         it goes on so until two groups with different shifts come close,
//!         or one that moves comes close to an edge
//! ```
//!
//! Cells are compared, not hashes, so the proof is exact. A cut or a shift that is missed costs
//! only a jump.

use alloc::vec::Vec;
use core::ops::Range;

use super::span::Span;
use crate::base::error::Error;
use crate::base::fallible::{self, with_capacity};
use crate::base::geometry::{Point, set_bits};
use crate::engine::adaptive::{MovedTiles, Shift, TileList, coordinate, moved_rows};
use crate::engine::tiles::{SIDE, Tile};
use crate::model::grid::surface::{EdgePair, Seams};
use crate::model::grid::topology::{Axis, Topology};

// These limits keep one proof and its jump well under a second.

/// How often the groups are cut again, across and down in turn.
const MAX_CUTS: usize = 6;
/// The tiles of all the groups that move.
const MAX_MOVING_TILES: usize = 1 << 14;
/// How often the distance between two groups is computed, for all the pairs together.
const MAX_DISTANCES: usize = 1 << 21;
/// The same for one pair, which on a torus may pass each other at a distance again and again.
const MAX_DISTANCES_EACH: usize = 1 << 8;
/// Solving for the lap in which such a pair meets costs about as much as this many distances.
const DISTANCES_PER_SOLUTION: usize = 8;

/// A tile of the earlier or of the present cells.
#[derive(Clone, Copy)]
struct Entry<'a> {
    is_present: bool,
    /// Its column and row of tiles. Here and below, an index of 0 is across and 1 is down.
    key: [i64; 2],
    tile: &'a Tile,
}

struct Group {
    /// Its present tiles, as indices of entries.
    entries: Range<usize>,
    /// The columns and the rows that it takes now.
    spans: [Span; 2],
    /// How far it moves in a period.
    shift: [i128; 2],
}

/// The present cells as groups that each came back after one period.
pub(super) struct Groups<'a> {
    entries: Vec<Entry<'a>>,
    /// They are sorted by their shifts.
    groups: Vec<Group>,
    topology: Topology,
    /// The empty cells that keep two groups from acting on each other for a period.
    gap: i128,
}

impl<'a> Groups<'a> {
    /// Gives `None` if some group did not come back, or the memory cannot be had.
    pub fn find(
        [earlier, present]: [&'a TileList; 2],
        period: u64,
        topology: Topology,
    ) -> Option<Self> {
        let mut entries = with_capacity(earlier.len() + present.len()).ok()?;
        for (is_present, list) in [(false, earlier), (true, present)] {
            entries.extend(list.iter().map(|(key, tile)| Entry {
                is_present,
                key: key.into(),
                tile,
            }));
        }
        let gap = 2 * i128::from(period);
        let (mut groups, mut moving_tiles) = (Vec::new(), 0);
        for part in cut(&mut entries, axes(topology), gap).ok()? {
            let tiles = &mut entries[part.clone()];
            sort(tiles, &|entry| [entry.is_present.into(), 0]);
            let count = tiles.partition_point(|entry| !entry.is_present);
            let (before, after) = tiles.split_at_mut(count);
            let (spans, shift) = motion(before, after, topology, MAX_MOVING_TILES - moving_tiles)?;
            moving_tiles += if shift == [0, 0] { 0 } else { count };
            let group = Group { entries: part.start + count..part.end, spans, shift };
            fallible::push(&mut groups, group).ok()?;
        }
        groups.sort_unstable_by_key(|group| group.shift);
        Some(Self { entries, groups, topology, gap })
    }

    /// The shift of the whole pattern, if it moves as one and no edge will ever stop it.
    pub fn common_shift(&self) -> Option<Shift> {
        let (first, last) = (self.groups.first()?, self.groups.last()?);
        let is_unhindered = self.topology.is_torus() || self.edges_ahead(first).next().is_none();
        (first.shift == last.shift && is_unhindered).then_some(first.shift.into())
    }

    /// For how many more periods, up to `wanted`, each group is sure to go on as it did.
    pub fn safe_periods(&self, wanted: u64) -> u64 {
        let mut periods = i128::from(wanted);
        for group in &self.groups {
            for (axis, len) in self.edges_ahead(group) {
                let clear = group.spans[axis].periods_within(len, group.shift[axis], self.gap);
                periods = periods.min(clear);
            }
        }
        // Each group is paired with those that have a later shift.
        let later = |group: &Group| {
            &self.groups[self.groups.partition_point(|other| other.shift <= group.shift)..]
        };
        let pairs = self.groups.iter().fold(0, |sum, it| later(it).len().saturating_add(sum));
        let tries = (MAX_DISTANCES / pairs.max(1)).min(MAX_DISTANCES_EACH);
        for group in &self.groups {
            for other in later(group) {
                if periods == 0 {
                    return 0;
                }
                periods = self.periods_apart([group, other], periods, tries);
            }
        }
        periods as u64
    }

    /// The cells after that many more `periods`.
    pub fn after(&self, periods: u64, max_bytes: usize) -> Result<TileList, Error> {
        let mut moved = MovedTiles::new(self.topology, max_bytes);
        for group in &self.groups {
            let shift = group.shift.map(|cells| cells * i128::from(periods));
            for entry in &self.entries[group.entries.clone()] {
                moved.add(entry.key.into(), entry.tile, shift.into())?;
            }
        }
        Ok(moved.into_list())
    }

    /// The axes, with their lengths, whose ends a group must keep clear of. A dead edge is the same
    /// all along, so a group may move beside it. Beyond a seam there may be other cells.
    fn edges_ahead(&self, group: &Group) -> impl Iterator<Item = (usize, i64)> {
        let crosses_seams = self.topology.seams != Seams::Plain && group.shift != [0, 0];
        let (axes, shift) = (axes(self.topology), group.shift);
        (0..2).filter_map(move |axis| match axes[axis] {
            Axis::Walled(len) if crosses_seams || shift[axis] != 0 => Some((axis, len)),
            _ => None,
        })
    }

    /// For how many periods, up to `wanted`, two groups stay apart. They are close only while they
    /// are so along both axes, so this leaps to the next time that the other axis allows.
    fn periods_apart(&self, [a, b]: [&Group; 2], wanted: i128, tries: usize) -> i128 {
        let (axes, mut periods) = (axes(self.topology), 0);
        for tried in 1..=tries {
            let [across, down] = [0, 1].map(|axis| {
                let speed = b.shift[axis] - a.shift[axis];
                let moved = b.spans[axis].moved(speed * periods);
                a.spans[axis].approach_of(moved, speed, self.gap, axes[axis])
            });
            let mut leap = across.periods_until_close().max(down.periods_until_close());
            if tried.is_multiple_of(DISTANCES_PER_SOLUTION) {
                leap = leap.max(across.periods_until_close_with(down));
            }
            match leap {
                0 => break,
                leap if leap >= wanted - periods => return wanted,
                leap => periods += leap,
            }
        }
        periods
    }
}

/// The axes as groups see them. A seam that shifts or turns what crosses it counts as an edge.
fn axes(Topology { x, y, seams }: Topology) -> [Axis; 2] {
    let walled = |axis: Axis| axis.len().map_or(axis, Axis::Walled);
    match seams {
        Seams::Plain => [x, y],
        Seams::Shifted(EdgePair::TopAndBottom, _) => [x, walled(y)],
        Seams::Shifted(EdgePair::LeftAndRight, _) => [walled(x), y],
        _ => [walled(x), walled(y)],
    }
}

/// Orders the entries so that each group is a range of them, and returns those.
fn cut(entries: &mut [Entry], axes: [Axis; 2], gap: i128) -> Result<Vec<Range<usize>>, Error> {
    let mut parts = fallible::filled(0..entries.len(), 1)?;
    for (round, axis) in (0..MAX_CUTS).zip([0, 1].into_iter().cycle()) {
        let are_close = |a: &Entry, b: &Entry| {
            let mut distance = coordinate(b.key[axis], 0) - coordinate(a.key[axis], 0);
            if let (Axis::Wrapped(len), ..0) = (axes[axis], distance) {
                distance += i128::from(len);
            }
            distance - (SIDE as i128) < gap
        };
        let mut smaller = Vec::new();
        for part in &parts {
            let (mut start, tiles) = (part.start, &mut entries[part.clone()]);
            sort(tiles, &|entry| [entry.key[axis], 0]);
            // Starting after a gap keeps a group that lies across the seam in one piece.
            if let Axis::Wrapped(_) = axes[axis] {
                let first_len = tiles.chunk_by(are_close).next().map_or(0, <[_]>::len);
                tiles.rotate_left(first_len);
            }
            for group in tiles.chunk_by(are_close) {
                fallible::push(&mut smaller, start..start + group.len())?;
                start += group.len();
            }
        }
        let is_finished = round > 0 && smaller.len() == parts.len();
        parts = smaller;
        if is_finished {
            break;
        }
    }
    Ok(parts)
}

/// The spans of `after`, and the shift that takes the cells of `before` there. It tries only the
/// shift that lines up their spans, and only if there are at most `max_moving` tiles.
fn motion<'a>(
    before: &mut [Entry<'a>],
    after: &mut [Entry<'a>],
    topology: Topology,
    max_moving: usize,
) -> Option<([Span; 2], [i128; 2])> {
    let axes = axes(topology);
    let spans = |tiles: &mut [Entry]| Some([span(tiles, 0, axes[0])?, span(tiles, 1, axes[1])?]);
    let (from, to) = (spans(before)?, spans(after)?);
    let shift = [from[0].shift_to(to[0], axes[0])?, from[1].shift_to(to[1], axes[1])?];

    sort(before, &|entry| entry.key);
    sort(after, &|entry| entry.key);
    if shift == [0, 0] {
        let [before, after] = [before, after].map(|it| it.iter().map(|it| (it.key, it.tile)));
        return before.eq(after).then_some((to, shift));
    }
    let is_alive = |(key, y, cells): (Point, usize, u64)| {
        let found = after.binary_search_by_key(&key.into(), |entry| entry.key);
        found.is_ok_and(|index| cells & !after[index].tile.row(y) == 0)
    };
    let lands =
        |it: &Entry| moved_rows(it.key.into(), it.tile, shift.into(), topology).all(is_alive);
    let is_match = before.len() <= max_moving
        && before.iter().all(lands)
        && population(before) == population(after);
    is_match.then_some((to, shift))
}

/// The columns or the rows that some tiles' cells take, unless there are none.
fn span(tiles: &mut [Entry], axis: usize, along: Axis) -> Option<Span> {
    let live_lines = [Tile::live_columns, Tile::live_rows][axis];
    sort(tiles, &|entry| [entry.key[axis], 0]);
    let mut in_lines = tiles.chunk_by(|a, b| a.key[axis] == b.key[axis]);
    let (mut key, mut live) = (0, set_bits(0));
    let mut lines = core::iter::from_fn(|| {
        let line = live.next().or_else(|| {
            let in_line = in_lines.next()?;
            key = in_line[0].key[axis];
            live = set_bits(in_line.iter().fold(0, |all, entry| all | live_lines(entry.tile)));
            live.next()
        });
        Some(coordinate(key, line?))
    });
    Span::around(&mut lines, along)
}

fn population(tiles: &[Entry]) -> u64 {
    let of_tile = |tile: &Tile| tile.words().map(u64::count_ones).sum::<u32>();
    tiles.iter().map(|entry| u64::from(of_tile(entry.tile))).sum()
}

/// One function for every order, since a sort is much code to compile.
fn sort(tiles: &mut [Entry], order: &dyn Fn(&Entry) -> [i64; 2]) {
    tiles.sort_unstable_by_key(order);
}
