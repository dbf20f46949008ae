//! The inner loops: generations of one slab. See [`super::layout`] for the terms.

use super::layout::{Block, Layout, Place, WORDS, column};
use crate::circuit::{AnyRule, Circuit, Conway, Triple};
use crate::grid::Edges;
use crate::rule::Rule;
use crate::simd::{Cpu, Kernel, Lanes, Vector, prefetch};

/// How far ahead of the loads to prefetch.
const LINES_AHEAD: usize = 16;

/// Advances one slab. Each generation spoils one more ghost row at either end.
pub(super) struct Advance<'a> {
    pub layout: &'a Layout,
    pub slab: &'a mut [Lanes],
    pub rule: Rule,
    pub edges: Edges,
    /// The ghost rows that lie just beyond a dead edge.
    pub dead_rows: [Option<Place>; 2],
    pub generations: usize,
}

impl Kernel for Advance<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, cpu: Cpu<V>) {
        // Without an aligned local, the compiler spills registers across cache lines.
        core::hint::black_box(&mut { Lanes::ZERO });
        if self.rule == Rule::LIFE {
            self.run_circuit(cpu, &Conway);
        } else {
            let circuit = AnyRule::new(cpu, self.rule);
            self.run_circuit(cpu, &circuit);
        }
    }
}

impl Advance<'_> {
    #[inline(always)]
    fn run_circuit<V: Vector>(self, cpu: Cpu<V>, circuit: &impl Circuit<V>) {
        let (lines, strips) = (self.layout.lines(), self.layout.strips);
        let (blocks, spare) = self.slab.split_at_mut(strips * lines * WORDS);
        let (blocks, _) = blocks.as_chunks_mut::<WORDS>();
        let (west, east) = spare.split_at_mut(lines);

        for _ in 0..self.generations {
            for strip in blocks.chunks_exact_mut(lines) {
                for place in self.dead_rows.iter().flatten() {
                    strip[place.line].iter_mut().for_each(|word| word.0[place.lane] = 0);
                }
                join_bands(cpu, strip);
            }
            join_sides(cpu, self.layout, self.edges, blocks, west, east);

            let mut rest = &mut *blocks;
            while let Some((strip, after)) = rest.split_at_mut_checked(lines) {
                let (east, spacing) =
                    if after.is_empty() { (&*east, 1) } else { (after.as_flattened(), WORDS) };
                for part in 0..cpu.parts() {
                    step_strip(cpu, circuit, part, strip, west, east, spacing);
                }
                rest = after;
            }
        }
    }
}

/// Fills the spare lines: above each band the last row of the band before, and below it the first
/// row of the band after.
#[inline(always)]
fn join_bands<V: Vector>(cpu: Cpu<V>, strip: &mut [Block]) {
    let last = strip.len() - 2;
    strip[0] = strip[last];
    strip[last + 1] = strip[1];
    for word in &mut strip[0] {
        *word = cpu.previous_lanes(word);
    }
    for word in &mut strip[last + 1] {
        *word = cpu.next_lanes(word);
    }
}

/// Puts what lies west of the first column in the top bit of `west`, and what lies east of the last
/// column in the place of the next one: in the padding, or else in the lowest bit of `east`.
#[inline(always)]
fn join_sides<V: Vector>(
    cpu: Cpu<V>,
    layout: &Layout,
    edges: Edges,
    blocks: &mut [Block],
    west: &mut [Lanes],
    east: &mut [Lanes],
) {
    let lines = west.len();
    let wraps = cpu.splat(if edges == Edges::Torus { u64::MAX } else { 0 });
    let (last_strip, last_word, last_bit) = column(layout.cols - 1);
    let (next_strip, next_word, next_bit) = column(layout.cols);
    let next_column = cpu.splat(1 << next_bit);

    for line in 0..lines {
        let last_block = last_strip * lines + line;
        for part in 0..cpu.parts() {
            let first = cpu.load(&blocks[line][0], part).and(wraps);
            let last = cpu.load(&blocks[last_block][last_word], part).and(wraps);
            cpu.store(&mut west[line], part, last.shift_left(63 - last_bit));
            if next_strip == last_strip {
                let padded = &mut blocks[last_block][next_word];
                let joined = next_column.select(first.shift_left(next_bit), cpu.load(padded, part));
                cpu.store(padded, part, joined);
            } else {
                cpu.store(&mut east[line], part, first);
            }
        }
    }
}

/// Steps a strip in place, from the top down, with the sums of two lines held in registers.
///
/// For each line, `west` has the old last word of the strip before, and is left with this strip's.
/// `east` has the first word of the strip after, at intervals of `spacing`.
#[inline(always)]
fn step_strip<V: Vector>(
    cpu: Cpu<V>,
    circuit: &impl Circuit<V>,
    part: usize,
    strip: &mut [Block],
    west: &mut [Lanes],
    east: &[Lanes],
    spacing: usize,
) {
    let west = &mut west[..strip.len()];
    let mut above = add_across(cpu, part, &strip[0], &mut west[0], &east[0]);
    let mut level = add_across(cpu, part, &strip[1], &mut west[1], &east[spacing]);
    for line in 2..strip.len() {
        let ahead = strip.as_ptr().wrapping_add(line + LINES_AHEAD).cast::<Lanes>();
        (0..WORDS).filter(|_| part == 0).for_each(|word| prefetch(ahead.wrapping_add(word)));
        let below = add_across(cpu, part, &strip[line], &mut west[line], &east[line * spacing]);
        for word in 0..WORDS {
            let next = circuit.next(above[word].sum, level[word], below[word].sum);
            cpu.store(&mut strip[line - 1][word], part, next);
        }
        (above, level) = (level, below);
    }
}

#[inline(always)]
fn add_across<V: Vector>(
    cpu: Cpu<V>,
    part: usize,
    block: &Block,
    west: &mut Lanes,
    east: &Lanes,
) -> [Triple<V>; WORDS] {
    let [a, b, c, d] = block;
    let (a, b, c, d) = (cpu.load(a, part), cpu.load(b, part), cpu.load(c, part), cpu.load(d, part));
    let (before, after) =
        (d.previous_bits(cpu.load(west, part)), a.next_bits(cpu.load(east, part)));
    cpu.store(west, part, d);
    [
        Triple::new(before, a, b),
        Triple::new(a, b, c),
        Triple::new(b, c, d),
        Triple::new(c, d, after),
    ]
}
