//! The caller's arrays of bytes, and the choice of a way to advance them.
//!
//! The engines take slices, but other code may own the padding between rows, so no slice may span
//! it. And they write live cells as 255. So the arrays are cut into pieces that stay in the cache,
//! and each piece is advanced in one of three ways and then given the caller's live byte:
//!
//! - as a slice, which for padded rows is a copy;
//! - on a [`Board`], into which a large array is packed row by row;
//! - in place, a generation at a time. That needs no memory, so it also takes over wherever the
//!   other two get none. Hence nothing can fail once the first piece has changed.

use core::{marker::PhantomData, ops::ControlFlow, slice};

use crate::base::error::Error;
use crate::base::fallible::{filled, with_capacity};
use crate::base::threads::Threads;
use crate::engine::adaptive::{AdaptiveGrid, allows_tiles};
use crate::engine::batch::{Batch, steps_batch};
use crate::engine::board::{ArrayJob, Board};
use crate::engine::steps::MIN_GENERATIONS_FOR_TILES;
use crate::kernel::simd::{Backend, Cpu, Kernel, Vector};
use crate::kernel::strided::StridedBytes;
use crate::model::grid::Grid;

/// The size of a piece, unless one array or one group of small ones is larger.
const PIECE_BYTES: usize = 1 << 19;
/// Up to this many generations of wide rows take less time in place than packing them would.
const MAX_GENERATIONS_IN_PLACE: u64 = 8;

/// Rows of bytes, borrowed without the padding between them. There is at least one byte.
pub(super) struct Rows<'a> {
    first: *mut u8,
    cols: usize,
    len: usize,
    stride: usize,
    borrow: PhantomData<&'a mut [u8]>,
}

// SAFETY: it is an exclusive borrow of bytes.
unsafe impl Send for Rows<'_> {}

impl<'a> Rows<'a> {
    /// `None` if there are no bytes, or the rows overlap or span more than `isize::MAX` bytes.
    ///
    /// # Safety
    /// Otherwise nothing else uses the rows for `'a`, and they may be read and written.
    pub unsafe fn new(first: *mut u8, cols: usize, len: usize, stride: usize) -> Option<Self> {
        let span = len.checked_sub(1)?.checked_mul(stride)?.checked_add(cols)?;
        let rows = Self { first, cols, len, stride, borrow: PhantomData };
        (0 < cols && cols <= stride && span <= isize::MAX as usize).then_some(rows)
    }

    /// As for a slice. `len` is not 0.
    fn chunks(&mut self, len: usize) -> impl Iterator<Item = Rows<'_>> + Send {
        let mut rest = Rows { ..*self };
        core::iter::from_fn(move || {
            let rest = &mut rest;
            let chunk = Rows { len: len.min(rest.len), ..*rest };
            rest.first = rest.first.wrapping_add(chunk.len.wrapping_mul(rest.stride));
            rest.len -= chunk.len;
            (chunk.len > 0).then_some(chunk)
        })
    }

    fn iter_mut(&mut self) -> impl Iterator<Item = &mut [u8]> {
        // SAFETY: the rows do not overlap, and stay borrowed.
        (0..self.len).map(|y| unsafe {
            slice::from_raw_parts_mut(self.first.add(y * self.stride), self.cols)
        })
    }

    /// All the rows at once, if there is no padding.
    fn as_slice(&mut self) -> Option<&mut [u8]> {
        // SAFETY: without padding, every byte belongs to a row.
        (self.stride == self.cols)
            .then(|| unsafe { slice::from_raw_parts_mut(self.first, self.len * self.cols) })
    }

    /// Changes each 255 to `alive`.
    fn set_live_byte(&mut self, alive: u8) {
        let mask = |cells: &mut [u8]| cells.iter_mut().for_each(|cell| *cell &= alive);
        match self.as_slice() {
            _ if alive == 255 => {}
            Some(cells) => mask(cells),
            None => self.iter_mut().for_each(mask),
        }
    }
}

/// Advances the arrays whose rows are `arrays` on up to `threads` threads, or on one for each core
/// if that is 0. The job has at least one generation.
///
/// # Errors
/// [`Error::Threads`], before anything has changed.
pub(super) fn advance(
    mut arrays: Rows<'_>,
    job: &ArrayJob,
    threads: usize,
    alive: u8,
) -> Result<(), Error> {
    let (area, count) = (job.cols * job.rows, arrays.len / job.rows);
    let threads = start_threads(threads, area * count, job.generations)?;
    let group = Batch::group_size(job.cols, job.rows);
    let per_piece = if threads.count() == 1 && alive == 255 && arrays.as_slice().is_some() {
        count
    } else {
        ((PIECE_BYTES / area / group).max(1) * group).min(count.div_ceil(threads.count()))
    };

    let is_wide_and_brief = job.cols >= 64 && job.generations <= MAX_GENERATIONS_IN_PLACE;
    let is_padded = arrays.as_slice().is_none();
    let needs_board = is_padded || threads.count() > 1 || is_long(job);
    threads.clone().for_each(arrays.chunks(per_piece * job.rows), |mut piece| {
        if group == 1 && needs_board && !is_wide_and_brief {
            for mut array in piece.chunks(job.rows) {
                advance_on_board(&mut array, job, &threads, alive)
                    .unwrap_or_else(|_| advance_in_place(&mut array, job, alive));
            }
        } else if (is_padded && is_wide_and_brief)
            || advance_as_slice(&mut piece, job, alive).is_err()
        {
            advance_in_place(&mut piece, job, alive);
        }
    });
    Ok(())
}

