//! The player's state, and what keys and replies do to it. Nothing here draws or waits.

mod dialog;
mod keys;
mod tools;

use std::collections::VecDeque;
use std::mem;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind};
use ratatui::layout::{Rect, Size};

use super::engine::{Command, Frame, Look, Reply, Saved, SavedFile};
use super::speed::{Motion, Speed};
use super::view::{self, Point, View};
pub use dialog::{Dialog, Intent, Purpose};
use keys::Action;
pub use keys::HELP;
pub use tools::{Stamp, Stroke, Tool};

const PANEL_WIDTH: u16 = 28;

/// The parts of the screen. A small window gives up the footer first.
pub struct Areas {
    pub status: Rect,
    pub board: Rect,
    pub panel: Rect,
    pub footer: Rect,
}

impl Areas {
    pub fn new(Size { width, height }: Size, has_panel: bool) -> Self {
        let (status, footer) = (height.min(1), u16::from(height >= 5));
        let panel = if has_panel { PANEL_WIDTH.min(width / 2) } else { 0 };
        let rows = height - status - footer;
        Self {
            status: Rect::new(0, 0, width, status),
            board: Rect::new(0, status, width - panel, rows),
            panel: Rect::new(width - panel, status, panel, rows),
            footer: Rect::new(0, status + rows, width, footer),
        }
    }
}

/// Shown until the next key.
pub enum Message {
    /// Beside the hints.
    Greeting(String),
    Note(String),
    Failure(String),
}

/// What has become of the user's own drawing.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Drawing {
    Safe,
    Unsaved,
    /// Cleared away with the user's consent, but an undo may bring it back.
    Discarded,
    /// Undone before the last save, but a redo may bring it back.
    Undone,
}

/// A file that the engine has yet to report on.
pub enum Transfer {
    Saving,
    Loading,
}

pub struct Ui {
    pub frame: Frame,
    pub view: View,
    pub motion: Motion,
    pub speed: Speed,
    pub cursor: Option<Point>,
    pub tool: Option<Tool>,
    pub stroke: Option<Stroke>,
    pub dialog: Option<Dialog>,
    pub message: Option<Message>,
    pub transfer: Option<Transfer>,
    pub has_panel: bool,
    /// The label of the objects picked out.
    pub chosen: Option<String>,
    pub is_busy: bool,
    pub has_quit: bool,
    /// Set by Ctrl-Z, for the caller to take.
    pub wants_suspend: bool,
    size: Size,
    drawing: Drawing,
    /// The file last saved, which may be replaced without a question while it is unchanged.
    own_file: Option<SavedFile>,
    /// Whether the last key was Ctrl-C.
    was_interrupted: bool,
    /// Input whose meaning depends on how the transfer ends, and all that followed it.
    held: VecDeque<Event>,
    commands: Vec<Command>,
    /// What the engine was last asked to show.
    look: Option<Look>,
}

impl Ui {
    /// `subject` is what to show if the grid does not fit.
    pub fn new(frame: Frame, subject: Option<life::Rect>, size: Size, paused: bool) -> Self {
        let motion = if paused { Motion::Paused } else { Motion::Forward };
        Self {
            view: View::first(Areas::new(size, false).board.as_size(), frame.grid, subject),
            frame,
            motion,
            speed: Speed::START,
            cursor: None,
            tool: None,
            stroke: None,
            dialog: None,
            message: None,
            transfer: None,
            has_panel: false,
            chosen: None,
            is_busy: false,
            has_quit: false,
            wants_suspend: false,
            size,
            drawing: Drawing::Safe,
            own_file: None,
            was_interrupted: false,
            held: VecDeque::new(),
            commands: vec![Command::Pace(motion, Speed::START)],
            look: None,
        }
    }

    pub fn greet(&mut self, notes: &[String]) {
        self.message = (!notes.is_empty()).then(|| Message::Greeting(notes.join("; ")));
    }

    /// What the engine has yet to be told.
    pub fn take_commands(&mut self) -> Vec<Command> {
        self.send_look();
        mem::take(&mut self.commands)
    }

    fn send_look(&mut self) {
        let window = self.view.window();
        let look = Look { window, objects: self.has_panel, chosen: self.chosen.clone() };
        if self.look.as_ref() != Some(&look) {
            self.commands.push(Command::Look(self.look.insert(look).clone()));
        }
    }

    pub fn receive(&mut self, reply: Reply) {
        match reply {
            Reply::Frame(frame) => (self.frame, self.is_busy) = (frame, false),
            Reply::Note(text) => self.message = Some(Message::Note(text)),
            Reply::Failure(text) => self.message = Some(Message::Failure(text)),
            Reply::Busy => self.is_busy = true,
            // Telling the engine so keeps the two agreed, even if a key has crossed this reply.
            Reply::Stopped => self.set_pace(Motion::Paused, self.speed),
            Reply::Saved(outcome) => {
                let outcome = outcome.map(|Saved { file, note, has_undone_drawing }| {
                    self.own_file = Some(file);
                    self.drawing = match self.drawing {
                        _ if has_undone_drawing => Drawing::Undone,
                        Drawing::Discarded => Drawing::Discarded,
                        _ => Drawing::Safe,
                    };
                    note
                });
                self.end_transfer(outcome);
            }
            Reply::Loaded(outcome) => {
                let outcome = outcome.map(|(frame, note)| {
                    self.view = View::first(self.view.size, frame.grid, frame.bounds);
                    (self.frame, self.cursor, self.tool, self.chosen) = (frame, None, None, None);
                    (self.own_file, self.drawing) = (None, Drawing::Safe);
                    note
                });
                self.end_transfer(outcome);
            }
        }
    }

