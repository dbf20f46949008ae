//! Many of the caller's arrays of bytes at once.

use super::mask::BOARDS;
use super::sliced::{MAX_CELLS, Sliced, StepSettings};
use crate::base::error::Error;
use crate::engine::board::ArrayJob;
use crate::kernel::bytes::ManyArrays;
use crate::kernel::circuit::Program;
use crate::kernel::simd::Backend;
use crate::model::grid::Edges;
use crate::model::rule::Rule;

/// Advances `count` separate boards of `cols` × `rows` bytes, which lie one after another, by
/// `generations`. The bytes mean what they do to [`step`](crate::step).
///
/// It runs on the calling thread, and the memory that it takes does not grow with `count`. After
/// 0 generations `arrays` is unchanged. To keep the boards packed between calls, use a
/// [`Batch`](crate::Batch).
///
/// ```
/// use life::{Edges, Rule};
///
/// let mut arrays = vec![0; 1000 * 5 * 5];
/// arrays[25 + 11..25 + 14].fill(1); // a blinker on the second board
/// life::steps_batch(&mut arrays, 5, 5, 1000, 3, Rule::LIFE, Edges::Torus)?;
/// assert_eq!([arrays[25 + 7], arrays[25 + 12], arrays[25 + 17]], [255; 3]);
/// # Ok::<(), life::Error>(())
/// ```
///
/// # Errors
/// [`Error::BatchLength`] and [`Error::OutOfMemory`]. Then `arrays` is unchanged.
pub fn steps_batch(
    arrays: &mut [u8],
    cols: usize,
    rows: usize,
    count: usize,
    generations: u64,
    rule: Rule,
    edges: Edges,
) -> Result<(), Error> {
    let area = cols.saturating_mul(rows);
    check_batch_length(arrays.len(), area, count)?;
    if arrays.is_empty() || generations == 0 {
        return Ok(());
    }
    let job = ArrayJob { cols, rows, generations, rule, edges };
    let settings =
        StepSettings { program: Program::compile(&rule), edges, backend: Backend::best() };
    let squares = area.div_ceil(64) as f64;
    // Beyond this the bytes of a group leave the cache between packing and unpacking.
    let conversion = squares * if area <= 2048 { 3200.0 } else { 5000.0 };
    let group_cost = 500.0 + conversion + generations as f64 * cost_of_sliced_step(area);

    let cost_by_eight = (120.0 + 32.0 * squares) / 8.0;
    let by_eight = if generations == 1 { ManyArrays::steppable(cols, rows, count) } else { 0 };
    if by_eight > 0 && cost_by_eight < job.cost().min(group_cost / count.min(BOARDS) as f64) {
        // The last few arrays do not fill a group of eight, or are needed as its spare bytes.
        job.run(&mut arrays[area * by_eight..])?;
        if let Some(many) = ManyArrays::new(arrays, cols, rows, edges.wraps()) {
            settings.program.run(settings.backend, many);
        }
        return Ok(());
    }

    let sliced = worth_slicing(area, count, group_cost, job.cost());
    let (in_groups, alone) = arrays.split_at_mut(area * sliced);
    let group = if in_groups.is_empty() { None } else { Some(Sliced::new(cols, rows)?) };
    if !alone.is_empty() {
        job.run(alone)?;
    }
    if let Some(mut group) = group {
        for arrays in in_groups.chunks_mut(BOARDS * area) {
            group.pack(settings.backend, arrays);
            group.advance(&settings, arrays.len() / area, generations);
            group.unpack(settings.backend, arrays);
        }
    }
    Ok(())
}

pub(super) fn check_batch_length(len: usize, each: usize, count: usize) -> Result<(), Error> {
    if each.checked_mul(count) == Some(len) {
        Ok(())
    } else {
        Err(Error::BatchLength { len, each, count })
    }
}

/// In the units of [`ArrayJob::cost`].
pub(super) fn cost_of_sliced_step(area: usize) -> f64 {
    30.0 + 4.5 * area as f64
}

/// How many of `count` boards should go in groups. Take a group to cost the same however full it is,
/// as it does with AVX-512.
pub(super) fn worth_slicing(area: usize, count: usize, group_cost: f64, board_cost: f64) -> usize {
    let pays = |boards: usize| area <= MAX_CELLS && group_cost < board_cost * boards as f64;
    match count % BOARDS {
        rest if pays(rest) => count,
        rest if pays(BOARDS) => count - rest,
        _ => 0,
    }
}
