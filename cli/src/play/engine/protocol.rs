//! What the screen asks of the engine, and what the engine answers.

use std::ops::ControlFlow;
use std::path::PathBuf;

use life::{Pattern, Window};

use super::files::SavedFile;
use super::frame::Frame;
use crate::play::speed::{Motion, Speed};
use crate::play::view::Point;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Pace(Motion, Speed),
    Look(Look),
    Step,
    Undo,
    Redo,
    /// Abandons the steps, undos and redos that came before it and are not done.
    Cancel,
    Edit(EditRequest),
    Save(PathBuf),
    Load(PathBuf),
    /// A census or a cycle search has ended.
    Refresh,
}

#[derive(Clone, Debug, PartialEq)]
pub enum EditRequest {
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

/// The answer for one of the library's progress functions.
pub fn stop_if(stop: bool) -> ControlFlow<()> {
    if stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}
