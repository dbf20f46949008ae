//! Waiting for an answer from the engine. Keys that are typed meanwhile wait too, so that they mean
//! the same however fast they come.

use std::mem;

use crossterm::event::Event;
use life::explore::Setup;

use super::keys::{self, Action};
use super::{Dialog, Form, Message, PendingRequest, PromptKind, Question, Ui};
use crate::play::engine::{Answer, Command, Request, SaveSubject};

impl Ui {
    pub(super) fn ask(&mut self, request: Request, pending: PendingRequest) {
        self.pending = Some(pending);
        self.cancel_work_that_delays_quit();
        self.commands.push(Command::Ask(request));
    }

    pub(super) fn note_progress(&mut self, progress: String) {
        self.progress = Some(progress);
        self.cancel_work_that_delays_quit();
    }

    fn cancel_work_that_delays_quit(&mut self) {
        let quits = match self.pending {
            Some(PendingRequest::Status(action)) => action == Action::Quit,
            Some(PendingRequest::Starting(_)) => self.is_quit_next(),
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
        let is_file_work =
            self.pending.as_ref().is_some_and(|pending| pending.file_work().is_some());
        let is_slow = is_file_work || self.progress.is_some();
        let action = event.as_key_event().and_then(keys::action);
        match (&self.pending, action) {
            (_, Some(Escape)) if is_slow && self.dialog.is_none() => {
                self.commands.push(Command::Cancel);
                return None;
            }
            // The engine is not playing while it reports progress, so Pause can only mean this work.
            (_, Some(Pause)) if self.progress.is_some() && self.dialog.is_none() => {
                self.commands.push(Command::Cancel);
                self.pause();
                return None;
            }
            (None, _) => return Some(event),
            _ if !self.held.is_empty() || !is_file_work => {}
            // These keys mean the same whether the work on the file succeeds or fails.
            (_, Some(Pause | Faster | Slower | Help | Escape | Objects | Graph)) => {
                return Some(event);
            }
            (Some(PendingRequest::Opening | PendingRequest::Reading(_)), Some(Quit)) => {
                self.commands.push(Command::Cancel);
            }
            _ => {}
        }
        self.held.push_back(event);
        self.cancel_work_that_delays_quit();
        None
    }

    pub(super) fn finish_request(&mut self, answer: Option<Answer>) {
        let Some(pending) = self.pending.take() else { return };
        let quits = self.is_quit_next() && !matches!(pending, PendingRequest::Saving(_));
        let mut held = mem::take(&mut self.held);
        match answer {
            Some(answer) => {
                // Keys that were typed ahead were not meant as the answer to a question.
                if matches!(answer, Answer::Ambiguous(..)) {
                    held.clear();
                }
                self.accept(answer, pending);
            }
            // The request failed. Keys that were typed ahead assumed that it would succeed, and would
            // hide the message, so they are dropped, apart from a quit.
            None => {
                held.truncate(quits.into());
                let is_refused = !quits && matches!(self.message, Some(Message::Failure(_)));
                if is_refused && let PendingRequest::Starting(form) = pending {
                    self.dialog = Some(Dialog::New(form));
                }
            }
        }
        held.into_iter().for_each(|event| self.dispatch(event));
    }

    fn accept(&mut self, answer: Answer, pending: PendingRequest) {
        match (answer, pending) {
            (Answer::Status { setup, has_unsaved_drawing }, PendingRequest::Status(action)) => {
                self.act_on_status(action, &setup, has_unsaved_drawing);
            }
            (Answer::Ambiguous(source, error), pending) => {
                self.offer_readings(source, &error, matches!(pending, PendingRequest::Reading(_)));
            }
            (Answer::Started, _) => self.note_started(),
            (Answer::Opened { file }, _) => self.note_opened(file),
            // There may be an earlier drawing to ask about.
            (Answer::Saved(_), PendingRequest::Saving(SaveSubject::Drawing)) => {
                self.act(Action::Quit)
            }
            (Answer::Saved(file), _) => self.note_saved(file),
            (Answer::Stamp(stamp), PendingRequest::Reading(name)) => self.hold_stamp(stamp, name),
            (Answer::Stamp(stamp), PendingRequest::Lifting(turn)) => self.hold_lifted(stamp, turn),
            (Answer::Copied { stamp, rle }, PendingRequest::Copying { cuts }) => {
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
            Action::Save => self.prompt(PromptKind::Save(SaveSubject::Present)),
            Action::Quit if has_unsaved_drawing => {
                self.dialog = Some(Dialog::Confirm(Question::Quit));
            }
            Action::Quit => self.has_quit = true,
            _ => unreachable!("no other action asks for the status"),
        }
    }
}
