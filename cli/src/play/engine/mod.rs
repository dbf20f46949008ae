//! The thread that owns the automaton. It obeys commands in order, and between them it plays.

mod cycles;
mod edits;
mod files;
mod frame;
mod inbox;
mod objects;

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use life::{Automaton, Error, Grid, Orientation, Pattern, Window};

use super::DEFAULT_DENSITY;
use super::speed::{Motion, Speed};
use super::view::Point;
use crate::input::{Input, with_hint};
use cycles::Cycles;
use edits::Edits;
pub use files::{SavedFile, with_extension};
pub use frame::{Frame, Ink};
use inbox::Inbox;
use objects::Objects;
pub use objects::{Row, Tally};

const HISTORY_BUDGET: usize = 256 << 20;

/// A frame is cut short after this long. HashLife pays only in long strides, so it gets longer.
const BOARD_FRAME: Duration = Duration::from_millis(40);
const PLANE_FRAME: Duration = Duration::from_millis(250);

/// Work that the user waits for is announced after this long.
const PATIENCE: Duration = Duration::from_millis(60);

/// The side of the square that a refill of the plane covers at most.
const WIDEST_SOUP: u64 = 1024;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Pace(Motion, Speed),
    Look(Look),
    Step,
    Undo,
    Redo,
    /// Abandons the steps, undos and redos that came before it and are not done.
    Cancel,
    Edit(Edit),
    Save(PathBuf),
    Load(PathBuf),
    /// A census or a cycle search has ended.
    Refresh,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Toggle(Point),
    Set { cells: Vec<Point>, alive: bool },
    Stamp { pattern: Box<Pattern>, corner: Point },
    Clear,
    Refill,
}

/// What frames are to show.
#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    pub window: Window,
    pub objects: bool,
    /// The label of the objects to pick out.
    pub chosen: Option<String>,
}

pub enum Reply {
    Frame(Frame),
    Note(String),
    Failure(String),
    /// A step, an undo or a redo is taking long. The next frame ends it.
    Busy,
    /// Playing cannot go on.
    Stopped,
    Saved(Result<Saved, String>),
    Loaded(Result<(Frame, String), String>),
}

pub struct Saved {
    pub file: SavedFile,
    pub note: String,
    /// Whether a redo can bring back drawing that the file lacks.
    pub has_undone_drawing: bool,
}

