//! The prompts, questions and lists that take the keyboard for a while.

use std::path::PathBuf;

use crossterm::event::{KeyCode, KeyEvent};
use life::explore::parse_count;
use life::{Error, Pattern, Rule};

use super::completion::expand_home;
use super::{Form, PendingRequest, Prompt, PromptKind, Readings, Ui, help, keys};
use crate::play::engine::{Edit, Request, SaveSubject, Travel};
use crate::play::paths::with_extension;

pub enum Dialog {
    Help { scroll: usize },
    Stamps { index: usize },
    Prompt(Prompt),
    New(Form),
    Readings(Box<Readings>),
    Confirm(Question),
}

/// Something that needs the user's consent.
pub enum Question {
    Quit,
    /// `lost` is what the file holds that the save would not write.
    Overwrite {
        path: PathBuf,
        subject: SaveSubject,
        lost: Vec<&'static str>,
    },
    SwitchRule(Rule),
}

impl Ui {
    pub(super) fn prompt(&mut self, kind: PromptKind) {
        let offer = match kind {
            PromptKind::Save(subject) => self.default_file(subject).display().to_string(),
            PromptKind::Rule => self.frame.rule.to_string(),
            _ => String::new(),
        };
        self.dialog = Some(Dialog::Prompt(Prompt::new(kind, offer)));
    }

    /// Gives a key to the dialog, which stays open only if it is put back. Returns `false` if the
    /// key is to have its usual meaning too.
    pub(super) fn answer(&mut self, dialog: Dialog, key: KeyEvent) -> bool {
        let step = keys::list_step(key).unwrap_or(0);
        match (dialog, key.code) {
            (_, KeyCode::Esc) => {}
            (Dialog::Help { scroll }, _) if step != 0 => {
                let lines = help::height(self.size.width);
                let hidden = lines.saturating_sub(self.size.height.saturating_sub(2).max(1).into());
                let scroll = scroll.saturating_add_signed(step).min(hidden);
                self.dialog = Some(Dialog::Help { scroll });
            }
            (Dialog::Help { .. }, code) => {
                return matches!(code, KeyCode::Char('?') | KeyCode::F(1) | KeyCode::Enter);
            }
            (Dialog::Stamps { index }, KeyCode::Enter) => {
                if let Some(name) = Pattern::builtin_names().nth(index) {
                    self.hold_stamp_from_text(name, name, "stamp");
                }
            }
            (Dialog::Stamps { .. }, KeyCode::Char('q')) => return false,
            (Dialog::Stamps { .. }, KeyCode::Char('/')) => self.prompt(PromptKind::Stamp),
            (Dialog::Stamps { index }, code) => {
                let names: Vec<_> = Pattern::builtin_names().collect();
                let count = names.len();
                let by_initial = (index + 1..=index + count)
                    .find(|at| code.as_char().is_some_and(|c| names[at % count].starts_with(c)));
                let index = by_initial.unwrap_or((index + count).saturating_add_signed(step));
                self.dialog = Some(Dialog::Stamps { index: index % count });
            }
            (Dialog::Prompt(prompt), KeyCode::Enter) => {
                if let Err(error) = self.submit(&prompt) {
                    self.refuse(Dialog::Prompt(prompt), &error);
                }
            }
            (Dialog::Prompt(mut prompt), _) => {
                prompt.press(key);
                self.dialog = Some(Dialog::Prompt(prompt));
            }
            (Dialog::Readings(readings), _) => self.choose_reading(readings, key),
            (Dialog::New(form), KeyCode::Enter) => match form.setup() {
                Ok(setup) => {
                    // An empty board is for drawing on.
                    if setup.density == 0.0 {
                        self.pause();
                    }
                    self.ask(Request::Start(setup), PendingRequest::Starting(form));
                }
                Err(error) => self.refuse(Dialog::New(form), &error),
            },
            (Dialog::New(mut form), _) => {
                form.press(key);
                self.dialog = Some(Dialog::New(form));
            }
            (Dialog::Confirm(question), KeyCode::Char('y' | 'Y')) => match question {
                Question::Quit => self.has_quit = true,
                Question::Overwrite { path, subject, .. } => self.save(path, subject),
                Question::SwitchRule(rule) => self.edit(Edit::Rule(rule)),
            },
            (Dialog::Confirm(Question::Quit), KeyCode::Char('s' | 'S')) => {
                self.prompt(PromptKind::Save(SaveSubject::Drawing));
            }
            (Dialog::Confirm(_), KeyCode::Char('n' | 'N')) => {}
            (question, _) => self.dialog = Some(question),
        }
        true
    }

    /// Pasted text is never keys: it is part of an answer, or else a pattern to stamp.
    pub(super) fn paste(&mut self, pasted: &str) {
        match &mut self.dialog {
            Some(Dialog::Confirm(_)) => {}
            Some(Dialog::Prompt(prompt)) => prompt.paste(pasted),
            Some(Dialog::Readings(it)) => it.value.iter_mut().for_each(|value| value.paste(pasted)),
            Some(Dialog::New(form)) => form.paste(pasted),
            _ => {
                self.dialog = None;
                self.end_stroke();
                self.hold_stamp_from_text(pasted, "pasted pattern", "paste");
            }
        }
    }

    fn submit(&mut self, prompt: &Prompt) -> Result<(), Error> {
        let text = prompt.answer();
        match prompt.kind {
            _ if text.is_empty() => {}
            PromptKind::GoTo => self.travel(Travel::To(parse_count(text)?)),
            PromptKind::Rule => match Rule::parse_with_grid(text)? {
                (rule, grid) if grid.is_none_or(|grid| grid == self.frame.grid) => {
                    self.edit(Edit::Rule(rule));
                }
                _ => return Err(Error::Argument("another grid needs a new pattern: Esc, then N")),
            },
            PromptKind::Stamp => self.fetch_stamp(text),
            PromptKind::Open => self.read(expand_home(text).into(), false),
            PromptKind::Value => {}
            // The offered text may differ from the file's name, which need not be Unicode.
            PromptKind::Save(subject) if text == prompt.offer => {
                let path = self.default_file(subject);
                self.propose_save(path, subject);
            }
            PromptKind::Save(subject) => {
                self.propose_save(with_extension(&expand_home(text)), subject);
            }
        }
        Ok(())
    }

    /// Says what is wrong with an answer, and leaves it to be put right.
    fn refuse(&mut self, dialog: Dialog, error: &Error) {
        self.dialog = Some(dialog);
        self.fail(error);
    }
}