    fn end_transfer(&mut self, outcome: Result<String, String>) {
        self.transfer = None;
        let held = mem::take(&mut self.held);
        match outcome {
            Ok(note) => {
                self.message = Some(Message::Note(note));
                held.into_iter().for_each(|event| self.handle(event));
            }
            // What was typed ahead counted on success, and would hide the message.
            Err(cause) => self.message = Some(Message::Failure(cause)),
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
                self.dialog = None;
                self.held.clear();
                self.enter(Event::Key(KeyCode::Char('q').into()));
            }
            Event::Key(_) => {
                self.was_interrupted = false;
                self.enter(event);
            }
            _ => self.enter(event),
        }
    }

    fn enter(&mut self, event: Event) {
        match event {
            _ if self.must_hold(&event) => self.held.push_back(event),
            Event::Key(key) => self.press(key),
            Event::Paste(text) => self.paste(&text),
            Event::Mouse(mouse) if self.dialog.is_none() => self.point(mouse),
            _ => {}
        }
    }

    /// During a transfer, only what is right however that ends is done at once.
    fn must_hold(&self, event: &Event) -> bool {
        use Action::{Escape, Faster, Help, Objects, Pause, Quit, Slower};
        let action = event.as_key_event().and_then(keys::action);
        match (&self.transfer, action) {
            (None, _) => false,
            _ if !self.held.is_empty() => true,
            (_, Some(Pause | Faster | Slower | Help | Escape | Objects)) => false,
            (Some(Transfer::Loading), Some(Quit)) => false,
            _ => !matches!(self.dialog, Some(Dialog::Confirm(_))),
        }
    }

    fn press(&mut self, key: KeyEvent) {
        self.message = None;
        self.end_stroke();
        let is_taken = match self.dialog.take() {
            Some(dialog) => self.answer(dialog, key),
            None => self.turn_stamp(key),
        };
        if let Some(action) = keys::action(key).filter(|_| !is_taken) {
            self.act(action);
        }
    }

    fn act(&mut self, action: Action) {
        let anchor = self.cursor.filter(|&cell| self.view.shows(cell)).unwrap_or(self.view.centre);
        match action {
            Action::Pause if self.motion == Motion::Paused => {
                self.set_pace(Motion::Forward, self.speed);
            }
            Action::Pause => self.set_pace(Motion::Paused, self.speed),
            Action::Backward if self.motion == Motion::Backward => self.act(Action::Pause),
            Action::Backward => {
                self.recall(Drawing::Discarded);
                self.set_pace(Motion::Backward, self.speed);
            }
            Action::Faster => self.set_pace(self.motion, self.speed.faster()),
            Action::Slower => self.set_pace(self.motion, self.speed.slower()),
            Action::Step => self.pause_for(Command::Step),
            Action::Undo => {
                self.recall(Drawing::Discarded);
                self.pause_for(Command::Undo);
            }
            Action::Redo => {
                self.recall(Drawing::Undone);
                self.pause_for(Command::Redo);
            }
            Action::Pan((right, down)) => {
                let leap = |way: i64, chars: u16| i128::from(way) * i128::from((chars / 8).max(1));
                let Size { width, height } = self.view.size;
                self.view.pan((leap(right, width), leap(down, height)));
                self.view.centre = view::onto(self.frame.grid, self.view.centre);
            }
            Action::ZoomIn => self.view.zoom_out(-1, anchor),
            Action::ZoomOut => self.view.zoom_out(1, anchor),
            Action::Fit => match self.frame.bounds.or(self.frame.grid.rect()) {
                Some(cells) => self.view.fit(cells),
                None => self.view = View::first(self.view.size, self.frame.grid, None),
            },
            Action::Move(direction) => self.move_cursor(direction),
            Action::Toggle => self.apply_tool(),
            Action::Pen { alive } => self.switch_pen(alive),
            Action::Stamp => self.dialog = Some(Dialog::Stamps { index: 0 }),
            Action::Clear => self.propose(Intent::Clear),
            Action::Refill => self.propose(Intent::Refill),
            Action::Objects => {
                (self.has_panel, self.chosen) = (!self.has_panel, None);
                self.lay_out();
            }
            Action::NextObject(_) if !self.has_panel => self.act(Action::Objects),
            Action::NextObject(step) => self.choose_object(step),
            Action::Save => self.prompt(Purpose::Save),
            Action::Load => self.prompt(Purpose::Load),
            Action::Help => self.dialog = Some(Dialog::Help { scroll: 0 }),
            Action::Escape if self.is_busy => self.commands.push(Command::Cancel),
            Action::Escape if self.tool.is_some() => self.tool = None,
            Action::Escape => (self.cursor, self.chosen) = (None, None),
            Action::Quit => self.propose(Intent::Quit),
        }
    }

    fn lay_out(&mut self) {
        self.view.size = Areas::new(self.size, self.has_panel).board.as_size();
    }

    fn set_pace(&mut self, motion: Motion, speed: Speed) {
        (self.motion, self.speed) = (motion, speed);
        self.commands.push(Command::Pace(motion, speed));
    }

    fn pause_for(&mut self, command: Command) {
        self.set_pace(Motion::Paused, self.speed);
        self.commands.push(command);
    }

    fn recall(&mut self, absent: Drawing) {
        if self.drawing == absent {
            self.drawing = Drawing::Unsaved;
        }
    }

    /// Goes through the panel's rows, and then to none.
    fn choose_object(&mut self, step: isize) {
        let Some(Ok(rows)) = self.frame.tally.as_ref().map(|tally| &tally.rows) else { return };
        let at = rows.iter().position(|row| Some(&row.label) == self.chosen.as_ref());
        let next = (at.unwrap_or(rows.len()) as isize + step).rem_euclid(rows.len() as isize + 1);
        self.chosen = rows.get(next as usize).map(|row| row.label.clone());
    }
}
