//! The player's state, and what keys and replies do to it. Nothing here draws or waits.

mod actions;
mod areas;
mod completion;
mod dialog;
mod documents;
mod form;
pub mod help;
mod keys;
mod pending;
mod prompt;
mod readings;
mod requests;
mod selection;
mod stamps;
mod text_field;
mod tools;

use std::collections::{HashMap, VecDeque};
use std::mem;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind};
use life::Rect;
use life::explore::Stamp;
use ratatui::layout::Size;

use super::engine::{Command, FrameContent, FrameOptions, Reply};
use super::speed::{Motion, Speed};
use super::view::{Point, View};
pub use areas::{Areas, Panels};
pub use completion::Completion;
pub use dialog::{Dialog, Question};
use documents::Document;
pub use form::{FIELDS, Form};
pub use pending::PendingRequest;
pub use prompt::{Prompt, PromptKind};
pub use readings::Readings;
pub use text_field::TextField;
pub use tools::{HeldStamp, Stroke, Tool};

/// Shown until the next key.
pub enum Message {
    /// Shown beside the hints. The outcome replaces it once that is known, unless it has a warning.
    Greeting {
        text: String,
        has_warning: bool,
    },
    Note(String),
    Failure(String),
}

pub struct Ui {
    pub frame: FrameContent,
    pub view: View,
    pub motion: Motion,
    pub speed: Speed,
    pub cursor: Option<Point>,
    pub tool: Option<Tool>,
    pub stroke: Option<Stroke>,
    pub dialog: Option<Dialog>,
    pub message: Option<Message>,
    /// The request that the engine has yet to answer.
    pub pending: Option<PendingRequest>,
    pub panels: Panels,
    /// The label of the objects picked out.
    pub chosen: Option<String>,
    /// How far the engine has come with a slow command.
    pub progress: Option<String>,
    pub has_quit: bool,
    /// Set by Ctrl-Z, for the caller to take.
    pub wants_suspend: bool,
    /// Text for the system's clipboard, for the caller to take.
    pub text_to_copy: Option<Vec<u8>>,
    size: Size,
    /// What was last copied or cut.
    clipboard: Option<Stamp>,
    /// The whole apgcodes that were shortened in the last identification, until the next key.
    identified_codes: Vec<String>,
    /// The patterns that have been on show, by the numbers that the engine gives them.
    documents: HashMap<u64, Document>,
    /// Whether the last key was Ctrl-C.
    was_interrupted: bool,
    /// Input whose meaning depends on the answer that is awaited, and all that followed it.
    held: VecDeque<Event>,
    commands: Vec<Command>,
    /// What the engine was last asked to show.
    frame_options: Option<FrameOptions>,
}

impl Ui {
    /// `subject` is what to show if the grid does not fit.
    pub fn new(frame: FrameContent, subject: Option<Rect>, size: Size, paused: bool) -> Self {
        let motion = if paused { Motion::Paused } else { Motion::Forward };
        let panels = Panels::default();
        Self {
            view: View::first(Areas::new(size, panels).board.as_size(), frame.grid, subject),
            frame,
            motion,
            speed: Speed::START,
            cursor: None,
            tool: None,
            stroke: None,
            dialog: None,
            message: None,
            pending: None,
            panels,
            chosen: None,
            progress: None,
            has_quit: false,
            wants_suspend: false,
            text_to_copy: None,
            size,
            clipboard: None,
            identified_codes: Vec::new(),
            documents: HashMap::new(),
            was_interrupted: false,
            held: VecDeque::new(),
            commands: vec![Command::Pace(motion, Speed::START)],
            frame_options: None,
        }
    }

    pub fn greet(&mut self, mut warnings: Vec<String>, seed: Option<u64>) {
        let has_warning = !warnings.is_empty();
        warnings.extend(seed.map(|seed| format!("seed {seed}")));
        let text = warnings.join("; ");
        self.message = (!text.is_empty()).then_some(Message::Greeting { text, has_warning });
    }

    /// What the engine has yet to be told.
    pub fn take_commands(&mut self) -> Vec<Command> {
        let frame_options = FrameOptions {
            window: self.view.window(),
            objects: self.panels.objects,
            chosen: self.chosen.clone(),
            graph: self.panels.graph.then_some(self.view.size.width.into()),
        };
        if self.frame_options.as_ref() != Some(&frame_options) {
            self.commands
                .insert(0, Command::Show(self.frame_options.insert(frame_options).clone()));
        }
        mem::take(&mut self.commands)
    }

    /// Has the engine drop what it is doing, and save the drawing.
    pub fn rescue(&mut self) {
        self.end_stroke();
        self.pause();
        self.commands.extend([Command::Cancel, Command::Rescue]);
    }

    pub fn receive(&mut self, reply: Reply) {
        match reply {
            Reply::Frame(frame) => {
                self.progress = None;
                self.show_frame(*frame);
            }
            Reply::Note(text) => self.tell(text),
            Reply::Identified(text, codes) => {
                self.tell(
                    text + if codes.is_empty() { "" } else { " Press y to copy the whole code." },
                );
                self.identified_codes = codes;
            }
            Reply::Failure(text) => self.fail(text),
            Reply::Busy(progress) => self.note_progress(progress),
            // A key may have restarted the engine since it sent this, so it is told to pause too.
            Reply::Stopped => self.pause(),
            Reply::Answer(answer) => self.finish_request(answer.map(|answer| *answer)),
            Reply::Rescued(_) => {}
        }
    }

    pub fn handle(&mut self, event: Event) {
        if let Some(key) = event.as_key_press_event().and_then(keys::after_escape) {
            self.handle(Event::Key(KeyCode::Esc.into()));
            return self.handle(Event::Key(key));
        }
        match event {
            Event::Resize(cols, rows) => {
                self.size = Size::new(cols, rows);
                self.lay_out();
            }
            Event::Key(key) if key.kind == KeyEventKind::Release => {}
            Event::Key(key) if keys::is_control(key, 'z') => self.wants_suspend = true,
            Event::Key(key) if keys::is_control(key, 'c') => {
                self.has_quit |= mem::replace(&mut self.was_interrupted, true);
                self.held.clear();
                self.dispatch(event);
            }
            Event::Key(_) => {
                self.was_interrupted = false;
                self.dispatch(event);
            }
            _ => self.dispatch(event),
        }
    }

    fn dispatch(&mut self, event: Event) {
        match self.unless_waiting(event) {
            Some(Event::Key(key)) => self.press(key),
            Some(Event::Paste(text)) => self.paste(&text),
            Some(Event::Mouse(mouse)) if self.dialog.is_none() => self.handle_mouse(mouse),
            _ => {}
        }
    }

    fn press(&mut self, key: KeyEvent) {
        self.message = None;
        self.end_stroke();
        let dialog = self.dialog.take().filter(|_| !keys::is_control(key, 'c'));
        let is_taken = dialog.is_some_and(|dialog| self.answer(dialog, key));
        if let Some(action) = keys::action(key).filter(|_| !is_taken) {
            self.act(action);
        }
        self.identified_codes.clear();
    }

    fn lay_out(&mut self) {
        self.view.size = Areas::new(self.size, self.panels).board.as_size();
    }

    fn tell(&mut self, note: impl Into<String>) {
        self.message = Some(Message::Note(note.into()));
    }

    fn fail(&mut self, cause: impl ToString) {
        self.message = Some(Message::Failure(cause.to_string()));
    }
}
