//! How long each cell in view has been alive or dead, and the shade that follows from it.
//!
//! Each cell has a 16-bit timer, whose top five bits are its shade:
//!
//! | Timer | Shade | The cell |
//! | --- | --- | --- |
//! | 0 | 0 | is dead |
//! | 2,048 up to 32,767, where it stays | 1 to 15 | is alive, and ageing |
//! | −32,767 up to 0, where it stays | 16 to 31 | has died, and its trail is fading |
//!
//! A generation adds as much to a timer as takes it through its range in the time that the user chose.
//! So a frame costs the same few operations for any length of time, and the compiler vectorises them.

use alloc::vec::Vec;

use super::palette::LIVE_SHADES;
use crate::base::error::Error;
use crate::base::fallible::collect;
use crate::base::geometry::Window;
use crate::kernel::simd::{Backend, Cpu, Kernel, Vector};

const SHADE_SHIFT: u32 = 11;
const NEWBORN: i16 = 1 << SHADE_SHIFT;
/// Where the last live shade starts.
const OLD: i16 = (LIVE_SHADES as i16) << SHADE_SHIFT;
/// The bits of a cell, as it was read, that hold its shade.
const SHADE_OF_CELL: u8 = LIVE_SHADES as u8;

#[derive(Debug, Default)]
pub(super) struct Ages {
    /// One for each pixel of the last frame's window. There are none without ages or trails.
    timers: Vec<i16>,
    /// The window and the generation of the last frame.
    last: Option<(Window, u64)>,
}

/// What a frame does to the timers.
#[derive(Clone, Copy, Default)]
pub(super) struct Change {
    /// Added to the timer of a cell that stays alive.
    ageing: i16,
    /// Added to the timer of a cell that stays dead.
    fading: i16,
    /// The timer of a cell that has died.
    died: i16,
    /// Whether a live cell's shade is its age. If not, it keeps the shade that was read.
    shows_age: bool,
}

impl Ages {
    /// Prepares for a frame of `cells`, given the generations that an age and a trail last.
    pub fn start_frame(
        &mut self,
        window: Window,
        generation: u64,
        (age, trail): (u64, u64),
        cells: &[u8],
    ) -> Result<Change, Error> {
        let shows_age = age > 0 && window.zoom == 0;
        if !shows_age && trail == 0 {
            *self = Self::default();
            return Ok(Change::default());
        }
        let last = self.last.filter(|&(last, then)| last.zoom == window.zoom && then <= generation);
        if last.is_none_or(|(last, _)| last != window) {
            let unseen = if generation == 0 { NEWBORN } else { OLD };
            let mut timers = collect(cells.iter().map(|&cell| if cell == 0 { 0 } else { unseen }))?;
            if let Some((last, _)) = last {
                copy_overlap((&self.timers, last), (&mut timers, window));
            }
            self.timers = timers;
        }
        let then = last.map_or(generation, |(_, then)| then);
        self.last = Some((window, generation));

        // Both ends are rounded down, so that the parts of any `span` generations add up to `range`.
        let part = |range: i16, span: u64| {
            let at =
                |generation: u64| u128::from(generation) * range as u128 / u128::from(span.max(1));
            (at(generation) - at(then)).try_into().unwrap_or(i16::MAX)
        };
        let died = match trail {
            // If no generation has passed, the cell was erased.
            _ if trail == 0 || generation == then => 0,
            ..=0x7fff => -i16::MAX,
            // Some generations of so long a trail add nothing, and it must not end early for that.
            _ => i16::MIN,
        };
        let fading = if trail == 0 { i16::MAX } else { part(i16::MAX, trail) };
        Ok(Change { ageing: part(OLD - NEWBORN, age), fading, died, shows_age })
    }

    /// Replaces row `y` of the cells with its shades.
    pub fn shade_row(&mut self, y: usize, cells: &mut [u8], change: Change, backend: Backend) {
        match self.timers.chunks_mut(cells.len()).nth(y) {
            Some(timers) => backend.run(UpdateTimers { cells, timers, change }),
            None => cells.iter_mut().for_each(|cell| *cell &= SHADE_OF_CELL),
        }
    }
}

/// Copies the timers of the pixels that lie in both windows, which have one zoom.
fn copy_overlap((from, old): (&[i16], Window), (to, new): (&mut [i16], Window)) {
    // Where the overlap starts in the old window and in the new one, and its length.
    let overlap = |(old_first, old_len): (i64, usize), (new_first, new_len): (i64, usize)| {
        let zoom = new.zoom.min(63);
        let distance = (old_first >> zoom).abs_diff(new_first >> zoom).try_into().ok()?;
        let (old_at, new_at) = if old_first < new_first { (distance, 0) } else { (0, distance) };
        Some((old_at, new_at, old_len.checked_sub(old_at)?.min(new_len.checked_sub(new_at)?)))
    };
    if let Some((old_x, new_x, cols)) = overlap((old.x, old.cols), (new.x, new.cols))
        && let Some((old_y, new_y, rows)) = overlap((old.y, old.rows), (new.y, new.rows))
    {
        for y in 0..rows {
            let row = &from[(old_y + y) * old.cols + old_x..][..cols];
            to[(new_y + y) * new.cols + new_x..][..cols].copy_from_slice(row);
        }
    }
}

/// A kernel only so that the compiler may use the CPU's own vectors.
struct UpdateTimers<'a> {
    cells: &'a mut [u8],
    timers: &'a mut [i16],
    change: Change,
}

impl Kernel for UpdateTimers<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, _: Cpu<V>) {
        let Change { ageing, fading, died, shows_age } = self.change;
        let len = self.cells.len().min(self.timers.len());
        let (cells, timers) = (&mut self.cells[..len], &mut self.timers[..len]);
        // The indices keep it vectorised in a build that does not inline `zip`. In one loop the
        // compiler would take only half a vector of cells at a time.
        for i in 0..len {
            let timer = timers[i];
            let if_alive = if timer > 0 { timer.saturating_add(ageing) } else { NEWBORN };
            let if_dead = if timer > 0 { died } else { timer.saturating_add(fading).min(0) };
            timers[i] = if cells[i] == 0 { if_dead } else { if_alive };
        }
        let shade = |timer: i16| (timer as u16 >> SHADE_SHIFT) as u8;
        if shows_age {
            for i in 0..len {
                cells[i] = shade(timers[i]);
            }
        } else {
            for i in 0..len {
                let (kept, timed) = (cells[i] & SHADE_OF_CELL, shade(timers[i]));
                cells[i] = if kept == 0 { timed } else { kept };
            }
        }
    }
}
