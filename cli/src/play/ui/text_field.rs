//! A line of text with a cursor in it.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::keys;

#[derive(Default)]
pub struct TextField {
    text: String,
    /// The byte before which the cursor stands.
    cursor: usize,
}

/// The cursor is at the end.
impl From<String> for TextField {
    fn from(text: String) -> Self {
        Self { cursor: text.len(), text }
    }
}

impl TextField {
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The text before the cursor, and the rest.
    pub fn halves(&self) -> (&str, &str) {
        self.text.split_at(self.cursor)
    }

    pub fn press(&mut self, key: KeyEvent) {
        let (before, after) = self.halves();
        let previous = self.cursor - before.chars().next_back().map_or(0, char::len_utf8);
        let next = self.cursor + after.chars().next().map_or(0, char::len_utf8);
        let is = |code, letter| key.code == code || keys::is_control(key, letter);
        match key.code {
            KeyCode::Left => self.cursor = previous,
            KeyCode::Right => self.cursor = next,
            KeyCode::Delete => self.text.replace_range(self.cursor..next, ""),
            _ if is(KeyCode::Home, 'a') => self.cursor = 0,
            _ if is(KeyCode::End, 'e') => self.cursor = self.text.len(),
            _ if is(KeyCode::Backspace, 'h') => {
                self.text.replace_range(previous..self.cursor, "");
                self.cursor = previous;
            }
            _ if keys::is_control(key, 'u') => *self = Self::default(),
            // Both together are AltGr.
            KeyCode::Char(c) if key.modifiers != KeyModifiers::CONTROL => {
                self.paste(&c.to_string())
            }
            _ => {}
        }
    }

    pub fn paste(&mut self, pasted: &str) {
        let pasted = pasted.replace(char::is_control, "");
        self.text.insert_str(self.cursor, &pasted);
        self.cursor += pasted.len();
    }
}
