//! Moving in time: as far as a key asks, or by a frame of play in either direction.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use life::{Error, Rect, explore};

use super::inbox::Inbox;
use super::protocol::{Reply, Travel, stop_if};
use super::{Engine, RESPONSE_TIME};
use crate::play::speed::Motion;

/// A frame on a board is cut short after this long.
const BOARD_FRAME: Duration = Duration::from_millis(40);
/// HashLife is fast only over many generations at once, so a frame on the plane gets more time.
const PLANE_FRAME: Duration = Duration::from_millis(250);
/// The search for the outcome may run for a share of the time played. Going to a generation counts
/// as at least this much of that time.
const GO_TO_PLAY_TIME: Duration = Duration::from_secs(30);

impl Engine {
    /// Only a cancellation stops this, so that no key is lost.
    pub(super) fn travel(&mut self, travel: Travel) -> Result<(), Error> {
        if self.inbox.has_cancel() {
            return Ok(());
        }
        let earliest = self.explorer.earliest_generation();
        if matches!(travel, Travel::To(target) if target < earliest) {
            (self.reply)(Reply::Failure(format!("cannot go back before generation {earliest}")));
            return Ok(());
        }
        let started = Instant::now();
        let refusal = self.try_travel(travel);
        match travel {
            Travel::Step => self.moved(RESPONSE_TIME),
            Travel::To(_) => self.moved(started.elapsed().max(GO_TO_PLAY_TIME)),
            Travel::Undo | Travel::Redo | Travel::Rewind => self.edited(),
        }
        refusal?.into_iter().for_each(|refusal| self.tell(refusal.into()));
        Ok(())
    }

    /// If nothing could be done, returns the reason, such as "nothing to undo".
    fn try_travel(&mut self, travel: Travel) -> Result<Option<&'static str>, Error> {
        let (now, explorer) = (self.explorer.automaton().generation(), &mut self.explorer);
        let progress = report(&mut self.inbox, &self.reply, |reached| match travel {
            Travel::To(target) if target > now => {
                let percent = 100 * u128::from(reached - now) / u128::from(target - now);
                format!("generation {reached} of {target}, {percent}%")
            }
            _ => "working".into(),
        });
        let (is_done, refusal) = match travel {
            Travel::Step => (explorer.step(progress)?, "cancelled"),
            Travel::Undo => (explorer.undo()?, "nothing to undo"),
            Travel::Redo => (explorer.redo()?, "nothing to redo"),
            Travel::Rewind => (explorer.rewind()?, "no run to rewind"),
            Travel::To(target) => return explorer.go_to(target, progress).map(|()| None),
        };
        Ok((!is_done).then_some(refusal))
    }

    pub(super) fn identify(&mut self, rect: Rect) -> Result<(), Error> {
        if !self.inbox.has_cancel() {
            let describe = |done| format!("identifying, {done} generations on");
            let found =
                self.explorer.identify(rect, report(&mut self.inbox, &self.reply, describe))?;
            self.tell(explore::describe(&found));
        }
        Ok(())
    }

    /// One frame's worth of generations. Any command cuts it short.
    pub fn play(&mut self) {
        let (automaton, stride) =
            (self.explorer.automaton(), self.speed.stride().min(self.max_stride));
        let limit = if automaton.grid().rect().is_none() { PLANE_FRAME } else { BOARD_FRAME };
        let (from, started) = (automaton.generation(), Instant::now());
        let result = match self.motion {
            Motion::Paused => return,
            Motion::Forward => self.explorer.run(stride, |reached| {
                stop_if(self.inbox.has_commands() || (reached > from && started.elapsed() > limit))
            }),
            Motion::Backward if from == self.explorer.earliest_generation() => {
                self.stop();
                return self.tell("this is the start of the history".into());
            }
            Motion::Backward => {
                self.explorer.run_back(stride, |_| stop_if(self.inbox.has_commands()))
            }
        };
        let done = self.explorer.automaton().generation().abs_diff(from);
        if done > 0 {
            self.max_stride =
                if started.elapsed() > limit { 1 << done.ilog2() } else { 2 * stride };
            self.moved(self.speed.interval());
        }
        if let Some(error) = result.err().filter(|error| *error != Error::Cancelled) {
            self.stop();
            self.fail(error.into());
        }
    }

    fn stop(&mut self) {
        self.motion = Motion::Paused;
        (self.reply)(Reply::Stopped);
    }
}

/// A progress function that tells the screen of slow work, and stops at a cancellation.
fn report(
    inbox: &mut Inbox,
    reply: &dyn Fn(Reply),
    describe: impl Fn(u64) -> String,
) -> impl FnMut(u64) -> ControlFlow<()> {
    let mut last_report = Instant::now();
    move |count| {
        if last_report.elapsed() > RESPONSE_TIME {
            last_report = Instant::now();
            reply(Reply::Busy(describe(count)));
        }
        stop_if(inbox.has_cancel())
    }
}