/// Starts no more threads than the work pays for.
#[cfg(feature = "rayon")]
fn start_threads(wanted: usize, cells: usize, generations: u64) -> Result<Threads, Error> {
    const MIN_UPDATES_PER_THREAD: u64 = 1 << 23;
    let shares = generations.saturating_mul(cells as u64) / MIN_UPDATES_PER_THREAD;
    Threads::start(wanted, shares.try_into().unwrap_or(usize::MAX))
}

#[cfg(not(feature = "rayon"))]
fn start_threads(_: usize, _: usize, _: u64) -> Result<Threads, Error> {
    Ok(Threads::default())
}

/// Whether it may pay to leave out the parts that come to rest.
fn is_long(&ArrayJob { cols, rows, generations, rule, edges }: &ArrayJob) -> bool {
    generations >= MIN_GENERATIONS_FOR_TILES
        && allows_tiles(Grid::Bounded { cols, rows, edges }, rule)
}

fn advance_in_place(arrays: &mut Rows<'_>, job: &ArrayJob, alive: u8) {
    for mut array in arrays.chunks(job.rows) {
        let Rows { first, cols, len, stride, .. } = array;
        // SAFETY: these are the rows of `array`, which is not used meanwhile.
        let bytes =
            unsafe { StridedBytes::from_raw(first, usize::MAX, cols, len, stride, job.edges) };
        let bytes = bytes.expect("`Rows::new` made the same checks");
        (0..job.generations).for_each(|_| Backend::best().step_array(&bytes, &job.rule));
        array.set_live_byte(alive);
    }
}

/// If it fails, nothing has changed.
fn advance_as_slice(arrays: &mut Rows<'_>, job: &ArrayJob, alive: u8) -> Result<(), Error> {
    let ArrayJob { cols, rows, generations, rule, edges } = *job;
    let count = arrays.len / rows;
    let run = |cells: &mut [u8]| match count {
        1 => job.run(cells),
        _ => steps_batch(cells, cols, rows, count, generations, rule, edges),
    };
    if let Some(cells) = arrays.as_slice() {
        run(cells)?;
        arrays.set_live_byte(alive);
        return Ok(());
    }
    let mut copy = with_capacity(arrays.len * cols)?;
    arrays.iter_mut().for_each(|row| copy.extend_from_slice(row));
    run(&mut copy)?;
    copy.iter_mut().for_each(|cell| *cell &= alive);
    arrays.iter_mut().zip(copy.chunks(cols)).for_each(|(row, new)| row.copy_from_slice(new));
    Ok(())
}

/// Advances one array. If it fails, nothing has changed.
fn advance_on_board(
    array: &mut Rows<'_>,
    job: &ArrayJob,
    threads: &Threads,
    alive: u8,
) -> Result<(), Error> {
    let mut board = Board::new(job.cols, job.rows)?.with_rule(job.rule).with_edges(job.edges);
    board.set_pool(threads.clone());
    let words = &mut filled(0, job.cols.div_ceil(64))?;
    for (y, row) in array.iter_mut().enumerate() {
        Backend::best().run(PackRow { row, words });
        board.write_row(y, words);
    }

    let mut grid;
    let board = if is_long(job) {
        grid = AdaptiveGrid::of_board(board, 0, usize::MAX);
        grid.step_to(job.generations, &mut |_| ControlFlow::Continue(()))?;
        grid.make_dense()?
    } else {
        board.advance(job.generations);
        &mut board
    };

    for (y, row) in array.iter_mut().enumerate() {
        board.read_row(y, words);
        Backend::best().run(UnpackRow { words, row, alive });
    }
    Ok(())
}

struct PackRow<'a> {
    row: &'a [u8],
    words: &'a mut [u64],
}

impl Kernel for PackRow<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, cpu: Cpu<V>) {
        for (word, bytes) in self.words.iter_mut().zip(self.row.chunks(64)) {
            *word = cpu.pack(bytes);
        }
    }
}

struct UnpackRow<'a> {
    words: &'a [u64],
    row: &'a mut [u8],
    alive: u8,
}

impl Kernel for UnpackRow<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, cpu: Cpu<V>) {
        for (&word, bytes) in self.words.iter().zip(self.row.chunks_mut(64)) {
            cpu.unpack(word, bytes);
        }
        self.row.iter_mut().for_each(|cell| *cell &= self.alive);
    }
}
