//! Long work on the groups of a batch, which the caller can stop.

use core::ops::ControlFlow;

use super::Batch;
use super::group::BoardGroup;
use super::mask::{BOARDS, boards_in, first_boards, remove_boards, set_board};
use super::sliced::StepSettings;
use crate::base::error::Error;
use crate::base::fallible::filled;
use crate::base::progress::{KeepGoing, POLL_INTERVAL};
use crate::kernel::simd::Lanes;

/// The bytes of boards that are stepped between two polls. A tile has 64 × 64 bits.
const STEPPED_BYTES_PER_POLL: u64 = POLL_INTERVAL * 512;
/// A very large board is slower in shorter advances.
const MIN_STRETCH: u64 = 16;

/// Advances groups, and asks now and then whether to go on. If not, it gives [`Error::Cancelled`].
pub(super) struct Stepper<'a> {
    pub settings: &'a StepSettings,
    keep_going: KeepGoing<'a>,
    /// The bytes stepped since the last poll.
    work: u64,
}

impl Batch {
    /// Does `work` on each of `count` jobs: on the calling thread if there is a `keep_going` to
    /// ask, and else on the batch's threads.
    pub(super) fn run_jobs<T: Send>(
        &self,
        (mut jobs, count): (impl Iterator<Item = T> + Send, usize),
        keep_going: Option<KeepGoing<'_>>,
        work: impl Fn(T, &mut Stepper) -> Result<(), Error> + Send + Sync,
    ) -> Result<(), Error> {
        let settings = &self.settings;
        if let Some(keep_going) = keep_going {
            let mut stepper = Stepper { settings, keep_going, work: 0 };
            return jobs.try_for_each(|job| work(job, &mut stepper));
        }
        let mut results = filled(Ok(()), count)?;
        self.threads.clone().for_each(jobs.zip(&mut results), |(job, result)| {
            let keep_going = &mut || ControlFlow::Continue(());
            *result = work(job, &mut Stepper { settings, keep_going, work: 0 });
        });
        results.into_iter().collect()
    }
}

impl Stepper<'_> {
    pub fn advance(&mut self, group: &mut BoardGroup, mut generations: u64) -> Result<(), Error> {
        let bytes = group.memory() as u64;
        while generations > 0 {
            let is_short = generations.saturating_mul(bytes) <= STEPPED_BYTES_PER_POLL;
            let longest = if is_short { generations } else { STEPPED_BYTES_PER_POLL / bytes };
            let stretch = generations.min(longest.max(MIN_STRETCH));
            group.advance(self.settings, stretch);
            generations -= stretch;
            self.count_work(stretch * bytes)?;
        }
        Ok(())
    }

    /// Notes that so many bytes of boards have been stepped, and asks whether to go on if that is due.
    fn count_work(&mut self, bytes: u64) -> Result<(), Error> {
        self.work += bytes;
        if self.work >= STEPPED_BYTES_PER_POLL {
            self.work = 0;
            (self.keep_going)().continue_value().ok_or(Error::Cancelled)?;
        }
        Ok(())
    }

    /// Advances by at least 1, and gives `before`, which is a clone, the last generation but one.
    pub fn advance_keeping(
        &mut self,
        group: &mut BoardGroup,
        generations: u64,
        before: &mut BoardGroup,
    ) -> Result<(), Error> {
        // For a short board, beginning a second advance would cost as much as several generations.
        if generations.saturating_mul(group.memory() as u64) <= STEPPED_BYTES_PER_POLL
            && let (BoardGroup::Short(board), BoardGroup::Short(before)) =
                (&mut *group, &mut *before)
        {
            board.advance_keeping(generations, before);
            return self.count_work(generations * group.memory() as u64);
        }
        self.advance(group, generations - 1)?;
        before.copy_from(group);
        self.advance(group, 1)
    }

    /// The group with each board advanced by its own number of `generations`.
    ///
    /// Sliced boards must all advance together. So the group runs to each number in turn, and
    /// hands over the boards that stop there to the result.
    pub fn advanced_each(
        &mut self,
        group: &BoardGroup,
        generations: &[u64],
    ) -> Result<BoardGroup, Error> {
        let mut running = group.try_clone()?;
        if generations.iter().all(|&count| count == generations[0]) {
            return self.advance(&mut running, generations[0]).map(|()| running);
        }
        let mut result = group.try_clone()?;
        let order = &mut core::array::from_fn::<_, BOARDS, _>(|board| board)[..group.len()];
        order.sort_unstable_by_key(|&board| generations[board]);
        let mut done = 0;
        for stopping in order.chunk_by(|&a, &b| generations[a] == generations[b]) {
            let mut mask = Lanes::ZERO;
            stopping.iter().for_each(|&board| set_board(&mut mask, board, true));
            self.advance(&mut running, generations[stopping[0]] - done)?;
            done = generations[stopping[0]];
            result.take_from(&running, &mask, self.settings.backend);
        }
        Ok(result)
    }

    /// Advances until each board has been as it is in `target`, but by at most `limit`. It tells
    /// `found` each such board, with the fewest generations above 0 that took it there.
    pub fn advance_to_match(
        &mut self,
        group: &mut BoardGroup,
        target: &BoardGroup,
        limit: u64,
        found: &mut dyn FnMut(usize, u64),
    ) -> Result<(), Error> {
        let mut searching = first_boards(group.len());
        for generation in 1..=limit {
            self.advance(group, 1)?;
            let same = group.same_among(target, &searching, self.settings.backend);
            boards_in(same).for_each(|board| found(board, generation));
            remove_boards(&mut searching, &same);
            if searching == Lanes::ZERO {
                break;
            }
        }
        Ok(())
    }
}
