//! Running a pattern from frame to frame.

use anyhow::bail;
use life::Automaton;

use crate::errors::with_hint;
use crate::progress::Reporter;

/// The most generations that trails or ages may cover. Each has to be stepped and read on its own.
const MAX_VIEWS: u64 = 1_000_000;

/// The generations that get a frame, counted from the start.
#[derive(Clone, Copy)]
pub struct Film {
    pub first: u64,
    pub step: u64,
    pub last: u64,
    /// How many generations before a frame show in it, as trails or ages. `u64::MAX` is all.
    pub memory: u64,
}

impl Film {
    pub fn frames(&self) -> u64 {
        (self.last - self.first).div_ceil(self.step).saturating_add(1)
    }

    /// How many generations are looked at, for frames, trails and ages.
    pub fn views(&self) -> anyhow::Result<u64> {
        let most = self.frames().saturating_mul(self.memory.saturating_add(1));
        let views = most.min(self.last.saturating_add(1));
        if views > MAX_VIEWS {
            bail!(
                "trails or ages over {views} generations are too many, as the limit is {MAX_VIEWS}: try --trails 100 or --age 100"
            );
        }
        Ok(views)
    }

    /// Visits each generation that shows in a frame, with whether it gets a frame.
    /// After Ctrl-C, the generation reached gets the last.
    pub fn play(
        &self,
        automaton: &mut Automaton,
        unit: &'static str,
        visit: &mut dyn FnMut(&Automaton, bool) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let mut progress = Reporter::start(self.last, unit)?;
        let (mut done, mut next_frame) = (0, self.first);
        loop {
            let is_last = done == self.last || progress.report(done).is_break();
            let is_frame = is_last || done == next_frame;
            if is_frame || next_frame - done <= self.memory {
                visit(automaton, is_frame)?;
            }
            if is_last {
                return Ok(());
            }
            if is_frame {
                next_frame = done.saturating_add(self.step).min(self.last);
            }
            let jump = (next_frame - done).saturating_sub(self.memory).max(1);
            let report = |more| progress.report(done + more);
            done += automaton.advance_with(jump, report).map_err(with_hint)?;
        }
    }
}