pub struct Engine {
    automaton: Automaton,
    edits: Edits,
    input: Input,
    inbox: Inbox,
    reply: Box<dyn Fn(Reply) + Send>,
    motion: Motion,
    speed: Speed,
    /// The longest stride to try next. It doubles for as long as frames are in time.
    reach: u64,
    /// When the last frame of play was due.
    beat: Instant,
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
            edits: Edits::default(),
            input,
            inbox: Inbox::new(receiver),
            reply: Box::new(reply),
            motion: Motion::Paused,
            speed: Speed::START,
            reach: 1,
            beat: Instant::now(),
            look: None,
            summary: None,
        };
        (engine, commands)
    }

    pub fn run(mut self) {
        loop {
            let due = (self.motion != Motion::Paused).then(|| self.beat + self.speed.interval());
            self.inbox.wait(due);
            self.obey();
            let now = Instant::now();
            if let Some(due) = due.filter(|&due| due <= now) {
                // Keeps time, but makes up for no lost frames.
                self.beat = if now - due < self.speed.interval() { due } else { now };
                self.play();
            }
            self.show();
        }
    }

    /// Obeys the commands that are waiting, until it is time to show something.
    pub fn obey(&mut self) {
        let started = Instant::now();
        while started.elapsed() < PATIENCE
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
                    self.beat = Instant::now();
                }
                (self.motion, self.speed) = (motion, speed);
            }
            Command::Look(look) => self.look = Some(look),
            Command::Step | Command::Undo | Command::Redo => self.travel(&command)?,
            Command::Cancel | Command::Refresh => {}
            Command::Edit(edit) => {
                let result = self.edit(edit);
                self.changed();
                result?;
                self.cycles.edited();
                self.reach = 1;
            }
            Command::Save(path) => {
                let saved = files::save(&self.automaton, &path).map(|note| {
                    self.edits.save();
                    let has_undone_drawing = self.edits.has_undone_drawing();
                    Saved { file: SavedFile::at(path), note, has_undone_drawing }
                });
                (self.reply)(Reply::Saved(saved));
            }
            Command::Load(path) => {
                let loaded = files::load(&self.input, &path).map(|(automaton, note)| {
                    (self.automaton, self.edits) = (automaton, Edits::default());
                    self.automaton.set_history_budget(HISTORY_BUDGET);
                    self.changed();
                    self.cycles.edited();
                    self.reach = 1;
                    (self.summary().clone(), note)
                });
                (self.reply)(Reply::Loaded(loaded));
            }
        }
        Ok(())
    }

    /// A step, an undo or a redo. Only [`Command::Cancel`] stops it, so that no key is lost.
    fn travel(&mut self, command: &Command) -> Result<(), Error> {
        if self.inbox.has_cancel() {
            return Ok(());
        }
        if *command == Command::Step {
            self.before_advance(PATIENCE);
        }
        let (from, started) = (self.automaton.generation(), Instant::now());
        let mut announced = false;
        let progress = |_| {
            if !announced && started.elapsed() > PATIENCE {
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
        match command {
            Command::Step => self.edits.forget_undone(),
            _ if self.automaton.generation() != from => {}
            Command::Undo => self.edits.undo(),
            _ => self.edits.redo(),
        }
        self.moved_from(from);
        Ok(())
    }

    fn edit(&mut self, edit: Edit) -> Result<(), Error> {
        let is_drawing = !matches!(edit, Edit::Clear | Edit::Refill);
        match edit {
            Edit::Toggle((x, y)) => self.automaton.toggle(x, y).map(drop),
            Edit::Set { cells, alive } => self.automaton.set_cells(cells, alive),
            Edit::Stamp { pattern, corner: (x, y) } => {
                self.automaton.paste(&pattern, x, y, Orientation::Identity)
            }
            Edit::Clear => self.automaton.clear(),
            Edit::Refill => self.refill(),
        }?;
        self.edits.record(self.automaton.generation(), is_drawing);
        Ok(())
    }

    /// Fills a board, or on the plane the middle of the screen, with the next seed's soup.
    fn refill(&mut self) -> Result<(), Error> {
        let seed = self.input.seed.map_or(0, |seed| seed.wrapping_add(1));
        self.input.seed = Some(seed);
        let density = self.input.random.filter(|&density| density > 0.0).unwrap_or(DEFAULT_DENSITY);
        match (self.automaton.grid(), &self.look) {
            (Grid::Plane, Some(Look { window, .. })) => {
                let middle = |first: i64, pixels: usize| {
                    let seen = (pixels as u64).saturating_mul(1 << window.zoom);
                    let side = seen.div_ceil(2).min(WIDEST_SOUP);
                    (first.saturating_add_unsigned((seen - side) / 2), side as usize)
                };
                let (x, cols) = middle(window.x, window.cols);
                let (y, rows) = middle(window.y, window.rows);
                let mut soup = life::Board::new(cols, rows)?;
                soup.randomize(density, seed)?;
                self.edit(Edit::Clear)?;
                self.automaton.paste(&Pattern::from_board(&soup)?, x, y, Orientation::Identity)?;
            }
            _ => self.automaton.randomize(density, seed)?,
        }
        (self.reply)(Reply::Note(format!("seed {seed}")));
        Ok(())
    }

    /// One frame's worth of generations. Any command cuts it short.
    pub fn play(&mut self) {
        let (from, stride) = (self.automaton.generation(), self.speed.stride().min(self.reach));
        let limit = if self.automaton.grid() == Grid::Plane { PLANE_FRAME } else { BOARD_FRAME };
        let earliest = self.automaton.earliest_generation();
        // Playing on from behind a drawing would discard it.
        let drawn = self.edits.last_unsaved();
        if self.motion == Motion::Forward {
            self.before_advance(self.speed.interval());
        }
        let started = Instant::now();
        let result = match self.motion {
            Motion::Paused => return,
            Motion::Forward => {
                let progress = |done| {
                    stop_if(self.inbox.has_mail() || (done > 0 && started.elapsed() > limit))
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
                self.automaton.rewind_to_with(target, |_| stop_if(self.inbox.has_mail()))
            }
        };
        let done = self.automaton.generation().abs_diff(from);
        if done > 0 {
            match self.motion {
                Motion::Backward => self.edits.rewind_to(self.automaton.generation()),
                _ => self.edits.forget_undone(),
            }
            self.reach = if started.elapsed() > limit { 1 << done.ilog2() } else { 2 * stride };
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

    fn changed(&mut self) {
        self.summary = None;
        self.objects.changed();
    }

    fn summary(&mut self) -> &Frame {
        self.summary.get_or_insert_with(|| Frame::of(&self.automaton))
    }

    fn stop(&mut self) {
        self.motion = Motion::Paused;
        (self.reply)(Reply::Stopped);
    }

    fn fail(&self, error: Error) {
        (self.reply)(Reply::Failure(with_hint(error).to_string()));
    }

    #[cfg(test)]
    pub fn is_idle(&mut self) -> bool {
        !self.inbox.has_mail()
    }

    /// Sends a frame.
    pub fn show(&mut self) {
        let mut frame = self.summary().clone();
        frame.fate = self.cycles.verdict(frame.generation, frame.population == 0);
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

fn stop_if(stop: bool) -> ControlFlow<()> {
    if stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}
