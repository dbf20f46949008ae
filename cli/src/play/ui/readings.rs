//! Asking which is meant, when a file can be read in several ways.

use std::mem;

use crossterm::event::{KeyCode, KeyEvent};
use life::{Alternative, FileError};

use super::{Dialog, PendingRequest, Prompt, PromptKind, Ui, keys};
use crate::play::engine::{Request, Source};

pub struct Readings {
    source: Source,
    /// Whether the file is to be stamped, and not opened.
    is_stamp: bool,
    pub problem: String,
    pub alternatives: Vec<Alternative>,
    pub index: usize,
    /// It is open while the user types the value that the chosen reading needs.
    pub value: Option<Prompt>,
}

impl Ui {
    pub(super) fn read(&mut self, source: Source, is_stamp: bool) {
        if is_stamp {
            let name = source.name.display().to_string();
            self.ask(Request::ReadStamp(source), PendingRequest::Reading(name));
        } else {
            self.ask(Request::Open(source), PendingRequest::Opening);
        }
    }

    pub(super) fn offer_readings(&mut self, source: Source, error: &FileError, is_stamp: bool) {
        let (problem, alternatives) = (error.worded(&|_| None), error.alternatives().to_vec());
        let readings = Readings { source, is_stamp, problem, alternatives, index: 0, value: None };
        self.dialog = Some(Dialog::Readings(readings.into()));
    }

    pub(super) fn choose_reading(&mut self, mut readings: Box<Readings>, key: KeyEvent) {
        let (count, chosen) = (readings.alternatives.len(), &readings.alternatives[readings.index]);
        match (&mut readings.value, key.code) {
            (None, KeyCode::Enter) if chosen.needs_value() => {
                readings.value = Some(Prompt::new(PromptKind::Value, String::new()));
            }
            (typed, KeyCode::Enter) => {
                let value = typed.as_ref().map_or(chosen.value(), Prompt::answer);
                let mut source = mem::take(&mut readings.source);
                source.choices.push((chosen.option().into(), value.into()));
                return self.read(source, readings.is_stamp);
            }
            (Some(prompt), _) => prompt.press(key),
            (None, _) => {
                let step = keys::list_step(key).unwrap_or(0);
                readings.index = (readings.index + count).saturating_add_signed(step) % count;
            }
        }
        self.dialog = Some(Dialog::Readings(readings));
    }
}
