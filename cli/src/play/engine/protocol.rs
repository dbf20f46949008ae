//! What the screen asks of the engine, and what the engine answers.

use std::ops::ControlFlow;
use std::path::PathBuf;

use life::explore::{Setup, Stamp};
use life::{FileError, Rect, Rule, Window};

use super::frame::FrameContent;
use crate::play::paths::{OpenedFile, SavedFile};
use crate::play::speed::{Motion, Speed};
use crate::play::view::Point;

pub enum Command {
    Pace(Motion, Speed),
    Show(FrameOptions),
    Travel(Travel),
    Identify(Rect),
    Edit(Edit),
    Random,
    Ask(Request),
    /// Abandons the earlier commands that can take long: `Travel`, `Identify`, starting a new pattern,
    /// and reading or saving a file.
    Cancel,
    /// Saves any unsaved drawing, because a signal or a failure is about to end the player.
    Rescue,
    /// A census or the search for the outcome has ended.
    Refresh,
}

#[derive(Clone, Copy)]
pub enum Travel {
    Step,
    Undo,
    Redo,
    Rewind,
    To(u64),
}

pub enum Edit {
    Toggle(Point),
    Set { cells: Vec<Point>, alive: bool },
    Stamp(Box<Stamp>, Point),
    Erase(Rect),
    Rule(Rule),
    Clear,
}

/// A command that has an [`Answer`], which comes right after an up-to-date frame.
pub enum Request {
    Status,
    Start(Setup),
    Open(Source),
    Save(PathBuf, SaveSubject),
    ReadStamp(Source),
    Copy { rect: Rect, cuts: bool },
    Lift(Rect),
    Relocate(Box<Stamp>, Point),
}

/// A file, or a pattern's name or code.
#[derive(Clone, Default)]
pub struct Source {
    pub name: PathBuf,
    /// The options for reading it that the user has chosen, each with its value.
    pub choices: Vec<(String, String)>,
}

impl From<PathBuf> for Source {
    fn from(name: PathBuf) -> Self {
        Self { name, choices: Vec::new() }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SaveSubject {
    Present,
    /// The latest unsaved drawing, as it was before it ran. The player saves it on its way to quitting.
    Drawing,
}

pub enum Answer {
    Status {
        setup: Setup,
        has_unsaved_drawing: bool,
    },
    Started,
    /// There is no file if the pattern was a name or a code.
    Opened {
        file: Option<OpenedFile>,
    },
    /// The file was not read, because it has several readings.
    Ambiguous(Source, FileError),
    Saved(SavedFile),
    Stamp(Stamp),
    Copied {
        stamp: Stamp,
        rle: Vec<u8>,
    },
    Relocated(Rect),
}

/// What frames are to show.
#[derive(Clone, Debug, PartialEq)]
pub struct FrameOptions {
    pub window: Window,
    pub objects: bool,
    /// The label of the objects to pick out.
    pub chosen: Option<String>,
    /// The width of the graph, if there is one.
    pub graph: Option<usize>,
}

pub enum Reply {
    Frame(Box<FrameContent>),
    Note(String),
    /// What a pattern is, and the whole apgcodes that are shortened in that.
    Identified(String, Vec<String>),
    Failure(String),
    /// A command is taking long, and this is how far it has come. The next frame ends it.
    Busy(String),
    /// Playing cannot go on.
    Stopped,
    /// `None` follows a note or a failure that says why there is no answer.
    Answer(Option<Box<Answer>>),
    /// What to tell the user, if there was a drawing.
    Rescued(Option<String>),
}

/// The answer for one of the library's progress functions.
pub fn stop_if(stop: bool) -> ControlFlow<()> {
    if stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}
