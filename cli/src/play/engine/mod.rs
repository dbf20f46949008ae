//! The thread that owns the explorer. It executes commands in order, and between them it plays.

mod answers;
mod census;
mod editing;
mod files;
mod frame;
mod inbox;
mod outcome;
mod playback;
mod protocol;
mod soups;
mod task;

use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use life::explore::Explorer;
use life::{Automaton, Error, Settings};

use super::speed::{Motion, Speed};
use crate::errors::with_hint;
use crate::input::Input;
pub use answers::check_stamp;
use census::BackgroundCensus;
pub use frame::{DotKind, FrameContent, ObjectListRow};
use inbox::Inbox;
use outcome::OutcomeSearch;
pub use protocol::{
    Answer, Command, Edit, FrameOptions, Reply, Request, SaveSubject, Source, Travel,
};
use soups::SoupOptions;

const HISTORY_BUDGET: usize = 256 << 20;

/// While the user waits, the screen hears from the engine within this time.
const RESPONSE_TIME: Duration = Duration::from_millis(60);

pub struct Engine {
    explorer: Explorer,
    input: Input,
    soups: SoupOptions,
    inbox: Inbox,
    reply: Box<dyn Fn(Reply) + Send>,
    motion: Motion,
    speed: Speed,
    /// How many times the user has jumped to another generation.
    jumps: u64,
    /// When the last frame of play was due.
    last_due: Instant,
    frame_options: Option<FrameOptions>,
    /// The figures of the present state, without a picture. It is `None` after a change.
    summary: Option<FrameContent>,
    outcome_search: OutcomeSearch,
    census: BackgroundCensus,
}

impl Engine {
    /// A paused engine and the way to command it. `input` also applies to later soups and files.
    pub fn new(
        automaton: Automaton,
        input: Input,
        reply: impl Fn(Reply) + Send + 'static,
    ) -> (Self, Sender<Command>) {
        let (commands, receiver) = mpsc::channel();
        let settings = settings(&input);
        let engine = Self {
            outcome_search: OutcomeSearch::new(commands.clone(), input.memory),
            census: BackgroundCensus::new(commands.clone(), 0),
            soups: SoupOptions::new(&automaton, &input),
            explorer: Explorer::new(automaton, settings),
            input,
            inbox: Inbox::new(receiver),
            reply: Box::new(reply),
            motion: Motion::Paused,
            speed: Speed::START,
            jumps: 0,
            last_due: Instant::now(),
            frame_options: None,
            summary: None,
        };
        (engine, commands)
    }

    pub fn run(mut self) {
        loop {
            let due =
                (self.motion != Motion::Paused).then(|| self.last_due + self.speed.interval());
            self.inbox.wait(due);
            self.execute_waiting();
            let now = Instant::now();
            if let Some(due) = due.filter(|&due| due <= now) {
                // Frames keep to a steady beat, but those that were missed are not made up.
                self.last_due = if now - due < self.speed.interval() { due } else { now };
                self.play();
            }
            self.show();
        }
    }

    /// Executes the commands that are waiting, until it is time to show something.
    pub fn execute_waiting(&mut self) {
        let started = Instant::now();
        while started.elapsed() < RESPONSE_TIME
            && let Some(command) = self.inbox.take()
        {
            if let Err(error) = self.execute(command) {
                self.fail(error);
            }
        }
    }

    fn execute(&mut self, command: Command) -> anyhow::Result<()> {
        match command {
            Command::Pace(motion, speed) => {
                if self.motion == Motion::Paused {
                    self.last_due = Instant::now();
                    self.explorer.pause();
                }
                (self.motion, self.speed) = (motion, speed);
            }
            Command::Show(frame_options) => self.frame_options = Some(frame_options),
            Command::Travel(travel) => self.travel(travel)?,
            Command::Identify(rect) => self.identify(rect)?,
            Command::Edit(edit) => self.edit(edit)?,
            Command::Random => self.start(self.setup())?,
            Command::Ask(request) => {
                let answer = self.answer(request).map_err(|error| self.fail(error)).ok();
                self.show();
                (self.reply)(Reply::Answer(answer.map(Box::new)));
            }
            Command::Rescue => {
                let drawing = self.explorer.unsaved_drawing().transpose();
                (self.reply)(Reply::Rescued(drawing.map(files::rescue)));
            }
            Command::Cancel | Command::Refresh => {}
        }
        Ok(())
    }

    /// Call this after a change that is no play.
    fn edited(&mut self) {
        self.moved(Duration::ZERO);
    }

    /// Call this after any change of state. The search for the outcome counts it as `time` of play.
    fn moved(&mut self, time: Duration) {
        self.summary = None;
        self.census.changed(self.explorer.revision());
        self.outcome_search.follow(&self.explorer, time);
    }

    fn tell(&self, note: String) {
        if !note.is_empty() {
            (self.reply)(Reply::Note(note));
        }
    }

    fn fail(&self, error: anyhow::Error) {
        (self.reply)(match error.downcast_ref::<Error>() {
            Some(Error::Cancelled) => Reply::Note("cancelled".into()),
            Some(bare) if error.chain().len() == 1 => {
                Reply::Failure(with_hint(bare.clone()).to_string())
            }
            _ => Reply::Failure(format!("{error:#}")),
        });
    }

    #[cfg(test)]
    pub fn is_idle(&mut self) -> bool {
        !self.inbox.has_commands()
    }

    /// Sends a frame.
    pub fn show(&mut self) {
        let Some(frame_options) = &self.frame_options else { return };
        let automaton = self.explorer.automaton();
        let mut frame = self.summary.get_or_insert_with(|| FrameContent::of(automaton)).clone();
        (frame.document, frame.jumps) = (self.explorer.document(), self.jumps);
        frame.outcome = self.outcome_search.outcome(frame.generation);
        frame.graph = frame_options.graph.map(|columns| self.explorer.graph(columns));
        frame.take_picture(automaton, frame_options.window);
        if frame_options.objects {
            self.census.update(automaton, frame.population, self.motion == Motion::Paused);
            self.census.annotate(&mut frame, frame_options.chosen.as_deref());
        } else {
            self.census.forget(self.explorer.revision());
        }
        (self.reply)(Reply::Frame(frame.into()));
    }
}

fn settings(input: &Input) -> Settings {
    let mut settings = input.settings();
    settings.history_budget = HISTORY_BUDGET;
    settings
}
