//! The thread that owns the automaton. It obeys commands in order, and between them it plays.

mod cycles;
mod drawing;
mod editing;
mod files;
mod frame;
mod inbox;
mod objects;
mod playback;
mod protocol;

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use life::{Automaton, Error};

use super::speed::{Motion, Speed};
use crate::errors::with_hint;
use crate::input::Input;
use cycles::Cycles;
use drawing::Drawing;
pub use editing::DEFAULT_DENSITY;
pub use files::{SavedFile, with_extension};
pub use frame::{Frame, Ink, Row};
use inbox::Inbox;
use objects::Objects;
pub use protocol::{Command, EditRequest, Look, Reply, Saved};

const HISTORY_BUDGET: usize = 256 << 20;

/// While the user waits, the screen hears from the engine within this time.
const RESPONSE_TIME: Duration = Duration::from_millis(60);

pub struct Engine {
    automaton: Automaton,
    drawing: Drawing,
    input: Input,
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
    cycles: Cycles,
    objects: Objects,
}

impl Engine {
    /// A paused engine and the way to command it. `input` shapes refills and the patterns loaded.
    pub fn new(
        mut automaton: Automaton,
        input: Input,
        reply: impl Fn(Reply) + Send + 'static,
    ) -> (Self, Sender<Command>) {
        automaton.set_history_budget(HISTORY_BUDGET);
        let (commands, receiver) = mpsc::channel();
        let engine = Self {
            cycles: Cycles::new(commands.clone(), input.memory),
            objects: Objects::new(commands.clone()),
            automaton,
            drawing: Drawing::default(),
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
            match self.execute(command) {
                Ok(()) | Err(Error::Cancelled) => {}
                Err(error) => self.fail(error),
            }
        }
    }

    fn execute(&mut self, command: Command) -> Result<(), Error> {
        match command {
            Command::Pace(motion, speed) => {
                if self.motion == Motion::Paused {
                    self.last_due = Instant::now();
                }
                (self.motion, self.speed) = (motion, speed);
            }
            Command::Look(look) => self.look = Some(look),
            Command::Step | Command::Undo | Command::Redo => self.travel(&command)?,
            Command::Cancel | Command::Refresh => {}
            Command::Edit(request) => self.edit(request)?,
            Command::Save(path) => {
                let saved = self.save(path);
                (self.reply)(Reply::Saved(saved));
            }
            Command::Load(path) => {
                let loaded = self.load(&path);
                (self.reply)(Reply::Loaded(loaded));
            }
        }
        Ok(())
    }

    fn save(&mut self, path: PathBuf) -> Result<Saved, String> {
        let note = files::save(&self.automaton, &path)?;
        self.drawing.note_saved(&self.automaton);
        let has_undone_drawing = self.drawing.has_undone(&self.automaton);
        Ok(Saved { file: SavedFile::at(path), note, has_undone_drawing })
    }

    fn load(&mut self, path: &Path) -> Result<(Frame, String), String> {
        let (automaton, note) = files::load(&self.input, path)?;
        (self.automaton, self.drawing) = (automaton, Drawing::default());
        self.automaton.set_history_budget(HISTORY_BUDGET);
        self.edited();
        Ok((self.summary().clone(), note))
    }

    /// After an edit or a load: what was learnt of the pattern's future no longer holds.
    fn edited(&mut self) {
        self.changed();
        self.cycles.edited();
        self.max_stride = 1;
    }

    fn changed(&mut self) {
        self.summary = None;
        self.objects.changed();
    }

    fn summary(&mut self) -> &Frame {
        self.summary.get_or_insert_with(|| Frame::of(&self.automaton))
    }

    fn fail(&self, error: Error) {
        (self.reply)(Reply::Failure(with_hint(error).to_string()));
    }

    #[cfg(test)]
    pub fn is_idle(&mut self) -> bool {
        !self.inbox.has_commands()
    }

    /// Sends a frame.
    pub fn show(&mut self) {
        let mut frame = self.summary().clone();
        frame.fate = self.cycles.fate(frame.generation, frame.population == 0);
        let Some(look) = &self.look else { return };
        frame.take_picture(&self.automaton, look.window);
        if look.objects {
            self.objects.update(&self.automaton, frame.population, self.motion == Motion::Paused);
            self.objects.annotate(&mut frame, look.chosen.as_deref());
        } else {
            self.objects.forget();
        }
        (self.reply)(Reply::Frame(frame));
    }
}
