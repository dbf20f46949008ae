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
        let (started, from) = (Instant::now(), self.explorer.automaton().generation());
        let refusal = self.try_travel(travel);
        let is_jump =
            !matches!(travel, Travel::Step) && self.explorer.automaton().generation() != from;
        self.jumps += u64::from(is_jump);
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
            Travel::To(target) => format!("replaying, generation {reached} of {target}"),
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
            let text = explore::describe(&found);
            let codes =
                explore::shortened_codes(&found, &text).into_iter().map(String::from).collect();
            (self.reply)(Reply::Identified(text, codes));
        }
        Ok(())
    }

    /// One frame's worth of generations. Any command cuts it short.
    pub fn play(&mut self) {
        if self.motion == Motion::Paused {
            return;
        }
        let is_board = self.explorer.automaton().grid().rect().is_some();
        let deadline = Instant::now() + if is_board { BOARD_FRAME } else { PLANE_FRAME };
        let (due, is_backwards) = (self.speed.stride(), self.motion == Motion::Backward);
        let progress = |_| stop_if(self.inbox.has_commands());
        let result = self.explorer.play(due, is_backwards, || Instant::now() > deadline, progress);
        if !matches!(result, Ok(None | Some(0))) {
            self.moved(self.speed.interval());
        }
        match result {
            Ok(Some(_)) => return,
            Ok(None) => self.tell("this is the start of the history".into()),
            Err(error) => self.fail(error.into()),
        }
        self.motion = Motion::Paused;
        (self.reply)(Reply::Stopped);
    }
}

/// A progress function that tells the screen of slow work, and stops at a cancellation.
pub fn report(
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
