//! A line of text that the player asks for.

use std::iter;

use crossterm::event::{KeyCode, KeyEvent};
use life::Pattern;

use super::completion::Completion;
use super::{TextField, keys};
use crate::play::engine::SaveSubject;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PromptKind {
    Save(SaveSubject),
    Open,
    Stamp,
    GoTo,
    Rule,
    /// What a reading of a file needs to know.
    Value,
}

pub struct Prompt {
    pub kind: PromptKind,
    /// What Enter gives, and Tab or an arrow fills in, while nothing is typed.
    pub offer: String,
    pub field: TextField,
    /// Kept only while it has several names.
    pub completion: Option<Completion>,
}

impl Prompt {
    pub fn new(kind: PromptKind, offer: String) -> Self {
        Self { kind, offer, field: TextField::default(), completion: None }
    }

    pub fn answer(&self) -> &str {
        match self.field.text().trim() {
            "" => &self.offer,
            text => text,
        }
    }

    pub fn press(&mut self, key: KeyEvent) {
        use KeyCode::{Down, End, Home, Left, Right, Tab, Up};
        let takes_offer = self.field.text().is_empty() && !self.offer.is_empty();
        match (keys::list_step(key), &mut self.completion) {
            _ if takes_offer && matches!(key.code, Tab | Up | Down | Left | Right | Home | End) => {
                self.field = self.offer.clone().into();
                self.field.press(key);
            }
            (Some(step), Some(completion)) => self.field = completion.choose(step).into(),
            (Some(_), None) => self.complete(),
            _ => {
                self.completion = None;
                self.field.press(key);
            }
        }
    }

    pub fn paste(&mut self, pasted: &str) {
        self.completion = None;
        self.field.paste(pasted);
    }

    fn complete(&mut self) {
        let typed = self.field.text();
        let completion = match self.kind {
            PromptKind::Save(_) => Completion::of(typed, iter::empty()),
            PromptKind::Open | PromptKind::Stamp => Completion::of(typed, Pattern::builtin_names()),
            PromptKind::GoTo | PromptKind::Rule | PromptKind::Value => return,
        };
        if let Some(text) = completion.common_text() {
            self.field = text.into();
        }
        self.completion = Some(completion).filter(|completion| completion.names.len() > 1);
    }
}
