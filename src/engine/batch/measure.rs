//! The population, births and deaths of each board over time.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::Batch;
use super::group::BoardGroup;
use super::stepper::Stepper;
use super::steps::check_batch_length;
use crate::base::error::Error;
use crate::base::fallible::{collect, filled, with_capacity};
use crate::base::progress::KeepGoing;

/// What [`Batch::measure`] counted. Each list has a row for each sample, and in it a number for each
/// board: that of sample `s` and board `b` is at `s * batch.len() + b`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Measurements {
    /// The live cells.
    pub population: Vec<u64>,
    /// The live cells that were dead one generation before. In the first sample there are none.
    pub births: Vec<u64>,
    /// The dead cells that were alive one generation before. In the first sample there are none.
    pub deaths: Vec<u64>,
}

/// The population, births and deaths of some boards at one generation.
type Sample<'a> = [&'a mut [u64]; 3];

impl Batch {
    /// Advances by `generations`, and counts each board's cells now, after `every` generations,
    /// after twice as many, and so on. That makes `generations / every + 1` samples.
    ///
    /// ```
    /// use life::Batch;
    ///
    /// let mut batch = Batch::new(8, 8, 2)?;
    /// for x in 2..5 {
    ///     batch.set(1, x, 3, true)?; // a blinker on the second board
    /// }
    /// let counts = batch.measure(25, 10)?; // generations 0, 10 and 20
    /// assert_eq!(counts.population, [0, 3, 0, 3, 0, 3]);
    /// assert_eq!(counts.births, [0, 0, 0, 2, 0, 2]);
    /// # Ok::<(), life::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Argument`] if `every` is 0, and [`Error::OutOfMemory`].
    pub fn measure(&mut self, generations: u64, every: u64) -> Result<Measurements, Error> {
        let len = samples(generations, every)?.checked_mul(self.count).ok_or(Error::OutOfMemory)?;
        let (mut population, mut births, mut deaths) =
            (filled(0, len)?, filled(0, len)?, filled(0, len)?);
        self.fill_samples(generations, every, [&mut population, &mut births, &mut deaths], None)?;
        Ok(Measurements { population, births, deaths })
    }

    /// Like [`measure`](Self::measure), but writes the population, the births and the deaths to
    /// `counts`. It runs on the calling thread, and asks `keep_going` every few milliseconds.
    ///
    /// # Errors
    /// Also [`Error::BatchLength`] unless each list has a number for each sample and board, and
    /// [`Error::Cancelled`], which leaves the boards at different generations.
    pub fn measure_into(
        &mut self,
        generations: u64,
        every: u64,
        counts: [&mut [u64]; 3],
        mut keep_going: impl FnMut() -> ControlFlow<()>,
    ) -> Result<(), Error> {
        self.fill_samples(generations, every, counts, Some(&mut keep_going))
    }

    fn fill_samples(
        &mut self,
        generations: u64,
        every: u64,
        mut counts: [&mut [u64]; 3],
        keep_going: Option<KeepGoing<'_>>,
    ) -> Result<(), Error> {
        let samples = samples(generations, every)?;
        counts.iter().try_for_each(|list| check_batch_length(list.len(), samples, self.count))?;
        if self.is_empty() {
            return Ok(());
        }

        // Each thread gets a run of groups, and their part of every row.
        let threads = if keep_going.is_some() { 1 } else { self.threads() };
        let groups_each = self.groups.len().div_ceil(threads);
        let widths = collect(self.groups.chunks(groups_each).map(BoardGroup::total_len))?;
        let mut parts: Vec<Vec<Sample>> = with_capacity(widths.len())?;
        for _ in &widths {
            parts.push(with_capacity(samples)?);
        }
        for _ in 0..samples {
            for (part, &width) in parts.iter_mut().zip(&widths) {
                part.push(split_off(&mut counts, width));
            }
        }

        let mut groups = core::mem::take(&mut self.groups);
        let jobs = (groups.chunks_mut(groups_each).zip(parts), widths.len());
        let result = self.run_jobs(jobs, keep_going, |(groups, mut samples), stepper| {
            groups.iter_mut().try_for_each(|group| {
                let mut short = group.to_short(generations)?;
                let working = short.as_mut().unwrap_or(group);
                measure_group(stepper, working, every, &mut samples)?;
                stepper.advance(working, generations % every)?;
                if let Some(short) = short {
                    group.replace(short);
                }
                Ok(())
            })
        });
        self.groups = groups;
        result
    }
}

fn samples(generations: u64, every: u64) -> Result<usize, Error> {
    let later =
        generations.checked_div(every).ok_or(Error::Argument("every must be at least 1"))?;
    usize::try_from(later).ok().and_then(|later| later.checked_add(1)).ok_or(Error::OutOfMemory)
}

fn split_off<'a>(sample: &mut Sample<'a>, boards: usize) -> Sample<'a> {
    sample.each_mut().map(|list| list.split_off_mut(..boards).unwrap_or_default())
}

/// Takes all the samples of a group while it is in the cache. It fills the start of each, and
/// leaves the rest for the next group.
fn measure_group(
    stepper: &mut Stepper,
    group: &mut BoardGroup,
    every: u64,
    samples: &mut [Sample],
) -> Result<(), Error> {
    let Some((first, later)) = samples.split_first_mut() else { return Ok(()) };
    let (settings, boards) = (stepper.settings, group.len());
    group.count_changes(group, settings.backend, split_off(first, boards));

    let mut before = group.try_clone()?;
    for sample in later {
        stepper.advance_keeping(group, every, &mut before)?;
        group.count_changes(&before, settings.backend, split_off(sample, boards));
    }
    Ok(())
}
