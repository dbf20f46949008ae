//! The population and the digest, in time that only the active tiles take.
//!
//! Both are sums over the tiles. A tile's share is kept once it rests, and taken out when it wakes.

use super::Tiles;
use super::tile::{LEVEL, SIDE, Tile};
use crate::base::geometry::Point;
use crate::base::repeat::{digest_with_keys, key_of_row, key_of_word};
use crate::kernel::simd::{Cpu, Kernel, Lanes, Vector};

/// The sums over some tiles, in each phase.
#[derive(Clone, Copy, Default)]
pub(super) struct Sums {
    pub populations: [u64; 2],
    /// These are 0 until a digest is first asked for.
    digests: [u64; 2],
}

impl Sums {
    fn add(&mut self, other: &Self) {
        for phase in [0, 1] {
            self.populations[phase] += other.populations[phase];
            self.digests[phase] = self.digests[phase].wrapping_add(other.digests[phase]);
        }
    }

    #[inline]
    pub fn subtract(&mut self, other: &Self) {
        for phase in [0, 1] {
            self.populations[phase] -= other.populations[phase];
            self.digests[phase] = self.digests[phase].wrapping_sub(other.digests[phase]);
        }
    }
}

impl Tiles {
    /// The number of live cells.
    pub fn population(&self) -> u64 {
        let tiles = &self.phases[self.phase()];
        self.resting_sums.populations[self.phase()]
            + self.backend.run(CountTiles { tiles, numbers: &self.unsummed })
    }

    /// The sum of [`digest_of_word`](crate::base::repeat::digest_of_word) over the cells.
    pub fn digest(&mut self) -> u64 {
        if !core::mem::replace(&mut self.keeps_digests, true) {
            for (number, link) in self.links.iter_mut().enumerate() {
                if core::mem::take(&mut link.is_summed) {
                    self.unsummed.push(number as u32);
                }
            }
            self.resting_sums = Sums::default();
            self.sum_resting();
        }
        let mut digest = self.resting_sums.digests[self.phase()];
        for &number in &self.unsummed {
            let tile = &self.phases[self.phase()][number as usize];
            digest = digest.wrapping_add(digest_of_tile(self.links[number as usize].key, tile));
        }
        digest
    }

    /// Adds the tiles that have come to rest to `resting_sums`.
    pub(super) fn sum_resting(&mut self) {
        let mut i = 0;
        while let Some(&number) = self.unsummed.get(i) {
            let link = &mut self.links[number as usize];
            if link.round == self.round {
                i += 1;
                continue;
            }
            for (phase, tiles) in self.phases.iter().enumerate() {
                link.sums.populations[phase] =
                    self.backend.run(CountTiles { tiles, numbers: &[number] });
                if self.keeps_digests {
                    link.sums.digests[phase] = digest_of_tile(link.key, &tiles[number as usize]);
                }
            }
            link.is_summed = true;
            self.resting_sums.add(&link.sums);
            self.unsummed.swap_remove(i);
        }
    }
}

fn digest_of_tile((i, j): Point, tile: &Tile) -> u64 {
    let (word_key, mut digest) = (key_of_word(i as u64), 0u64);
    for y in 0..SIDE {
        let row_key = key_of_row((j as u64) << LEVEL | y as u64);
        digest = digest.wrapping_add(digest_with_keys(tile.row(y), word_key, row_key));
    }
    digest
}

/// The live cells of some tiles. A kernel only so that the compiler may use the CPU's own bit count.
struct CountTiles<'a> {
    tiles: &'a [Tile],
    numbers: &'a [u32],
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
