//! The prompts, questions and lists that take the keyboard for a while.

use std::env;
use std::path::PathBuf;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use life::Pattern;

use super::{Drawing, HELP, Message, Stamp, Tool, Transfer, Ui, keys};
use crate::play::engine::{Command, EditRequest, with_extension};

pub enum Dialog {
    Help { scroll: usize },
    Stamps { index: usize },
    Prompt { purpose: Purpose, text: String },
    Confirm(Intent),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Save,
    Load,
    Stamp,
}

/// Something that may need the user's consent.
pub enum Intent {
    Quit,
    Clear,
    Refill,
    Load(PathBuf),
    Save(PathBuf),
}

impl Ui {
    pub(super) fn prompt(&mut self, purpose: Purpose) {
        self.dialog = Some(Dialog::Prompt { purpose, text: String::new() });
    }

    /// The file that saving uses if no name is typed.
    pub fn default_file(&self) -> PathBuf {
        self.own_file.as_ref().map_or_else(|| "life.rle".into(), |file| file.path.clone())
    }

    /// Gives a key to the dialog, which stays open only if it is put back. Returns `false` if the
    /// key is to have its usual meaning too.
    pub(super) fn answer(&mut self, dialog: Dialog, key: KeyEvent) -> bool {
        let step = match key.code {
            KeyCode::Up | KeyCode::BackTab => -1,
            KeyCode::Down | KeyCode::Tab => 1,
            _ => 0,
        };
        match (dialog, key.code) {
            (_, KeyCode::Esc) => {}
            (Dialog::Help { scroll }, _) if step != 0 => {
                let lines = HELP.iter().map(|(_, keys)| keys.len() + 2).sum::<usize>() - 1;
                let hidden = lines.saturating_sub(self.size.height.saturating_sub(2).max(1).into());
                let scroll = scroll.saturating_add_signed(step).min(hidden);
                self.dialog = Some(Dialog::Help { scroll });
            }
            (Dialog::Help { .. }, code) => {
                return matches!(code, KeyCode::Char('?') | KeyCode::F(1) | KeyCode::Enter);
            }
            (Dialog::Stamps { index }, KeyCode::Enter) => {
                self.tool = Stamp::builtin(index).map(Tool::Stamp);
                self.show_cursor();
            }
            (Dialog::Stamps { .. }, KeyCode::Char('q')) => return false,
            (Dialog::Stamps { .. }, KeyCode::Char('/')) => self.prompt(Purpose::Stamp),
            (Dialog::Stamps { index }, code) => {
                let names: Vec<_> = Pattern::builtin_names().collect();
                let count = names.len();
                let by_initial = (index + 1..=index + count)
                    .find(|at| code.as_char().is_some_and(|c| names[at % count].starts_with(c)));
                let index = by_initial.unwrap_or((index + count).saturating_add_signed(step));
                self.dialog = Some(Dialog::Stamps { index: index % count });
            }
            (Dialog::Prompt { purpose, text }, KeyCode::Enter) => self.submit(purpose, text.trim()),
            (Dialog::Prompt { purpose, mut text }, _) => {
                type_into(&mut text, key);
                self.dialog = Some(Dialog::Prompt { purpose, text });
            }
            (Dialog::Confirm(intent), KeyCode::Char('y' | 'Y')) => self.carry_out(intent),
            (Dialog::Confirm(_), KeyCode::Char('n' | 'N')) => {}
            (question, _) => self.dialog = Some(question),
        }
        true
    }

    /// Pasted text is never keys: it is part of a name, or else a pattern to stamp.
    pub(super) fn paste(&mut self, pasted: &str) {
        match &mut self.dialog {
            Some(Dialog::Confirm(_)) => {}
            Some(Dialog::Prompt { text, .. }) => {
                text.extend(pasted.chars().filter(|c| !c.is_control()));
            }
            _ => {
                self.dialog = None;
                self.end_stroke();
                self.message = match Stamp::pasted(pasted) {
                    Ok((stamp, warnings)) => {
                        self.tool = Some(Tool::Stamp(stamp));
                        self.show_cursor();
                        (!warnings.is_empty()).then_some(Message::Note(warnings))
                    }
                    Err(error) => Some(Message::Failure(format!("cannot paste: {error}"))),
                };
            }
        }
    }

    fn submit(&mut self, purpose: Purpose, text: &str) {
        let path = match text.strip_prefix("~/").zip(env::home_dir()) {
            Some((rest, home)) => home.join(rest),
            None => text.into(),
        };
        match purpose {
            Purpose::Load | Purpose::Stamp if text.is_empty() => {}
            Purpose::Stamp => match Stamp::named(text) {
                Ok(stamp) => {
                    self.tool = Some(Tool::Stamp(stamp));
                    self.show_cursor();
                }
                Err(error) => {
                    self.message = Some(Message::Failure(format!("cannot stamp: {error}")))
                }
            },
            Purpose::Load => self.propose(Intent::Load(path)),
            Purpose::Save if text.is_empty() => self.propose(Intent::Save(self.default_file())),
            Purpose::Save => self.propose(Intent::Save(with_extension(&path))),
        }
    }

    /// Does it, or asks first if something would be lost.
    pub(super) fn propose(&mut self, intent: Intent) {
        let would_lose = match &intent {
            Intent::Save(path) => {
                path.is_file() && !self.own_file.as_ref().is_some_and(|own| own.is_intact_at(path))
            }
            _ => self.drawing == Drawing::Unsaved,
        };
        if would_lose {
            self.dialog = Some(Dialog::Confirm(intent));
        } else {
            self.carry_out(intent);
        }
    }

    fn carry_out(&mut self, intent: Intent) {
        match intent {
            Intent::Quit => self.has_quit = true,
            Intent::Clear => self.wipe(EditRequest::Clear),
            Intent::Refill => self.wipe(EditRequest::Refill),
            Intent::Load(path) => {
                self.transfer = Some(Transfer::Loading);
                self.commands.push(Command::Load(path));
            }
            Intent::Save(path) => {
                self.transfer = Some(Transfer::Saving);
                self.commands.push(Command::Save(path));
            }
        }
    }

    fn wipe(&mut self, edit: EditRequest) {
        if self.drawing == Drawing::Unsaved {
            self.drawing = Drawing::Discarded;
        }
        // A refill of the plane goes where the user is looking.
        self.send_look();
        self.commands.push(Command::Edit(edit));
    }
}

fn type_into(text: &mut String, key: KeyEvent) {
    match key.code {
        _ if keys::is_control(key, 'u') => text.clear(),
        code if code == KeyCode::Backspace || keys::is_control(key, 'h') => _ = text.pop(),
        // Both together are AltGr.
        KeyCode::Char(c) if key.modifiers != KeyModifiers::CONTROL => text.push(c),
        _ => {}
    }
}
