//! A line of text that the player asks for.

use std::iter;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use life::Pattern;

use super::completion::Completion;
use super::keys;
use crate::play::engine::SaveSubject;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PromptKind {
    Save(SaveSubject),
    Open,
    Stamp,
    GoTo,
    Rule,
}

pub struct Prompt {
    pub kind: PromptKind,
    /// What Enter gives, and Tab fills in, while nothing is typed.
    pub offer: String,
    pub text: String,
    /// Kept only while it has several names.
    pub completion: Option<Completion>,
}

impl Prompt {
    pub fn new(kind: PromptKind, offer: String) -> Self {
        Self { kind, offer, text: String::new(), completion: None }
    }

    pub fn answer(&self) -> &str {
        match self.text.trim() {
            "" => &self.offer,
            text => text,
        }
    }

    pub fn press(&mut self, key: KeyEvent) {
        match (keys::list_step(key), &mut self.completion) {
            (Some(step), Some(completion)) => self.text = completion.choose(step),
            (Some(_), None) if key.code == KeyCode::Tab => self.complete(),
            _ => {
                self.completion = None;
                type_into(&mut self.text, key);
            }
        }
    }

    pub fn paste(&mut self, pasted: &str) {
        self.completion = None;
        paste_into(&mut self.text, pasted);
    }

    fn complete(&mut self) {
        if self.text.is_empty() && !self.offer.is_empty() {
            return self.text.clone_from(&self.offer);
        }
        let completion = match self.kind {
            PromptKind::Save(_) => Completion::of(&self.text, iter::empty()),
            PromptKind::Open | PromptKind::Stamp => {
                Completion::of(&self.text, Pattern::builtin_names())
            }
            PromptKind::GoTo | PromptKind::Rule => return,
        };
        if let Some(text) = completion.common_text() {
            self.text = text;
        }
        self.completion = Some(completion).filter(|completion| completion.names.len() > 1);
    }
}

pub fn type_into(text: &mut String, key: KeyEvent) {
    match key.code {
        _ if keys::is_control(key, 'u') => text.clear(),
        code if code == KeyCode::Backspace || keys::is_control(key, 'h') => _ = text.pop(),
        // Both together are AltGr.
        KeyCode::Char(c) if key.modifiers != KeyModifiers::CONTROL => text.push(c),
        _ => {}
    }
}

pub fn paste_into(text: &mut String, pasted: &str) {
    text.extend(pasted.chars().filter(|c| !c.is_control()));
}
