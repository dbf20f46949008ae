//! Making, linking and freeing tiles, within a memory limit.

use super::tile::Tile;
use super::{Link, MIN_TILES_TO_FREE, MISSING, Tiles};
use crate::base::error::Error;
use crate::base::geometry::Point;

impl Tiles {
    /// Takes so much memory that, after a restart, inserts into `count` tiles cannot fail.
    pub fn reserve(&mut self, count: usize) -> Result<(), Error> {
        if count > 0 && count >= self.links.capacity() {
            self.grow(count.saturating_add(1), count.saturating_add(1))?;
        }
        self.numbers.try_reserve(count.saturating_sub(self.len())).or(Err(Error::OutOfMemory))
    }

    pub(super) fn find_or_make(&mut self, key: Point) -> Result<u32, Error> {
        match self.numbers.get(&key) {
            Some(&number) => Ok(number),
            None => self.make(key),
        }
    }

    /// Makes an empty, resting tile.
    #[inline(never)]
    pub(super) fn make(&mut self, key: Point) -> Result<u32, Error> {
        let len = self.links.len();
        if self.free.is_empty() && len == self.links.capacity() {
            self.grow(len.max(1) + 1, len + len / 2 + 16)?;
        }
        crate::base::fallible::make_room(&mut self.numbers)?;
        let number = self.free.pop().unwrap_or_else(|| self.push_empty());
        self.numbers.insert(key, number);
        let mut link = Link {
            key,
            is_in_use: true,
            is_irregular: self.tiling.is_irregular(key),
            reaches_beyond_links: self.tiling.reaches_beyond_links(key),
            is_summed: true,
            ..Link::default()
        };
        for (direction, neighbour) in link.around.iter_mut().enumerate() {
            if let Some(key) = self.tiling.beside(key, direction)
                && let Some(&found) = self.numbers.get(&key)
            {
                *neighbour = found;
                self.links[found as usize].around[7 - direction] = number;
            }
        }
        self.links[number as usize] = link;
        Ok(number)
    }

    fn push_empty(&mut self) -> u32 {
        self.phases.iter_mut().for_each(|tiles| tiles.push(Tile::EMPTY));
        self.links.push(Link::default());
        self.links.len() as u32 - 1
    }

    /// Makes room for `wanted` tiles in all, or as many as the limit allows if that is `needed` or
    /// more. Both count tile 0.
    #[cold]
    fn grow(&mut self, needed: usize, wanted: usize) -> Result<(), Error> {
        let len = self.links.len();
        // While a phase is being copied, its old block is held too.
        let room = self.memory_limit.saturating_sub(len * size_of::<Tile>());
        let capacity = wanted.min(room / Self::BYTES_EACH).min(u32::MAX as usize);
        if capacity < needed {
            return Err(Error::MemoryLimit { bytes: self.memory_limit });
        }
        for tiles in &mut self.phases {
            tiles.try_reserve_exact(capacity - len)?;
        }
        for list in [&mut self.free, &mut self.active, &mut self.were_active, &mut self.unsummed] {
            list.try_reserve_exact(capacity - list.len())?;
        }
        // Last, since its capacity stands for that of the others.
        self.links.try_reserve_exact(capacity - len)?;
        if len == 0 {
            self.push_empty();
        }
        Ok(())
    }

    /// Frees the resting tiles that are empty, as those behind a spaceship are.
    #[inline(never)]
    pub(super) fn free_empty(&mut self) {
        self.sum_resting();
        for number in 1..self.links.len() {
            let link = &mut self.links[number];
            if link.is_summed && link.sums.populations == [0; 2] {
                let Link { key, around, .. } = core::mem::take(link);
                for (direction, neighbour) in around.into_iter().enumerate() {
                    self.links[neighbour as usize].around[7 - direction] = MISSING;
                }
                self.numbers.remove(&key);
                self.free.push(number as u32);
            }
        }
        self.free_at = MIN_TILES_TO_FREE.max(self.len() + self.len() / 2);
    }
}
