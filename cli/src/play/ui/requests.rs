//! Waiting for an answer from the engine. Keys that are typed meanwhile wait too, so that they mean
//! the same however fast they come.

use std::mem;

use crossterm::event::Event;
use life::explore::Setup;
use life::{Orientation, Rect};

use super::keys::{self, Action};
use super::{Dialog, Form, Hand, Message, Purpose, Question, Ui};
use crate::play::engine::{Answer, Command, Request};

/// What an answer is wanted for.
pub enum Wait {
    Status(Action),
    /// The form comes back if it is refused.
    Starting(Form),
    Opening,
    Saving,
    /// A stamp, from the file of this name.
    Reading(String),
    Copying {
        cuts: bool,
    },
    Lifting(Rect, Orientation),
    Relocating,
}

impl Wait {
    /// What is being done to a file, if anything. That may take long, and can be cancelled.
    pub fn errand(&self) -> Option<&'static str> {
        match self {
            Self::Opening => Some("opening"),
            Self::Saving => Some("saving"),
            Self::Reading(_) => Some("reading"),
            _ => None,
        }
    }
}

impl Ui {
    pub(super) fn ask(&mut self, request: Request, wait: Wait) {
        self.wait = Some(wait);
        self.give_way_to_quit();
        self.commands.push(Command::Ask(request));
    }

    pub(super) fn note_progress(&mut self, progress: String) {
        self.progress = Some(progress);
        self.give_way_to_quit();
    }

    fn give_way_to_quit(&mut self) {
        let quits = match self.wait {
            Some(Wait::Status(action)) => action == Action::Quit,
            Some(Wait::Starting(_)) => self.is_quit_next(),
            _ => false,
        };
        if quits && self.progress.is_some() {
            self.commands.push(Command::Cancel);
        }
    }

    fn is_quit_next(&self) -> bool {
        self.held.front().and_then(Event::as_key_event).and_then(keys::action) == Some(Action::Quit)
    }

    /// The event, unless it cancels the engine's work or has to wait for it.
    pub(super) fn unless_waiting(&mut self, event: Event) -> Option<Event> {
        use Action::{Escape, Faster, Graph, Help, Objects, Pause, Quit, Slower};
        let has_errand = self.wait.as_ref().is_some_and(|wait| wait.errand().is_some());
        let is_slow = has_errand || self.progress.is_some();
        let action = event.as_key_event().and_then(keys::action);
        match (&self.wait, action) {
            (_, Some(Escape)) if is_slow && self.dialog.is_none() => {
                self.commands.push(Command::Cancel);
                return None;
            }
            (None, _) => return Some(event),
            _ if !self.held.is_empty() || !has_errand => {}
            // These are right however the errand ends.
            (_, Some(Pause | Faster | Slower | Help | Escape | Objects | Graph)) => {
                return Some(event);
            }
            (Some(Wait::Opening | Wait::Reading(_)), Some(Quit)) => {
                self.commands.push(Command::Cancel);
            }
            _ => {}
        }
        self.held.push_back(event);
        self.give_way_to_quit();
        None
    }

    pub(super) fn end_wait(&mut self, answer: Option<Answer>) {
        let Some(wait) = self.wait.take() else { return };
        let quits = self.is_quit_next() && !matches!(wait, Wait::Saving);
        let mut held = mem::take(&mut self.held);
        match answer {
            Some(answer) => self.accept(answer, wait),
            // What was typed ahead counted on success, and would hide the message.
            None => {
                held.truncate(quits.into());
                let is_refused = !quits && matches!(self.message, Some(Message::Failure(_)));
                if is_refused && let Wait::Starting(form) = wait {
                    self.dialog = Some(Dialog::New(form));
                }
            }
        }
        held.into_iter().for_each(|event| self.enter(event));
    }

    fn accept(&mut self, answer: Answer, wait: Wait) {
        match (answer, wait) {
            (Answer::Status { setup, has_unsaved_drawing }, Wait::Status(action)) => {
                self.act_on_status(action, &setup, has_unsaved_drawing);
            }
            (Answer::Started, _) => self.note_started(),
            (Answer::Opened { file }, _) => self.note_opened(file),
            (Answer::Saved(file), _) => self.note_saved(file),
            (Answer::Stamp(stamp), Wait::Reading(name)) => self.take_up(stamp, name),
            (Answer::Stamp(stamp), Wait::Lifting(from, turn)) => {
                self.hold_lifted(Hand { stamp, name: String::new(), from: Some(from) }, turn);
            }
            (Answer::Copied { stamp, rle }, Wait::Copying { cuts }) => {
                self.note_copied(stamp, rle, cuts);
            }
            (Answer::Relocated(rect), _) => self.select(rect),
            _ => unreachable!("the engine answers each request in kind"),
        }
    }

    fn act_on_status(&mut self, action: Action, setup: &Setup, has_unsaved_drawing: bool) {
        match action {
            Action::SelectAll => self.select_all(),
            Action::New => self.dialog = Some(Dialog::New(Form::new(setup))),
            Action::Save => self.prompt(Purpose::Save),
            Action::Quit if has_unsaved_drawing => {
                self.dialog = Some(Dialog::Confirm(Question::Quit));
            }
            Action::Quit => self.has_quit = true,
            _ => unreachable!("no other action asks for the status"),
        }
    }
}
