//! Moving in time: by one step, undo or redo, or by a frame of play in either direction.

use std::time::{Duration, Instant};

use life::{Error, Grid};

use super::protocol::{Command, Reply, stop_if};
use super::{Engine, RESPONSE_TIME};
use crate::play::speed::Motion;

/// A frame on a board is cut short after this long.
const BOARD_FRAME: Duration = Duration::from_millis(40);
/// HashLife pays only in long strides, so a frame on the plane gets longer.
const PLANE_FRAME: Duration = Duration::from_millis(250);

impl Engine {
    /// A step, an undo or a redo. Only [`Command::Cancel`] stops it, so that no key is lost.
    pub(super) fn travel(&mut self, command: &Command) -> Result<(), Error> {
        if self.inbox.has_cancel() {
            return Ok(());
        }
        if *command == Command::Step {
            self.before_advance(RESPONSE_TIME);
        }
        let (from, started) = (self.automaton.generation(), Instant::now());
        let mut announced = false;
        let progress = |_| {
            if !announced && started.elapsed() > RESPONSE_TIME {
                announced = true;
                (self.reply)(Reply::Busy);
            }
            stop_if(self.inbox.has_cancel())
        };
        let refusal = match command {
            Command::Undo => (!self.automaton.undo_with(progress)?).then_some("nothing to undo"),
            Command::Redo => (!self.automaton.redo_with(progress)?).then_some("nothing to redo"),
            _ => (self.automaton.advance_with(1, progress)? == 0).then_some("cancelled"),
        };
        if let Some(refusal) = refusal {
            (self.reply)(Reply::Note(refusal.into()));
            return Ok(());
        }
        self.moved_from(from);
        Ok(())
    }

    /// One frame's worth of generations. Any command cuts it short.
    pub fn play(&mut self) {
        let (from, stride) =
            (self.automaton.generation(), self.speed.stride().min(self.max_stride));
        let limit = if self.automaton.grid() == Grid::Plane { PLANE_FRAME } else { BOARD_FRAME };
        let earliest = self.automaton.earliest_generation();
        // Playing on from behind a drawing would discard it.
        let drawn = match self.motion {
            Motion::Backward => self.drawing.last_unsaved(&self.automaton),
            _ => None,
        };
        if self.motion == Motion::Forward {
            self.before_advance(self.speed.interval());
        }
        let started = Instant::now();
        let result = match self.motion {
            Motion::Paused => return,
            Motion::Forward => {
                let progress = |done| {
                    stop_if(self.inbox.has_commands() || (done > 0 && started.elapsed() > limit))
                };
                self.automaton.advance_with(stride, progress).map(drop)
            }
            Motion::Backward if from == earliest => {
                self.stop();
                return (self.reply)(Reply::Note("this is the start of the history".into()));
            }
            Motion::Backward if Some(from) == drawn => {
                self.stop();
                let note = "stopped at your unsaved drawing: save or undo it to go further back";
                return (self.reply)(Reply::Note(note.into()));
            }
            Motion::Backward => {
                let target = from.saturating_sub(stride).max(earliest).max(drawn.unwrap_or(0));
                self.automaton.rewind_to_with(target, |_| stop_if(self.inbox.has_commands()))
            }
        };
        let done = self.automaton.generation().abs_diff(from);
        if done > 0 {
            self.max_stride =
                if started.elapsed() > limit { 1 << done.ilog2() } else { 2 * stride };
            self.moved_from(from);
        }
        if let Some(error) = result.err().filter(|error| *error != Error::Cancelled) {
            self.stop();
            self.fail(error);
        }
    }

    /// Lets the cycle search keep up with an advance that stands for this much time.
    fn before_advance(&mut self, time: Duration) {
        let population = self.summary().population;
        self.cycles.follow(&self.automaton, population, time);
    }

    fn moved_from(&mut self, generation: u64) {
        self.cycles.moved(generation, self.automaton.generation());
        self.changed();
    }

    fn stop(&mut self) {
        self.motion = Motion::Paused;
        (self.reply)(Reply::Stopped);
    }
}
