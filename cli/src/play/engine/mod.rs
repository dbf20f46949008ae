//! The thread that owns the explorer. It obeys commands in order, and between them it plays.

mod answers;
mod editing;
mod errand;
mod files;
mod frame;
mod inbox;
mod objects;
mod outlook;
mod playback;
mod protocol;
mod soups;

use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use life::explore::Explorer;
use life::{Automaton, Error, Plane, Settings};

use super::speed::{Motion, Speed};
use crate::errors::with_hint;
use crate::input::Input;
pub use answers::check_stamp;
pub use files::{SavedFile, locate, with_extension};
pub use frame::{Frame, Ink, Row};
use inbox::Inbox;
use objects::Objects;
use outlook::Outlook;
pub use protocol::{Answer, Command, Edit, Look, Reply, Request, Travel};
use soups::Soups;

const HISTORY_BUDGET: usize = 256 << 20;

/// While the user waits, the screen hears from the engine within this time.
const RESPONSE_TIME: Duration = Duration::from_millis(60);

pub struct Engine {
    explorer: Explorer,
    settings: Settings,
    input: Input,
    soups: Soups,
    inbox: Inbox,
    reply: Box<dyn Fn(Reply) + Send>,
    motion: Motion,
    speed: Speed,
    /// The longest stride to try next. It doubles for as long as frames are in time.
    max_stride: u64,
    /// When the last frame of play was due.
    last_due: Instant,
    look: Option<Look>,
    /// The present state without its picture, unless that has changed.
    summary: Option<Frame>,
    outlook: Outlook,
    objects: Objects,
}

impl Engine {
    /// A paused engine and the way to command it. `input` shapes soups and the patterns opened.
    pub fn new(
        automaton: Automaton,
        input: Input,
        reply: impl Fn(Reply) + Send + 'static,
    ) -> (Self, Sender<Command>) {
        let (commands, receiver) = mpsc::channel();
        let settings = settings(&automaton, &input);
        let engine = Self {
            outlook: Outlook::new(commands.clone(), input.memory),
            objects: Objects::new(commands.clone()),
            soups: Soups::new(&automaton, &input),
            explorer: Explorer::new(automaton, settings),
            settings,
            input,
            inbox: Inbox::new(receiver),
            reply: Box::new(reply),
            motion: Motion::Paused,
            speed: Speed::START,
            max_stride: 1,
            last_due: Instant::now(),
            look: None,
            summary: None,
        };
        (engine, commands)
    }

    pub fn run(mut self) {
        loop {
            let due =
                (self.motion != Motion::Paused).then(|| self.last_due + self.speed.interval());
            self.inbox.wait(due);
            self.obey();
            let now = Instant::now();
            if let Some(due) = due.filter(|&due| due <= now) {
                // Keeps time, but makes up for no lost frames.
                self.last_due = if now - due < self.speed.interval() { due } else { now };
                self.play();
            }
            self.show();
        }
    }

    /// Obeys the commands that are waiting, until it is time to show something.
    pub fn obey(&mut self) {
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
            Command::Look(look) => self.look = Some(look),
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

    /// After a change that says nothing of how fast the pattern will run.
    fn edited(&mut self) {
        self.max_stride = 1;
        self.moved(Duration::ZERO);
    }

    /// After a change that stands for `time` of play.
    fn moved(&mut self, time: Duration) {
        self.summary = None;
        self.objects.changed();
        self.outlook.follow(&self.explorer, time);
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
        let Some(look) = &self.look else { return };
        let automaton = self.explorer.automaton();
        let mut frame = self.summary.get_or_insert_with(|| Frame::of(automaton)).clone();
        frame.document = self.explorer.document();
        frame.outcome = self.outlook.outcome(frame.generation);
        frame.graph = look.graph.map(|columns| self.explorer.graph(columns));
        frame.take_picture(automaton, look.window);
        if look.objects {
            self.objects.update(automaton, frame.population, self.motion == Motion::Paused);
            self.objects.annotate(&mut frame, look.chosen.as_deref());
        } else {
            self.objects.forget();
        }
        (self.reply)(Reply::Frame(frame.into()));
    }
}

/// A new board may be as large as `--memory` allows, or as the first one.
fn settings(first: &Automaton, input: &Input) -> Settings {
    let mut settings = Settings::default();
    (settings.history_budget, settings.threads) = (HISTORY_BUDGET, input.threads.unwrap_or(1));
    (settings.memory_limit, settings.census_limit) = (input.memory, input.memory);
    settings.board_limit = input.memory.unwrap_or(Plane::DEFAULT_MEMORY_LIMIT);
    if let Err(Error::BoardLimit { needed, .. }) = settings.admit(first.grid()) {
        settings.board_limit = needed;
    }
    settings
}
